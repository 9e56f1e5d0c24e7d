// Reads {config, variant, questions: [{fen, moves}]} from each line of standard
// input, and prints Fairy-Stockfish's [{fen, moves}]: the position after each
// question's moves, and the legal moves there.
const readline = require("readline");

// ffish would otherwise ask fetch for its .wasm file, by a path that is no URL.
delete globalThis.fetch;
const ffish = require("ffish");

ffish.onRuntimeInitialized = async () => {
  const loaded = new Set();
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { config, variant, questions } = JSON.parse(line);
    if (config && !loaded.has(config)) {
      loaded.add(config);
      ffish.loadVariantConfig(config);
    }
    const board = new ffish.Board(variant);
    const answers = questions.map(({ fen, moves }) => {
      board.setFen(fen);
      for (const move of moves ?? []) board.push(move);
      return { fen: board.fen(), moves: board.legalMoves().split(" ").filter(Boolean) };
    });
    board.delete();
    console.log(JSON.stringify(answers));
  }
};
