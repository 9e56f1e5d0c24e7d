// An Atlas answers for a three-man ending under one of the rules. atlas.go says
// what it holds.
//
// A state is {white, black, man, letter, turn}: the squares of the kings and of the
// third man, that man's letter, and the side to move. Once the man has been
// captured its letter is "" and its square is 0.

const KING_STEPS = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
const KINGS = ["white", "black"];
const STATES = 2 * 64 * 64 * 64;

const indexOf = ({ white, black, man, turn }) => ((turn * 64 + man) * 64 + white) * 64 + black;
const stateAt = (index, letter) => ({ black: index & 63, white: (index >> 6) & 63, man: (index >> 12) & 63, turn: index >> 18, letter });

function positionOf({ white, black, man, letter, turn }) {
  const men = new Map([[black, "k"], [white, "K"]]);
  if (letter) men.set(man, letter);
  return { men, turn };
}

// stateOf returns the state of a position, whose third man must have the letter.
function stateOf({ men, turn }, letter) {
  const [got, want] = [materialOf([...men.values()]), materialOf(["K", "k", letter])];
  if (got !== want) throw new FENError(`This page explores ${want}, and that position is ${got}.`);
  const squareOf = (wanted) => [...men].find(([, other]) => other === wanted)[0];
  return { white: squareOf("K"), black: squareOf("k"), man: squareOf(letter), letter, turn };
}

// readState returns the state of a FEN, after any moves that follow it. A move must
// be legal in one of the atlases, and must stay in the ending.
function readState(text, letter, atlases) {
  const position = parseFEN(text);
  const moves = position.rest.join(" ").replace(/^moves\b|\b\d+(\.+|…)/g, "").match(/\S+/g) ?? [];
  return moves.reduce((state, move) => {
    const next = atlases.map((atlas) => atlas.after(state, move)).find(Boolean);
    if (next) return next;
    throw new FENError(`“${move}” follows the FEN, but is no legal move within this ending.`);
  }, stateOf(position, letter));
}

// sharedSquare returns a square on which two of a state's men stand, if there is one.
function sharedSquare({ white, black, man, letter }) {
  return [white, black, ...(letter ? [man] : [])].find((square, i, all) => all.indexOf(square) < i);
}

class Atlas {
  static async unpack({ pieces, atlas }) {
    for (const chart of Object.values(atlas.charts)) {
      const packed = Uint8Array.from(atob(chart.packed), (c) => c.charCodeAt(0));
      const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
      chart.planes = new Uint8Array(await new Response(stream).arrayBuffer());
    }
    return Object.assign(new Atlas(), atlas, { pieces });
  }

  // value returns null for a state that is illegal or not charted.
  value(state) {
    return this.valueAt(indexOf(state), state.letter);
  }

  valueAt(index, letter) {
    const { planes } = this.charts[letter];
    const code = planes[index] + 256 * planes[STATES + index];
    if (code < 2) return code === 1 ? { winner: null, plies: 0 } : null;
    return { winner: (code & 1) ^ (index >> 18), plies: (code >> 1) - 1 };
  }

  // whyIllegal explains a state of the ending that has no value.
  whyIllegal(state) {
    const { white, black, man, letter, turn } = state;
    const shared = sharedSquare(state);
    if (shared !== undefined) return `Illegal: two men stand on ${squareName(shared)}`;
    if (!this.charts[letter].squares.includes(man)) {
      return `Illegal: the ${this.pieces[letter.toUpperCase()].name} cannot stand on ${squareName(man)}`;
    }
    if (distance(white, black) === 1) return "Illegal: the kings are next to each other";
    return `Illegal: ${SIDES[1 - turn]} is in check with ${SIDES[turn]} to move`;
  }

  // whyOver explains a state in which the game has been won.
  whyOver(state) {
    return this.#claim(state) ?? `${SIDES[state.turn]} is ${this.inCheck(state) ? "checkmated" : "stalemated"}.`;
  }

  // #claim explains an end by baring or by a goal, which are judged before checkmate.
  #claim(state) {
    const { letter, turn } = state;
    const waiting = 1 - turn;
    if (letter && this.bareKingLoses[turn === sideOf(letter) ? "waiting" : "toMove"]) {
      return `${SIDES[1 - sideOf(letter)]} has only the king left.`;
    }
    const kingArrived = this.kingGoals[waiting].includes(state[KINGS[waiting]]);
    const manArrived = letter && sideOf(letter) === waiting && this.charts[letter].goal.includes(state.man);
    return kingArrived || manArrived ? `${SIDES[waiting]} has reached the goal.` : null;
  }

  // reach yields the squares at which the third man's steps can end, each with its
  // step. A king's square is the last of a step's.
  *reach({ white, black, man, letter }) {
    const { steps, initialZone } = this.charts[letter];
    const hasKing = (square) => square === white || square === black;
    for (const step of steps ?? []) {
      if (step.Initial && !initialZone.includes(man)) continue;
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
        const promotes = promotionZone.includes(to);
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
      const next = { ...state, [king]: to, turn, ...(captures && { letter: "", man: 0 }) };
      yield { san: (captures ? "Kx" : "K") + squareName(to), from: state[king], to, next };
    }
  }

  // after returns the state after a move in SAN or as e2e4, if that is legal and keeps the men.
  after(state, move) {
    const value = this.value(state);
    if (!value || (value.winner !== null && value.plies === 0)) return undefined;
    const isNamed = ({ san, from, to }) => [san, squareName(from) + squareName(to)].includes(move.replace(/[+#!?]+$/, ""));
    return [...this.tries(state)].find((tried) => isNamed(tried) && tried.next.letter === state.letter && this.value(tried.next))?.next;
  }

  // keeping returns the moves that keep a state's value.
  keeping(state) {
    const { winner, plies } = this.value(state);
    return [...this.tries(state)].filter(({ next }) => {
      const after = this.value(next);
      return after?.winner === winner && (winner === null || after.plies === plies - 1);
    });
  }

  // line returns best play from a state, for a Player. Each move also has the state
  // that it leads to.
  line(state) {
    const value = this.value(state);
    const line = { start: positionOf(state), value, note: "", moves: [] };
    if (!value) line.illegal = this.whyIllegal(state);
    else line.note = value.winner === null ? this.#playDraw(state, line.moves) : this.#playWin(state, line.moves);
    return line;
  }

  #record(moves, { san, from, to, next }) {
    const { winner, plies } = this.value(next);
    const mark = !this.inCheck(next) ? "" : winner !== null && plies === 0 && !this.#claim(next) ? "#" : "+";
    moves.push({ san: san + mark, from, to, state: next, position: positionOf(next) });
    return next;
  }

  #playWin(state, moves) {
    while (this.value(state).plies > 0) state = this.#record(moves, this.keeping(state)[0]);
    return this.whyOver(state);
  }

  // A draw has no best line. This plays a natural one, of moves that keep the draw:
  // the man is not given away, a pawn advances, and a king goes toward the man.
  #playDraw(state, moves) {
    const { letter } = state;
    const isPawn = this.charts[letter].promotionZone.length > 0;
    const losesMan = (next) => next.letter && this.keeping(next).some((reply) => !reply.next.letter);
    const cost = ({ from, to, next }) => (losesMan(next) ? 9 : from !== state.man ? distance(to, state.man) : isPawn ? 0 : 8);
    const seen = new Set();
    while (state.letter) {
      const key = state.letter + indexOf(state);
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
