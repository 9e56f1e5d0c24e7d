// Reads {config, variant, questions: [{fen, moves}]} from each line of standard
// input, and prints what Fairy-Stockfish says of the position after each question's
// moves, or null if it has no such variant.
const readline = require("readline");

// ffish would otherwise ask fetch for its .wasm file, by a path that is no URL.
delete globalThis.fetch;
const ffish = require("ffish");

ffish.onRuntimeInitialized = async () => {
  new ffish.Board().delete(); // until the first board, it knows no variants
  const loaded = new Set();
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { config, variant, questions } = JSON.parse(line);
    if (config && !loaded.has(config)) {
      loaded.add(config);
      ffish.loadVariantConfig(config);
    }
    if (!ffish.variants().split(" ").includes(variant)) {
      console.log("null");
      continue;
    }
    const board = new ffish.Board(variant);
    const answers = questions.map(({ fen, moves }) => {
      board.setFen(fen);
      for (const move of moves ?? []) board.push(move);
      return {
        fen: board.fen(),
        moves: board.legalMoves().split(" ").filter(Boolean),
        clock: board.halfmoveClock(),
        result: board.result(true),
        insufficient: board.isInsufficientMaterial(),
      };
    });
    board.delete();
    console.log(JSON.stringify(answers));
  }
};
