// The list of concepts, and its search. report/word_list.py describes the data.

const wordData = JSON.parse(document.getElementById("word-data").textContent);
const { languages, scores: scoreNames, reasons, concepts } = wordData;
const compared = concepts.filter((concept) => concept.scores);
const search = document.getElementById("search");
const wordTable = document.getElementById("word-table");
const moreWords = document.getElementById("more");
const FIRST_CONCEPTS = 10;
const FIRST_LANGUAGES = 6;
const PRINTED_WORDS = 40000;
let sorted = (found) => found;

function add(parent, tag, text = "", style = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  if (style) element.className = style;
  return element;
}

// The word as typed comes first, then in any spelling, then as a word's start, then anywhere.
function find(typed) {
  const query = fold(typed);
  const closeness = (concept) => {
    concept.text ??= `\n${[concept.label, ...concept.words].join("\n").toLowerCase()}\n`;
    concept.key ??= fold(`${concept.text}${concept.about.replace(", ", "\n")}\n`);
    if (concept.text.includes(`\n${typed.toLowerCase()}\n`)) return 0;
    return [`\n${query}\n`, `\n${query}`, query].findIndex((own) => concept.key.includes(own)) + 1 || null;
  };
  return sortBy(concepts.filter((concept) => closeness(concept) !== null), closeness, 1);
}

function addWord(parent, concept, language) {
  const card = add(parent, "div", "", language in concept.faults ? "word dropped" : "word");
  add(card, "small", `${languages[language]} `, "language");
  add(card, "bdi", concept.words[language] || "–");
  if (concept.counts?.[language]) add(card, "small", ` ${grouped(concept.counts[language])}×`);
  const near = concept.near?.[language].map((place) => concepts[place].words[language]) ?? [];
  const reason = reasons[concept.faults[language]];
  add(add(card, "small", " ", "near"), "bdi", reason ?? near.join(", "));
}

// Of many languages, those are shown that have the word sought, or that decided the concept's lot:
// those that a compared concept was scored in, and those that a dropped one failed in.
function addWords(cell, concept, query) {
  const sought = (own) => query !== "" && fold(concept.words[own]).includes(query);
  const rank = (own) => (sought(own) ? 0 : own in concept.faults === !concept.scores ? 1 : 2);
  const every = [...languages.keys()];
  const telling = every.filter((own) => every.length <= FIRST_LANGUAGES || rank(own) < 2);
  const first = sortBy(telling, rank, 1).slice(0, FIRST_LANGUAGES).sort((a, b) => a - b);
  const cards = add(cell, "div", "", "words");
  for (const language of first) addWord(cards, concept, language);
  if (first.length === every.length) return;
  const rest = add(cell, "details");
  add(rest, "summary", `Other languages (${every.length - first.length})`);
  const fill = () => {
    const others = add(rest, "div", "", "words");
    for (const own of every) if (!first.includes(own)) addWord(others, concept, own);
  };
  rest.addEventListener("toggle", fill, { once: true });
}

const scoresOf = (concept) => concept.scores.map((score) => score?.toFixed(3) ?? "");

function addConcept(concept, query) {
  const body = add(wordTable, "tbody");
  const head = add(body, "tr");
  const name = add(head, "th");
  add(name, "bdi", concept.label);
  add(name, "small", ` ${concept.about}`);
  if (concept.scores) for (const score of scoresOf(concept)) add(head, "td", score);
  else add(head, "td", "Dropped, so not compared", "dropped").colSpan = scoreNames.length;
  const cell = add(add(body, "tr"), "td");
  cell.colSpan = 1 + scoreNames.length;
  addWords(cell, concept, query);
}

function showWords(limit = FIRST_CONCEPTS) {
  const typed = search.value.trim().normalize();
  const found = sorted(typed ? find(typed) : compared);
  const shown = found.slice(0, limit);
  wordTable.replaceChildren(wordTable.tHead);
  for (const concept of shown) addConcept(concept, fold(typed));
  document.getElementById("shown").textContent = found.length
    ? `${grouped(shown.length)} of ${grouped(found.length)} concepts`
    : "The lexicon has no such word. Try its dictionary form.";
  if (shown.length === found.length && document.activeElement === moreWords) search.focus();
  moreWords.hidden = shown.length === found.length;
  moreWords.onclick = () => showWords(4 * limit);
}

// Print has each concept in every language that has it, as running text.
function printWords() {
  const list = document.getElementById("printed-words");
  if (!document.getElementById("print-all").checked || list.children.length > 1) return;
  const having = (concept) => [...languages.keys()].filter((own) => !(own in concept.faults));
  let words = 0;
  const printed = compared.filter((concept) => (words += having(concept).length) <= PRINTED_WORDS);
  if (printed.length < compared.length) {
    const counts = `${grouped(printed.length)} of ${grouped(compared.length)}`;
    add(list, "p", `These are the first ${counts} concepts. The page and words.tsv have them all.`);
  }
  for (const concept of printed) {
    const entry = add(list, "div", "", "entry");
    add(add(entry, "b"), "bdi", concept.label);
    const scores = scoresOf(concept).map((score, column) => score && `${scoreNames[column]} ${score}`);
    entry.append(` (${[concept.about, ...scores].filter(Boolean).join(", ")})`);
    for (const language of having(concept)) addWord(entry, concept, language);
  }
}

onSort(wordTable, (column, direction) => {
  const keyOf = (concept) => (column ? concept.scores?.[column - 1] : concept.label);
  sorted = (found) => sortBy(found, keyOf, direction);
  showWords();
});
onFilter([search], showWords);
addEventListener("beforeprint", printWords);
