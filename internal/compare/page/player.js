// A Player is a board that steps through a line: {start, value, note, moves}, where
// a move is {san, from, to, position}. The line of an illegal position has no value
// and no moves, and says why it is illegal in its field illegal.
class Player {
  #line;
  #verdicts;
  #looks;
  #heading; // the position whose FEN stands above the board
  ply = 0;

  // The player joins the .pair inside parent, and repeats its verdict in the
  // .results there, which a narrow screen keeps in view.
  //
  // With handlers the board is a grid, and step(ply) is called in place of goTo.
  // Without, a click anywhere on the board steps forward.
  constructor(parent, rules, handlers) {
    this.root = parent.querySelector(".pair").appendChild(fromTemplate("player"));
    const result = parent.querySelector(".results").appendChild(fromTemplate("result"));
    this.#part("h3").textContent = result.querySelector("b").textContent = rules.label;
    this.#verdicts = [this.#part(".verdict"), result.querySelector("span")];
    this.board = new Board(this.#part(".board"), rules, handlers);

    const step = (ply) => {
      if (ply >= 0 && ply <= this.#line.moves.length) handlers ? handlers.step(ply) : this.goTo(ply);
    };
    if (!handlers) this.board.root.addEventListener("click", () => step((this.ply + 1) % (this.#line.moves.length + 1)));
    this.#part(".start").addEventListener("click", () => step(0));
    this.#part(".back").addEventListener("click", () => step(this.ply - 1));
    this.#part(".next").addEventListener("click", () => step(this.ply + 1));
    this.#part(".end").addEventListener("click", () => step(this.#line.moves.length));
    this.#part(".moves").addEventListener("click", ({ target }) => target.value && step(Number(target.value)));
  }

  #part(selector) {
    return this.root.querySelector(selector);
  }

  // show starts a line. Of the looks, start(square) colours the squares before any
  // move, and over(square), where it returns one, overrides every other look.
  show(line, looks = {}) {
    this.#line = line;
    this.#looks = looks;
    this.#heading = line.start;
    this.root.classList.toggle("still", line.moves.length === 0);
    this.#part(".moves").replaceChildren(...line.moves.map((move, i) => this.#moveButton(move, i)));
    this.goTo(0);
  }

  // The buttons for the moves are no Tab stops: there may be hundreds, and the
  // buttons before them reach every move.
  #moveButton(move, i) {
    const isNumbered = i === 0 || (i + this.#line.start.turn) % 2 === 0;
    return element("button", { type: "button", textContent: isNumbered ? this.#numbered(i) : move.san, value: i + 1, tabIndex: -1 });
  }

  // numbered returns a move of the line with its number, as in "2…Ka8".
  #numbered(i) {
    const ply = i + this.#line.start.turn;
    return `${(ply >> 1) + 1}${".…"[ply % 2]}${this.#line.moves[i].san}`;
  }

  // lastMove is the move that led to the board's position, if any did.
  get lastMove() {
    return this.#line.moves[this.ply - 1];
  }

  // goTo shows the position after a number of plies, or the last if there are fewer.
  goTo(ply) {
    const { start, value, note, moves } = this.#line;
    this.ply = ply = Math.min(ply, moves.length);
    const last = this.lastMove;
    const plain = (square) => ({ classes: [shadeOf(square), (square === last?.from || square === last?.to) && "moved"] });
    const look = (ply === 0 && this.#looks.start) || plain;
    this.board.draw(last?.position ?? start, (square) => this.#looks.over?.(square) ?? look(square));

    this.#showVerdict();
    // A win's note is about its last position, and a draw's about the whole line.
    this.#part(".note").textContent = ply === moves.length || value.winner === null ? note : "";
    this.#part(".start").ariaDisabled = this.#part(".back").ariaDisabled = ply === 0;
    this.#part(".next").ariaDisabled = this.#part(".end").ariaDisabled = ply === moves.length;
    this.#markCurrentMove();
  }

  // standUnder tells the player which position the FEN above it now shows.
  standUnder(position) {
    this.#heading = position;
    this.#showVerdict();
  }

  // A verdict that is not about the FEN above says which position it is about.
  #showVerdict() {
    const { start, value, illegal } = this.#line;
    const isElsewhere = formatFEN(this.lastMove?.position ?? start) !== formatFEN(this.#heading);
    const where = !isElsewhere ? "" : this.ply ? `After ${this.#numbered(this.ply - 1)}: ` : "At the start: ";
    const verdict = where + (illegal ?? describe({ ...value, plies: value.plies - this.ply }));
    for (const node of this.#verdicts) node.textContent = verdict;
    this.root.classList.toggle("elsewhere", isElsewhere);
  }

  // This scrolls only the list, where scrollIntoView would move the page as well.
  #markCurrentMove() {
    const list = this.#part(".moves");
    [...list.children].forEach((button, i) => (button.ariaCurrent = i + 1 === this.ply));
    const current = list.children[this.ply - 1];
    list.scrollTop = current ? current.offsetTop - current.offsetHeight : 0;
  }
}
