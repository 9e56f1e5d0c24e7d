// Boards. The scripts are joined into one module, this one first.
//
// A square is a number, from 0 for a1 to 63 for h8. A position is {men, turn}: a
// Map from squares to FEN letters, and 0 if White is to move or 1 if Black is.

const SIDES = ["White", "Black"];
const KINDS = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" };
const SQUARES = Array.from({ length: 64 }, (_, square) => square);

const fileOf = (square) => square % 8;
const rankOf = (square) => Math.floor(square / 8);
const squareName = (square) => "abcdefgh"[fileOf(square)] + (rankOf(square) + 1);
const sideOf = (letter) => (letter === letter.toUpperCase() ? 0 : 1);
const manName = (letter) => `${SIDES[sideOf(letter)]} ${KINDS[letter.toUpperCase()] ?? letter.toUpperCase()}`;

// shifted returns the square at an offset from another, or undefined off the board.
function shifted(square, files, ranks) {
  const [file, rank] = [fileOf(square) + files, rankOf(square) + ranks];
  return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? rank * 8 + file : undefined;
}

function parseFEN(fen) {
  const [placement, turn] = fen.split(" ");
  const letters = placement.split("/").reverse().join("").replace(/\d/g, (n) => ".".repeat(n));
  const men = new Map([...letters].map((letter, square) => [square, letter]).filter(([, letter]) => letter !== "."));
  return { men, turn: turn === "w" ? 0 : 1 };
}

const element = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

function svgElement(tag, attributes) {
  const node = document.createElementNS(document.querySelector(".symbols").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// drawMan draws a chess man as such, and any other as its letter on a disc.
function drawMan(letter) {
  const kind = letter.toUpperCase();
  const svg = svgElement("svg", { class: `man ${SIDES[sideOf(letter)].toLowerCase()}`, viewBox: "0 0 40 40", "aria-hidden": true });
  svg.append(svgElement("use", { href: kind in KINDS ? `#man-${kind}` : "#man-other" }));
  if (!(kind in KINDS)) svg.appendChild(svgElement("text", { x: 20, y: 26.5 })).textContent = kind;
  return svg;
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

class Board {
  #cells = [];
  #stop; // the square at which the Tab key stops

  // With onChoose the board is a grid that calls it for a click, Enter or Space.
  // Without, it is a picture.
  constructor(root, onChoose) {
    this.root = root;
    root.role = onChoose ? "grid" : "img";
    const coordinate = (textContent) => element("span", { className: "coordinate", textContent, ariaHidden: true });
    for (let rank = 7; rank >= 0; rank--) {
      const row = root.appendChild(element("div", { role: onChoose && "row" }));
      row.append(coordinate(rank + 1));
      for (let file = 0; file < 8; file++) this.#cells[rank * 8 + file] = row.appendChild(element("div"));
    }
    root.append(...["", ..."abcdefgh"].map(coordinate));
    if (onChoose) SQUARES.forEach((square) => this.#listen(square, onChoose));
  }

  #listen(square, onChoose) {
    const cell = Object.assign(this.#cells[square], { role: "gridcell", tabIndex: -1 });
    cell.addEventListener("focus", () => this.setTabStop(square));
    cell.addEventListener("click", () => onChoose(square));
    cell.addEventListener("keydown", (event) => {
      if (event.key in ARROWS) this.#cells[shifted(square, ...ARROWS[event.key])]?.focus();
      else if (event.key === "Enter" || event.key === " ") onChoose(square);
      else return;
      event.preventDefault();
    });
  }

  setTabStop(square) {
    if (this.#stop !== undefined) this.#cells[this.#stop].tabIndex = -1;
    this.#cells[(this.#stop = square)].tabIndex = 0;
  }

  // draw shows a position. look(square) returns {classes, text, depth, label}, all
  // but the first optional.
  draw(title, position, look) {
    const men = [...position.men].map(([square, letter]) => `${manName(letter)} on ${squareName(square)}`);
    this.root.ariaLabel = `${title}: ${men.join(", ")}; ${SIDES[position.turn]} to move`;
    this.#cells.forEach((cell, square) => {
      const { classes, text = "", depth = 0, label } = look(square);
      const letter = position.men.get(square);
      cell.className = ["square", ...classes].filter(Boolean).join(" ");
      cell.style.setProperty("--depth", depth);
      cell.dataset.square = squareName(square);
      cell.title = [squareName(square), letter && manName(letter), label].filter(Boolean).join(", ");
      cell.replaceChildren(letter ? drawMan(letter) : text);
      if (cell.role) cell.ariaLabel = cell.title;
    });
  }
}

const shadeOf = (square) => ((fileOf(square) + rankOf(square)) % 2 ? "light" : "dark");
