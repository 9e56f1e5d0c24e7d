const formatNumber = (n) => n.toLocaleString("en");

// findDifferences sorts the states in which two atlases differ into kinds. It returns
// each kind that occurs as {name, indexes}, with the indexes in order.
function findDifferences(atlases, labels, letter) {
  const results = ["Wins for White", "Wins for Black", "Draws"];
  const kinds = [];
  const kind = (name) => kinds[kinds.push({ name, indexes: [] }) - 1].indexes;
  const changed = kind("All changes of result");
  const changes = results.map((from) => results.map((to) => kind(`${from} that become ${to.replace(/^./, (c) => c.toLowerCase())}`)));
  const [shorter, longer] = [kind("Wins that get shorter"), kind("Wins that get longer")];
  const only = labels.map((label) => kind(`Legal only under ${label}`));
  for (let index = 0; index < STATES; index++) {
    const [a, b] = [atlases[0].valueAt(index, letter), atlases[1].valueAt(index, letter)];
    if (!a || !b) {
      if (a || b) only[a ? 0 : 1].push(index);
    } else if (a.winner !== b.winner) {
      changed.push(index);
      changes[a.winner ?? 2][b.winner ?? 2].push(index);
    } else if (a.plies !== b.plies) {
      (b.plies < a.plies ? shorter : longer).push(index);
    }
  }
  return kinds.filter(({ indexes }) => indexes.length > 0);
}

// Differences are the controls that count the differences and go through them.
class Differences {
  #kinds;
  #index; // of the explorer's state

  constructor(kinds, onChoose) {
    this.#kinds = kinds;
    byId("differences").hidden = kinds.length === 0;
    byId("no-differences").hidden = kinds.length > 0;
    byId("kind").append(...kinds.map(({ name, indexes }) => new Option(`${name} (${formatNumber(indexes.length)})`)));
    const next = (from) => onChoose(this.#indexes.find((index) => index >= from) ?? this.#indexes[0]);
    byId("kind").addEventListener("change", () => next(this.#index));
    byId("next-difference").addEventListener("click", () => next(this.#index + 1));
    byId("previous-difference").addEventListener("click", () => {
      onChoose(this.#indexes.findLast((index) => index < this.#index) ?? this.#indexes.at(-1));
    });
  }

  // kind is the number of the chosen kind.
  get kind() {
    return byId("kind").selectedIndex;
  }

  set kind(number) {
    byId("kind").selectedIndex = number < this.#kinds.length ? number : 0;
  }

  get #indexes() {
    return this.#kinds[this.kind]?.indexes ?? [];
  }

  follow(state) {
    this.#index = indexOf(state);
    const place = this.#indexes.indexOf(this.#index) + 1;
    byId("place").textContent = `${place ? formatNumber(place) : "–"} of ${formatNumber(this.#indexes.length)}`;
  }
}
