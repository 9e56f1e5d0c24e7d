// The address keeps what the explorer shows: a FEN, the kind of difference, and the
// plies played on each board, with the board that the menus follow last. An example is
// #fen=8/8/8/8/8/k7/4P3/4K3_w&kind=1&b=5&a=2.
//
// A view is {state, kind, plies, active}, where active is the number of that board.

const BOARD_KEYS = ["a", "b"];

// readAddress returns the address's view, or null if it has none.
function readAddress(letter, atlases) {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("fen")) return null;
  const number = (key) => Math.max(parseInt(fields.get(key), 10) || 0, 0);
  return {
    state: readState(fields.get("fen"), letter, atlases),
    kind: number("kind"),
    plies: BOARD_KEYS.map(number),
    active: Math.max(BOARD_KEYS.indexOf([...fields.keys()].findLast((key) => BOARD_KEYS.includes(key))), 0),
  };
}

function addressOf({ state, kind, plies, active }) {
  const fen = formatFEN(positionOf(state)).split(" ", 2).join("_");
  const boards = plies.some(Boolean) ? [1 - active, active] : [];
  return [`#fen=${fen}`, ...(kind > 0 ? [`kind=${kind}`] : []), ...boards.map((i) => `${BOARD_KEYS[i]}=${plies[i]}`)].join("&");
}

// An AddressWriter keeps the address up to date. Browsers refuse more than about a
// hundred changes in ten seconds, which a held key exceeds, so it spaces them out.
class AddressWriter {
  static #INTERVAL = 120; // milliseconds
  #waiting = null;
  #resting = false;

  // write records a view. With isNew it becomes a place that Back returns from.
  write(view, isNew) {
    this.#waiting = { from: location.hash, address: addressOf(view), isNew: isNew || this.#waiting?.isNew };
    if (!this.#resting) this.#flush();
  }

  // cancel forgets a view that is not yet written, when the user has gone elsewhere.
  cancel() {
    this.#waiting = null;
  }

  #flush() {
    const waiting = this.#waiting;
    this.#waiting = null;
    // The user may have gone elsewhere too lately for the page to have heard of it.
    this.#resting = waiting?.from === location.hash && waiting.address !== location.hash;
    if (!this.#resting) return;
    history[waiting.isNew ? "pushState" : "replaceState"](null, "", waiting.address);
    setTimeout(() => this.#flush(), AddressWriter.#INTERVAL);
  }
}
