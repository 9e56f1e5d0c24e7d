// Sets the page up from its data, which page.go describes.

function showExample({ title, fen, lines }, labels, explorer) {
  const start = parseFEN(fen);
  const article = document.getElementById("examples").appendChild(fromTemplate("example"));
  article.querySelector("h3").textContent = title;
  article.querySelector(".turn").textContent = `${SIDES[start.turn]} to move.`;
  article.querySelector("code").textContent = fen;
  const link = article.querySelector(".link");
  link.hidden = !explorer;
  link.addEventListener("click", () => explorer.showPosition(start));
  lines.forEach((line, i) => {
    const moves = line.moves.map((move) => ({ ...move, position: parseFEN(move.fen) }));
    new Player(article.querySelector(".pair"), labels[i]).show({ ...line, start, moves });
  });
}

const data = JSON.parse(document.getElementById("data").textContent);
const atlases = data.atlases && (await Promise.all(data.atlases.map(Atlas.unpack)));
const explorer = atlases && new Explorer(data, atlases);
for (const example of data.examples) showExample(example, data.labels, explorer);
document.body.classList.add("ready");
