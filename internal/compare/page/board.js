const element = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
const byId = (id) => document.getElementById(id);
const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

function svgElement(tag, attributes) {
  const node = document.createElementNS(document.querySelector(".symbols").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// Pieces are one set of rules' pieces by their capital letters, as piece.go describes.
const manName = (pieces, letter) => `${SIDES[sideOf(letter)]} ${pieces[letter.toUpperCase()].name}`;

// drawMan draws a man's figure, or else its letter on a disc. A badge marks the
// figure of a man that does not move as that figure does in chess.
function drawMan(pieces, letter) {
  const { figure, orthodox } = pieces[letter.toUpperCase()];
  const svg = svgElement("svg", { class: `man ${SIDES[sideOf(letter)].toLowerCase()}`, viewBox: "0 0 40 40", "aria-hidden": true });
  svg.append(svgElement("use", { href: `#man-${figure || "other"}` }));
  if (!figure) svg.appendChild(svgElement("text", { x: 20, y: 26.5 })).textContent = letter.toUpperCase();
  else if (!orthodox) svg.append(svgElement("use", { href: "#badge" }));
  return svg;
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

class Board {
  #rules;
  #cells = [];
  #stop; // the square at which the Tab key stops
  #drag = null; // {man, x, y}, while a pointer holds a man

  // With handlers the board is a grid. It calls choose(square) for a click, Enter or
  // Space, and drop(from, to) when a man has been dragged. Without, it is a picture.
  constructor(root, rules, handlers) {
    this.root = root;
    this.#rules = rules;
    root.role = handlers ? "grid" : "img";
    const coordinate = (textContent) => element("span", { className: "coordinate", textContent, ariaHidden: true });
    for (let rank = 7; rank >= 0; rank--) {
      const row = root.appendChild(element("div", { role: handlers && "row" }));
      row.append(coordinate(rank + 1));
      for (let file = 0; file < 8; file++) this.#cells[rank * 8 + file] = row.appendChild(element("div"));
    }
    root.append(...["", ..."abcdefgh"].map(coordinate));
    if (handlers) SQUARES.forEach((square) => this.#listen(square, handlers));
  }

  #listen(square, { choose, drop }) {
    const cell = Object.assign(this.#cells[square], { role: "gridcell", tabIndex: -1 });
    let dragged = false; // a drag ends with a click on the square where it began
    cell.addEventListener("focus", () => this.setTabStop(square));
    cell.addEventListener("click", () => dragged || choose(square));
    cell.addEventListener("keydown", (event) => {
      if (event.altKey || event.metaKey) return; // the browser's own Back and Forward
      if (event.key in ARROWS) this.#cells[shifted(square, ...ARROWS[event.key])]?.focus();
      else if (event.key === "Enter" || event.key === " ") choose(square);
      else return;
      event.preventDefault();
    });
    cell.addEventListener("pointerdown", (event) => {
      dragged = false;
      const man = cell.querySelector(".man");
      if (!man || event.button !== 0) return;
      this.#drag = { man, x: event.clientX, y: event.clientY };
      man.classList.add("held");
      cell.setPointerCapture(event.pointerId);
    });
    cell.addEventListener("pointermove", ({ clientX, clientY }) => {
      if (this.#drag) this.#drag.man.style.translate = `${clientX - this.#drag.x}px ${clientY - this.#drag.y}px`;
    });
    cell.addEventListener("pointercancel", () => this.#release());
    cell.addEventListener("pointerup", ({ clientX, clientY }) => {
      if (!this.#drag) return;
      this.#release();
      const to = this.#cells.indexOf(document.elementFromPoint(clientX, clientY));
      dragged = to !== square;
      if (dragged && to >= 0) drop(square, to);
    });
  }

  #release() {
    this.#drag?.man.classList.remove("held");
    this.#drag?.man.removeAttribute("style");
    this.#drag = null;
  }

  setTabStop(square) {
    if (this.#stop !== undefined) this.#cells[this.#stop].tabIndex = -1;
    this.#cells[(this.#stop = square)].tabIndex = 0;
  }

  // draw shows a position. look(square) returns {classes, text, depth, label}, all
  // but the first optional.
  draw(position, look) {
    const { label: title, pieces } = this.#rules;
    const men = [...position.men].map(([square, letter]) => `${manName(pieces, letter)} on ${squareName(square)}`);
    this.root.ariaLabel = `${title}: ${men.join(", ")}; ${SIDES[position.turn]} to move`;
    this.#cells.forEach((cell, square) => {
      const { classes, text = "", depth = 0, label } = look(square);
      const letter = position.men.get(square);
      cell.className = ["square", ...classes].filter(Boolean).join(" ");
      cell.style.setProperty("--depth", depth);
      cell.dataset.square = squareName(square);
      cell.title = [squareName(square), letter && manName(pieces, letter), label].filter(Boolean).join(", ");
      cell.replaceChildren(letter ? drawMan(pieces, letter) : text);
      if (cell.role) cell.ariaLabel = cell.title;
    });
  }
}

const shadeOf = (square) => ((fileOf(square) + rankOf(square)) % 2 ? "light" : "dark");
