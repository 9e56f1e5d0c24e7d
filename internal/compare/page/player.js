// A Player is a board that steps through a line: {start, verdict, note, moves},
// where a move is {san, from, to, position}.
class Player {
  #title;
  #line;
  #startLook;
  ply = 0;

  // onChoose makes the board a grid of squares to choose from. Without it, a click
  // anywhere on the board steps forward.
  constructor(parent, title, onChoose) {
    this.#title = title;
    this.root = parent.appendChild(fromTemplate("player"));
    this.#part("h3").textContent = title;
    this.board = new Board(this.#part(".board"), onChoose);
    if (!onChoose) this.board.root.addEventListener("click", () => this.advance());
    this.#part(".start").addEventListener("click", () => this.goTo(0));
    this.#part(".back").addEventListener("click", () => this.goTo(this.ply - 1));
    this.#part(".next").addEventListener("click", () => this.goTo(this.ply + 1));
  }

  #part(selector) {
    return this.root.querySelector(selector);
  }

  // show starts a line. startLook, if given, colours the squares before any move.
  show(line, startLook) {
    this.#line = line;
    this.#startLook = startLook;
    this.#part(".verdict").textContent = line.verdict;
    this.#part(".note").textContent = line.note;
    this.#part(".steps").hidden = line.moves.length === 0;
    this.#part(".moves").replaceChildren(...line.moves.map((move, i) => this.#moveButton(move, i)));
    this.goTo(0);
  }

  // The buttons for the moves are no Tab stops: there may be hundreds, and the
  // three buttons before them reach every move.
  #moveButton(move, i) {
    const ply = i + this.#line.start.turn;
    const number = ply % 2 === 0 ? `${ply / 2 + 1}.` : i === 0 ? "1…" : "";
    const button = element("button", { type: "button", textContent: number + move.san, tabIndex: -1 });
    button.addEventListener("click", () => this.goTo(i + 1));
    return button;
  }

  // advance plays the next move, and after the last returns to the start.
  advance() {
    this.goTo((this.ply + 1) % (this.#line.moves.length + 1));
  }

  goTo(ply) {
    const { start, moves } = this.#line;
    if (ply < 0 || ply > moves.length) return;
    this.ply = ply;
    const last = moves[ply - 1];
    const plain = (square) => ({ classes: [shadeOf(square), (square === last?.from || square === last?.to) && "moved"] });
    this.board.draw(this.#title, last?.position ?? start, (ply === 0 && this.#startLook) || plain);
    this.#part(".start").ariaDisabled = this.#part(".back").ariaDisabled = ply === 0;
    this.#part(".next").ariaDisabled = ply === moves.length;
    [...this.#part(".moves").children].forEach((button, i) => (button.ariaCurrent = i + 1 === ply));
  }
}
