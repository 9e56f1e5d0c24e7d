// The Explorer shows one placement under both rules, with the result for every
// square of the black king.
class Explorer {
  #atlases;
  #longest;
  #players;
  #state;
  #lifted = null; // "white" or "man", while that one waits for its new square

  constructor({ labels, longest, man }, atlases) {
    this.#atlases = atlases;
    this.#longest = longest;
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
    const holder = ["white", "man", "black"].find((name) => this.#state[name] === square);
    if (player.ply > 0) player.advance();
    else if (this.#lifted) this.#place(this.#lifted, square);
    else if (holder === "black") player.advance();
    else if (holder) this.#set({}, holder);
    else this.#place("black", square);
  }

  // place sets the turn, or a man's square. A man that is in the way swaps with it.
  #place(name, value) {
    const other = name !== "turn" && ["white", "man", "black"].find((man) => this.#state[man] === value);
    this.#set({ ...(other && { [other]: this.#state[name] }), [name]: value });
  }

  #set(changes, lifted = null) {
    this.#state = { ...this.#state, ...changes };
    this.#lifted = lifted;
    for (const select of document.querySelectorAll(".controls select")) select.value = this.#state[select.id];
    this.#players.forEach((player, i) => player.show(this.#atlases[i].line(this.#state), (square) => this.#look(i, square)));
  }

  // look returns how a square appears on board i.
  #look(i, square) {
    const state = this.#state;
    if (square === state.white || square === state.man) {
      const lifted = square === state[this.#lifted];
      return { classes: [lifted && "lifted"], label: lifted && "lifted: choose its new square" };
    }
    const [value, other] = [i, 1 - i].map((j) => this.#atlases[j].value({ ...state, black: square }));
    if (!value) return { classes: ["illegal"], label: describe(value) };
    const difference = !other ? "only" : other.winner !== value.winner && "changed";
    const label = describe(value) + (difference ? `; under the other rules: ${describe(other)}` : "");
    if (value.winner === null) return { classes: ["draw", difference], text: "=", label };
    return {
      classes: [`${KINGS[value.winner]}-wins`, difference],
      text: (value.winner === 0 ? "" : "−") + value.plies,
      depth: value.plies / Math.max(this.#longest, 1),
      label,
    };
  }
}
