const MEN = ["white", "man", "black"];

// The Explorer shows one placement under both rules, with the result for every
// square of the black king.
class Explorer {
  #atlases;
  #players;
  #state;
  #lifted = null; // "white" or "man", while that one waits for its new square

  constructor({ labels, man }, atlases) {
    this.#atlases = atlases;
    const boards = document.getElementById("boards");
    this.#players = labels.map((label, i) => new Player(boards, label, (square) => this.#choose(this.#players[i], square)));
    boards.addEventListener("keydown", (event) => event.key === "Escape" && this.#set({}));

    document.getElementById("man-name").textContent = manName(man);
    const byName = SQUARES.toSorted((a, b) => fileOf(a) - fileOf(b));
    for (const select of document.querySelectorAll(".controls select")) {
      if (select.id !== "turn") select.append(...byName.map((square) => new Option(squareName(square), square)));
      select.addEventListener("change", () => this.#place(select.id, Number(select.value)));
    }
    this.#start(this.#liveliest(man));
  }

  // showPosition sets up a position of the ending, and brings it into view.
  showPosition({ men, turn }) {
    const squareOf = (letter) => [...men].find(([, other]) => other === letter)[0];
    const { letter } = this.#state;
    this.#start({ white: squareOf("K"), black: squareOf("k"), man: squareOf(letter), letter, turn });
    document.getElementById("white").focus({ preventScroll: true });
    document.getElementById("map").scrollIntoView();
  }

  #start(state) {
    this.#set(state);
    for (const player of this.#players) player.board.setTabStop(state.black);
  }

  // liveliest returns a state to open with: one whose boards best mix squares that
  // change with squares that stay won and squares that stay drawn.
  #liveliest(letter) {
    let best = { score: -1 };
    for (const turn of [0, 1]) {
      for (const man of SQUARES) {
        for (const white of SQUARES) {
          const kinds = { changed: [], won: [], drawn: [] };
          for (const black of SQUARES) {
            const [a, b] = this.#atlases.map((atlas) => atlas.value({ white, black, man, letter, turn }));
            if (a && b) kinds[a.winner !== b.winner ? "changed" : a.winner === null ? "drawn" : "won"].push(black);
          }
          const { changed, won, drawn } = kinds;
          const score = (changed.length + 0.001) * (won.length + 1) * (drawn.length + 1);
          const black = changed[changed.length >> 1] ?? won[0] ?? drawn[0];
          if (black !== undefined && score > best.score) best = { score, state: { white, black, man, letter, turn } };
        }
      }
    }
    return best.state ?? { white: 4, black: 60, man: 12, letter, turn: 0 };
  }

  #choose(player, square) {
    const holder = MEN.find((name) => this.#state[name] === square);
    if (player.ply > 0) player.advance();
    else if (this.#lifted) this.#place(this.#lifted, square);
    else if (holder === "black") player.advance();
    else if (holder) this.#set({}, holder);
    else this.#place("black", square);
  }

  // place sets the turn, or a man's square. A man that is in the way swaps with it.
  #place(name, value) {
    const other = name !== "turn" && MEN.find((man) => this.#state[man] === value);
    this.#set({ ...(other && { [other]: this.#state[name] }), [name]: value });
  }

  #set(changes, lifted = null) {
    this.#state = { ...this.#state, ...changes };
    this.#lifted = lifted;
    for (const select of document.querySelectorAll(".controls select")) select.value = this.#state[select.id];
    const maps = this.#atlases.map((atlas) => SQUARES.map((black) => atlas.value({ ...this.#state, black })));
    this.#players.forEach((player, i) => {
      const look = mapLook(maps[i], maps[1 - i]);
      player.show(this.#atlases[i].line(this.#state), (square) => this.#manLook(square) ?? look(square));
    });
  }

  #manLook(square) {
    if (square === this.#state[this.#lifted]) return { classes: ["lifted"], label: "lifted: choose its new square" };
    if (square === this.#state.white || square === this.#state.man) return { classes: [] };
  }
}

const COMPASS = Object.entries({ north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] });

// mapLook returns how each square appears, given the values by square under a
// board's own rules and under the others.
function mapLook(own, other) {
  const distances = [...own, ...other].filter((value) => value && value.winner !== null).map((value) => value.plies);
  const [least, most] = [Math.min(...distances), Math.max(...distances)];
  const changed = (square) => own[square] && other[square] && own[square].winner !== other[square].winner;
  const marks = (square) => {
    if (!changed(square)) return other[square] ? [] : ["only"];
    const edges = COMPASS.filter(([, step]) => !changed(shifted(square, ...step)));
    return ["changed", ...edges.map(([side]) => side)];
  };
  return (square) => {
    const value = own[square];
    if (!value) return { classes: ["illegal"], label: describe(value) };
    const differences = marks(square);
    const label = describe(value) + (differences.length ? `; under the other rules: ${describe(other[square])}` : "");
    if (value.winner === null) return { classes: ["draw", ...differences], text: "=", label };
    return {
      classes: [`${KINGS[value.winner]}-wins`, ...differences],
      text: (value.winner === 0 ? "" : "−") + value.plies,
      depth: (value.plies - least) / Math.max(most - least, 1),
      label,
    };
  };
}
