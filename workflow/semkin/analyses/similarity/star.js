// A word's neighbours in one language, as a small picture.

// Where each neighbour's dot goes around the word at 0, 0, and how far from the dot its label does.
const RAYS = [[0, -46, -23], [88, -24, -23], [72, 36, 17], [-72, 36, 17], [-88, -24, -23]];
const LONGEST_LABEL = 19;

// A neighbour keeps its ray from one language to the next, as far as the rays allow.
function dealRays(near) {
  const counts = new Map();
  for (const place of near.flat()) counts.set(place, (counts.get(place) ?? 0) + 1);
  const commonest = sortBy([...counts.keys()], (place) => counts.get(place), -1);
  const rays = near.map(() => new Map());
  for (const place of commonest) {
    const having = rays.filter((_, language) => near[language].includes(place));
    const taken = (ray) => having.filter((dealt) => [...dealt.values()].includes(ray)).length;
    const best = sortBy([...RAYS.keys()], taken, 1);
    for (const dealt of having) dealt.set(place, best.find((ray) => ![...dealt.values()].includes(ray)));
  }
  return { rays, counts };
}

// `neighbours` are the nearest first, each with its `word`, `gloss`, `ray` and whether it is `shared`.
function drawStar(word, lang, neighbours) {
  const star = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const draw = (tag, attributes, text = "") => {
    const part = star.appendChild(document.createElementNS(star.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
    part.textContent = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
  };
  star.setAttribute("viewBox", "-160 -84 320 158");
  star.setAttribute("class", "star");
  star.setAttribute("role", "img");
  star.setAttribute("aria-label", `Nearest to ${word}: ${neighbours.map((near) => `${near.word} (${near.gloss})`).join(", ")}`);
  neighbours.forEach((near, rank) => {
    const [x, y, shift] = RAYS[near.ray];
    draw("line", { x2: x, y2: y, "stroke-width": 5 - rank });
    draw("circle", { cx: x, cy: y, r: 4, class: near.shared ? "shared" : "" });
    const gloss = near.gloss.length > LONGEST_LABEL ? near.gloss.replace(/ \(.*/, "") : near.gloss;
    const glossed = gloss !== near.word;
    draw("text", { x, y: y + shift + (glossed || shift > 0 ? 0 : 14), lang }, near.word);
    if (glossed) draw("text", { x, y: y + shift + 14, class: "gloss" }, gloss);
  });
  draw("text", { y: 4, class: "centre", lang }, word);
  return star;
}
