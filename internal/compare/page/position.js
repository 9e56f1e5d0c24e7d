// Squares, positions and values. The scripts are joined into one module, this one
// first.
//
// A square is a number, from 0 for a1 to 63 for h8. A side is 0 for White or 1 for
// Black. A position is {men, turn}: a Map from squares to FEN letters, and the side
// to move. A value is {winner, plies}, with a winner of null for a draw.

const SIDES = ["White", "Black"];
const SQUARES = Array.from({ length: 64 }, (_, square) => square);

const fileOf = (square) => square % 8;
const rankOf = (square) => Math.floor(square / 8);
const squareName = (square) => "abcdefgh"[fileOf(square)] + (rankOf(square) + 1);
const sideOf = (letter) => (letter === letter.toUpperCase() ? 0 : 1);
const distance = (a, b) => Math.max(Math.abs(fileOf(a) - fileOf(b)), Math.abs(rankOf(a) - rankOf(b)));

// shifted returns the square at an offset from another, or undefined off the board.
function shifted(square, files, ranks) {
  const [file, rank] = [fileOf(square) + files, rankOf(square) + ranks];
  return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? rank * 8 + file : undefined;
}

function describe({ winner, plies }) {
  if (winner === null) return "Draw";
  if (plies === 0) return `${SIDES[winner]} has won`;
  return `${SIDES[winner]} wins in ${plies} ${plies === 1 ? "ply" : "plies"}`;
}

// A FENError says why a text is not a position that the page can show.
class FENError extends Error {}

// parseFEN reads a FEN as people paste it: perhaps in quotes, with underscores for
// spaces as in an address, or without its last fields. The words that follow it are
// in the position's field rest.
function parseFEN(text) {
  const bare = text.replace(/^\W*(position\s+)?FEN\b:?|["'“”‘’`[\]]|[;,.]\s*$/gi, "");
  const [placement, turn, ...rest] = bare.trim().split(/[\s_]+/);
  const take = (field) => field.test(rest[0]) && rest.shift();
  const castling = take(/^(-|[KQkqA-H]+)$/);
  if (castling && take(/^(-|[a-h][1-8])$/) && take(/^\d+$/)) take(/^\d+$/);
  const ranks = placement.split("/").map((rank) => rank.replace(/[1-8]/g, (n) => ".".repeat(n)));
  if (ranks.length !== 8 || !ranks.every((rank) => /^[a-z.]{8}$/i.test(rank))) {
    throw new FENError("A FEN starts with eight ranks of eight squares, as in 4k3/8/8/8/8/8/4P3/4K3.");
  }
  if (!/^[wb]$/i.test(turn)) throw new FENError("After the board, a FEN needs w or b for the side to move.");
  if (castling && castling !== "-") throw new FENError("The explorer has no positions with a right to castle.");
  const men = [...ranks.reverse().join("")].map((letter, square) => [square, letter]);
  return { men: new Map(men.filter(([, letter]) => letter !== ".")), turn: "wb".indexOf(turn.toLowerCase()), rest };
}

function formatFEN({ men, turn }) {
  const ranks = SQUARES.map((square) => men.get(square) ?? ".").join("").match(/.{8}/g).reverse();
  return `${ranks.join("/").replace(/\.+/g, (empty) => empty.length)} ${"wb"[turn]} - - 0 1`;
}

// materialOf names the ending of some FEN letters, as in "KPvK".
function materialOf(letters) {
  const kingFirst = (a, b) => (b === "K") - (a === "K") || a.localeCompare(b);
  const men = (side) => letters.filter((letter) => sideOf(letter) === side).map((letter) => letter.toUpperCase());
  return [0, 1].map((side) => men(side).sort(kingFirst).join("")).join("v");
}
