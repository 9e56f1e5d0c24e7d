// Sets the page up from its data, which page.go describes.

function showExample({ title, fen, lines }, rules, explorer) {
  const start = parseFEN(fen);
  const article = byId("examples").appendChild(fromTemplate("example"));
  article.querySelector("h3").textContent = title;
  article.querySelector(".turn").textContent = `${SIDES[start.turn]} to move.`;
  article.querySelector("code").textContent = fen;
  copyOnClick(article.querySelector(".copy"), () => fen);
  const link = article.querySelector(".explore");
  link.hidden = !explorer;
  link.addEventListener("click", () => explorer.showPosition(start));
  lines.forEach((line, i) => {
    const moves = line.moves.map((move) => ({ ...move, position: parseFEN(move.fen) }));
    new Player(article, rules[i]).show({ ...line, start, moves });
  });
}

// showPieces names the men that are not those of chess.
function showPieces({ label, pieces }) {
  for (const [letter, { name, betza, orthodox }] of Object.entries(pieces)) {
    if (orthodox) continue;
    const item = byId("pieces").appendChild(element("li"));
    item.appendChild(element("span", { className: "square" })).append(drawMan(pieces, letter));
    item.append(`${letter} under ${label}: ${name}${betza && `, which moves as ${betza}`}`);
  }
}

const data = JSON.parse(byId("data").textContent);
data.rules.forEach(showPieces);
const explorer = data.man && new Explorer(data, await Promise.all(data.rules.map(Atlas.unpack)));
for (const example of data.examples) showExample(example, data.rules, explorer);
document.body.classList.add("ready");
