const MEN = ["white", "man", "black"];
const TYPING_PAUSE = 1000; // the milliseconds after which a menu's next change is a new one

// The Explorer shows one placement under both rules. Each board steps through its
// own line, and the menus and the FEN follow the board that stepped last.
class Explorer {
  #letter;
  #atlases;
  #players;
  #differences;
  #address = new AddressWriter();
  #start; // the state from which both lines begin
  #active = 0; // the board that the menus follow
  #lifted = null; // one of MEN, while that man waits for its new square

  constructor({ rules, man }, atlases) {
    this.#letter = man;
    this.#atlases = atlases;
    this.#players = rules.map((own, i) => new Player(byId("boards"), own, {
      choose: (square) => this.#choose(i, square),
      drop: (from, to) => this.#drop(i, from, to),
      step: (ply) => this.#step(i, ply),
    }));
    const kinds = findDifferences(atlases, rules.map(({ label }) => label), man);
    this.#differences = new Differences(kinds, (index) => this.#setUp(stateAt(index, man)));
    this.#listenToMenus();
    this.#listenToFEN();
    byId("boards").addEventListener("keydown", ({ key, target }) => {
      const board = this.#players.findIndex((player) => player.root.contains(target));
      if (key === "Escape") this.#step(board, this.#lifted ? this.#players[board].ply : 0);
    });
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  // showPosition sets up a position of the ending, and brings it into view.
  showPosition(position) {
    this.#setUp(stateOf(position, this.#letter));
    byId("white").focus({ preventScroll: true });
    byId("map").scrollIntoView();
  }

  // A menu changes at every key, so typing "e2" passes through e1. That is why a
  // menu moves no other man out of the way, and why Back skips such a square.
  #listenToMenus() {
    const byName = SQUARES.toSorted((a, b) => fileOf(a) - fileOf(b));
    for (const name of [...MEN, "turn"]) {
      const menu = byId(name);
      if (name !== "turn") menu.append(...byName.map((square) => new Option(squareName(square), square)));
      let burst = { start: null, time: 0 }; // the last change of this menu that the address took
      menu.addEventListener("change", ({ timeStamp }) => {
        const isTyping = burst.start === this.#start && timeStamp - burst.time < TYPING_PAUSE;
        this.#setUp({ ...this.#shown, [name]: Number(menu.value) }, !isTyping);
        if (isTyping || this.#hasFEN) burst = { start: this.#start, time: timeStamp };
      });
    }
  }

  #listenToFEN() {
    const field = byId("fen");
    const read = () => this.#say(fenProblem(() => this.#setUp(readState(field.value, this.#letter, this.#atlases))));
    field.addEventListener("focus", () => field.select());
    field.addEventListener("change", read);
    field.addEventListener("input", ({ inputType }) => inputType === "insertFromPaste" && read());
    // A whole board replaces the field's text, wherever the caret is.
    field.addEventListener("paste", ({ clipboardData }) => clipboardData.getData("text").split("/").length >= 8 && field.select());
    copyOnClick(byId("copy-fen"), () => formatFEN(positionOf(this.#shown)));
    copyOnClick(byId("copy-link"), () => new URL(addressOf(this.#view), location).href);
  }

  #followAddress() {
    this.#address.cancel();
    let view = null;
    const problem = fenProblem(() => (view = readAddress(this.#letter, this.#atlases)));
    this.#differences.kind = view?.kind ?? 0;
    this.#show(view?.state ?? liveliest(this.#atlases, this.#letter));
    view?.plies.forEach((ply, i) => this.#players[i].goTo(ply));
    this.#follow(view?.active ?? 0);
    if (problem) this.#say(`The address names no position of this page. ${problem}`);
  }

  #say(message) {
    byId("message").textContent = message;
  }

  // shown is the state on the board that the menus follow.
  get #shown() {
    return this.#players[this.#active].lastMove?.state ?? this.#start;
  }

  #manAt(square) {
    return MEN.find((name) => this.#shown[name] === square);
  }

  // The men cannot be moved after a promotion or a capture, since the page holds no
  // other ending whole.
  get #isEditable() {
    return this.#shown.letter === this.#letter;
  }

  #choose(board, square) {
    const lifted = this.#lifted;
    this.#step(board, this.#players[board].ply);
    if (!this.#isEditable) return;
    const man = this.#manAt(square);
    if (!man) this.#setUp({ ...this.#shown, [lifted ?? "black"]: square });
    else if (man !== lifted) this.#lift(man);
  }

  #drop(board, from, to) {
    this.#step(board, this.#players[board].ply);
    if (this.#isEditable && !this.#manAt(to)) this.#setUp({ ...this.#shown, [this.#manAt(from)]: to });
  }

  #lift(man) {
    this.#lifted = man;
    for (const player of this.#players) player.goTo(player.ply);
  }

  #step(board, ply) {
    this.#players[board].goTo(ply);
    this.#lift(null);
    this.#follow(board);
    this.#record(false);
  }

  // setUp starts both lines from a state, and puts that in the address.
  #setUp(state, isNew = true) {
    this.#show(state);
    this.#follow(this.#active);
    this.#record(isNew);
  }

  get #view() {
    return { state: this.#start, kind: this.#differences.kind, plies: this.#players.map(({ ply }) => ply), active: this.#active };
  }

  // A state with two men on one square has no FEN, and so no address.
  get #hasFEN() {
    return sharedSquare(this.#start) === undefined;
  }

  #record(isNew) {
    if (this.#hasFEN) this.#address.write(this.#view, isNew);
  }

  #show(state) {
    this.#start = state;
    this.#lifted = null;
    this.#differences.follow(state);
    this.#players.forEach((player, i) => {
      const over = (square) => {
        const isLifted = this.#lifted && square === (player.lastMove?.state ?? state)[this.#lifted];
        return isLifted ? { classes: ["lifted"], label: "lifted: choose its new square" } : undefined;
      };
      player.show(this.#atlases[i].line(state), { start: mapLook(state, this.#atlases[i], this.#atlases[1 - i]), over });
      if (!player.root.contains(document.activeElement)) player.board.setTabStop(state.black);
    });
  }

  // follow makes the menus and the FEN show a board's position.
  #follow(board) {
    this.#active = board;
    const state = this.#shown;
    for (const name of [...MEN, "turn"]) {
      const [menu, value] = [byId(name), name === "man" && !state.letter ? "" : String(state[name])];
      if (menu.value !== value) menu.value = value;
      menu.disabled = !this.#isEditable;
    }
    const atlases = this.#isEditable || !state.letter ? this.#atlases : [this.#atlases[board]];
    const letter = state.letter || this.#letter;
    const names = new Set(atlases.map(({ pieces }) => pieces[letter.toUpperCase()].name));
    byId("man-name").textContent = `${SIDES[sideOf(letter)]} ${[...names].join(" / ")}`;
    byId("fen").value = this.#hasFEN ? formatFEN(positionOf(state)) : "";
    byId("copy-fen").disabled = byId("copy-link").disabled = !this.#hasFEN;
    for (const player of this.#players) player.standUnder(positionOf(state));
    this.#say(this.#isEditable ? "" : `To move the men, step back to before the ${state.letter ? "promotion" : "capture"}.`);
  }
}

// fenProblem runs an action, and returns the message of its FENError, or "".
function fenProblem(action) {
  try {
    action();
    return "";
  } catch (error) {
    if (error instanceof FENError) return error.message;
    throw error;
  }
}
