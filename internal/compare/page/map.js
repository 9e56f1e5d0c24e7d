// A map is a board that shows the result for every square of the black king.

const COMPASS = Object.entries({ north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] });

// mapLook returns how each square of a state's map appears under one atlas, marked
// where the other atlas differs.
function mapLook(state, atlas, otherAtlas) {
  const [own, other] = [atlas, otherAtlas].map((a) => SQUARES.map((black) => a.value({ ...state, black })));
  const distances = [...own, ...other].filter((value) => value && value.winner !== null).map((value) => value.plies);
  const [least, most] = [Math.min(...distances), Math.max(...distances)];
  const changed = (square) => own[square] && other[square] && own[square].winner !== other[square].winner;
  const marks = (square) => {
    if (!changed(square)) return other[square] ? [] : ["only"];
    const edges = COMPASS.filter(([, step]) => !changed(shifted(square, ...step)));
    return ["changed", ...edges.map(([side]) => side)];
  };
  return (black) => {
    if (black === state.white || black === state.man) return { classes: [] };
    const value = own[black];
    if (!value) return { classes: ["illegal"], label: atlas.whyIllegal({ ...state, black }) };
    const differences = marks(black);
    const otherwise = differences.length ? `; under the other rules: ${other[black] ? describe(other[black]) : "Illegal"}` : "";
    const label = describe(value) + otherwise;
    if (value.winner === null) return { classes: ["draw", ...differences], text: "=", label };
    return {
      classes: [`${KINGS[value.winner]}-wins`, ...differences],
      text: value.plies === 0 ? ["1–0", "0–1"][value.winner] : ["", "−"][value.winner] + value.plies,
      depth: (value.plies - least) / Math.max(most - least, 1),
      label,
    };
  };
}

// liveliest returns a state to open with: one whose maps best mix squares that
// change with squares that stay won and squares that stay drawn.
function liveliest(atlases, letter) {
  let best = { score: -1, index: indexOf({ white: 4, black: 60, man: 12, turn: 0 }) };
  for (let first = 0; first < STATES; first += 64) {
    const [changed, won, drawn] = [[], [], []];
    for (let index = first; index < first + 64; index++) {
      const [a, b] = [atlases[0].valueAt(index, letter), atlases[1].valueAt(index, letter)];
      if (a && b) (a.winner !== b.winner ? changed : a.winner === null ? drawn : won).push(index);
    }
    const score = (changed.length + 0.001) * (won.length + 1) * (drawn.length + 1);
    const index = changed[changed.length >> 1] ?? won[0] ?? drawn[0];
    if (index !== undefined && score > best.score) best = { score, index };
  }
  return stateAt(best.index, letter);
}
