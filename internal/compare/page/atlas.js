// An Atlas answers for a three-man ending under one of the rules. atlas.go says
// what it holds.
//
// A state is {white, black, man, letter, turn}: the squares of the kings and of the
// third man, and that man's letter, which is null once it has been captured. A
// value is {winner, plies}, with a winner of null for a draw.

const DRAW = { winner: null, plies: 0 };
const KING_STEPS = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
const KINGS = ["white", "black"];

const distance = (a, b) => Math.max(Math.abs(fileOf(a) - fileOf(b)), Math.abs(rankOf(a) - rankOf(b)));

function positionOf({ white, black, man, letter, turn }) {
  const men = new Map([[black, "k"], [white, "K"]]);
  if (letter) men.set(man, letter);
  return { men, turn };
}

function describe(value) {
  if (!value) return "Illegal position";
  if (value.winner === null) return "Draw";
  if (value.plies === 0) return `${SIDES[value.winner]} has won`;
  return `${SIDES[value.winner]} wins in ${value.plies} ${value.plies === 1 ? "ply" : "plies"}`;
}

class Atlas {
  static async unpack(charts) {
    for (const chart of Object.values(charts)) {
      const packed = Uint8Array.from(atob(chart.packed), (c) => c.charCodeAt(0));
      const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
      chart.planes = new Uint8Array(await new Response(stream).arrayBuffer());
    }
    return Object.assign(new Atlas(), { charts });
  }

  // value returns null for a state that is illegal or not charted.
  value({ white, black, man, letter, turn }) {
    if (!letter) return distance(white, black) > 1 ? DRAW : null;
    const { planes } = this.charts[letter];
    const index = ((turn * 64 + man) * 64 + white) * 64 + black;
    const code = planes[index] + 256 * planes[planes.length / 2 + index];
    if (code < 2) return code === 1 ? DRAW : null;
    return { winner: code % 2 ? 1 - turn : turn, plies: Math.floor(code / 2) - 1 };
  }

  // reach yields the squares at which the third man's steps can end, each with its
  // step. A king's square is the last of a step's.
  *reach({ white, black, man, letter }) {
    const { steps, initialZone } = this.charts[letter];
    const hasKing = (square) => square === white || square === black;
    for (const step of steps ?? []) {
      if (step.Initial && !initialZone?.includes(man)) continue;
      for (let at = man, leaps = 0; leaps < step.Range && !hasKing(at); leaps++) {
        if (step.Via?.some((via) => hasKing(shifted(at, via.Files, via.Ranks)))) break;
        at = shifted(at, step.Leap.Files, step.Leap.Ranks);
        if (at === undefined) break;
        yield [at, step];
      }
    }
  }

  inCheck(state) {
    if (!state.letter || sideOf(state.letter) === state.turn) return false;
    return [...this.reach(state)].some(([square, step]) => step.Captures && square === state[KINGS[state.turn]]);
  }

  // tries yields the moves of a state, legal or not, as {san, from, to, next}.
  *tries(state) {
    const turn = 1 - state.turn;
    const ownsMan = state.letter && sideOf(state.letter) === state.turn;
    if (ownsMan) {
      const { promotionZone, promotions } = this.charts[state.letter];
      const prefix = state.letter.toUpperCase().replace("P", "");
      for (const [to, step] of this.reach(state)) {
        const promotes = promotionZone?.includes(to);
        for (const letter of !step.Moves ? [] : promotes ? (promotions ?? []) : [state.letter]) {
          const san = prefix + squareName(to) + (promotes ? `=${letter.toUpperCase()}` : "");
          yield { san, from: state.man, to, next: { ...state, man: to, letter, turn } };
        }
      }
    }
    const king = KINGS[state.turn];
    for (const step of KING_STEPS) {
      const to = shifted(state[king], ...step);
      if (to === undefined) continue;
      const captures = state.letter && !ownsMan && to === state.man;
      const next = { ...state, [king]: to, letter: captures ? null : state.letter, turn };
      yield { san: (captures ? "Kx" : "K") + squareName(to), from: state[king], to, next };
    }
  }

  // keeping returns the moves that keep a state's value.
  keeping(state) {
    const { winner, plies } = this.value(state);
    return [...this.tries(state)].filter(({ next }) => {
      const after = this.value(next);
      return after?.winner === winner && (winner === null || after.plies === plies - 1);
    });
  }

  // line returns best play from a state, for a Player.
  line(state) {
    const value = this.value(state);
    const line = { start: positionOf(state), verdict: describe(value), note: "", moves: [] };
    if (value?.winner === null) line.note = this.#playDraw(state, line.moves);
    else if (value) line.note = this.#playWin(state, line.moves);
    return line;
  }

  #record(moves, { san, from, to, next }) {
    const { winner, plies } = this.value(next);
    const mark = !this.inCheck(next) ? "" : winner !== null && plies === 0 ? "#" : "+";
    moves.push({ san: san + mark, from, to, position: positionOf(next) });
    return next;
  }

  #playWin(state, moves) {
    while (this.value(state).plies > 0) state = this.#record(moves, this.keeping(state)[0]);
    return this.inCheck(state) ? "" : `${SIDES[state.turn]} is stalemated.`;
  }

  // A draw has no best line. This plays a natural one, of moves that keep the draw:
  // the man is not given away, a pawn advances, and a king goes toward the man.
  #playDraw(state, moves) {
    const { letter } = state;
    const isPawn = this.charts[letter].promotionZone !== null;
    const losesMan = (next) => next.letter && this.keeping(next).some((reply) => !reply.next.letter);
    const cost = ({ from, to, next }) => (losesMan(next) ? 9 : from !== state.man ? distance(to, state.man) : isPawn ? 0 : 8);
    const seen = new Set();
    while (state.letter) {
      const key = JSON.stringify(state);
      if (seen.has(key)) return "One way to draw: the position repeats.";
      seen.add(key);
      const [move] = this.keeping(state).sort((a, b) => cost(a) - cost(b));
      // Little is charted after a drawn promotion, so no move is no stalemate there.
      if (!move && state.letter !== letter) return "One way to draw: the promotion does not win.";
      if (!move) return `${moves.length ? "One way to draw: " : ""}${SIDES[state.turn]} is stalemated.`;
      state = this.#record(moves, move);
    }
    return "One way to draw: only the kings are left.";
  }
}
