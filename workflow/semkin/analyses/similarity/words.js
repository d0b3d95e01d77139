// The list of concepts, and its search. word_list.py describes the data.

const wordData = JSON.parse(document.getElementById("word-data").textContent);
const { languages, codes, tags, letters, scores: scoreNames, reasons, concepts } = wordData;
const compared = concepts.filter((concept) => concept.scores);
const search = document.getElementById("search");
const wordTable = document.getElementById("word-table");
const moreWords = document.getElementById("more");
const FIRST_CONCEPTS = 10;
const FIRST_LANGUAGES = 6;
const PRINTED_WORDS = 40000;
const quoted = new Map(all("template[data-word]").map((lines) => [lines.dataset.word, lines]));
let sorted = (found) => found;

function add(parent, tag, text = "", style = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  if (style) element.className = style;
  return element;
}

// What a language's tokeniser takes to be one spelling, such as Arabic and Persian letters.
const respell = (text, language) => fold(text.toLowerCase().replace(/[^ -~]/gu, (letter) => letters[language][letter] ?? letter));

// Exact matches stay ahead of any sort: the word as typed, and then in any spelling. Those that
// start with it follow, and then those that have it anywhere.
function find(typed) {
  const queries = [...new Set([fold(typed), ...languages.map((_, language) => respell(typed, language))])];
  const closeness = (concept) => {
    concept.text ??= `\n${[concept.label, ...concept.words, ...(concept.entries ?? [])].join("\n").toLowerCase()}\n`;
    concept.key ??= `${fold(concept.text)}${concept.words.map(respell).join("\n")}\n`;
    if (concept.text.includes(`\n${typed.toLowerCase()}\n`)) return 0;
    const has = ([before, after]) => queries.some((query) => concept.key.includes(before + query + after));
    return [["\n", "\n"], ["\n", ""], ["", ""]].findIndex(has) + 1 || (fold(concept.about).includes(queries[0]) ? 4 : null);
  };
  const ranks = new Map(concepts.map((concept) => [concept, closeness(concept)]));
  const found = sortBy(concepts.filter((concept) => ranks.get(concept) !== null), (concept) => ranks.get(concept), 1);
  const exact = found.filter((concept) => ranks.get(concept) < 2);
  return { exact, found: [...exact, ...sorted(found.slice(exact.length))] };
}

// A picked concept has a picture in place of each list of neighbours, and any lines of the corpus.
function addWord(parent, concept, language, picked = false) {
  const card = add(parent, "div", "", language in concept.faults ? "word dropped" : "word");
  const [word, lang] = [concept.words[language], tags[language]];
  add(card, "small", `${languages[language]} `, "language");
  add(card, "bdi", word || "–").lang = lang;
  if (concept.counts?.[language]) add(card, "small", ` ${grouped(concept.counts[language])}×`);
  const near = concept.near?.[language] ?? [];
  const wordOf = (place) => concepts[place].words[language];
  if (picked && near.length) {
    const { rays, counts } = (concept.dealt ??= dealRays(concept.near));
    const describe = (place) => ({ word: wordOf(place), gloss: concepts[place].label, ray: rays[language].get(place), shared: counts.get(place) > 1 });
    card.append(drawStar(word, lang, near.map(describe)), quoted.get(`${codes[language]} ${word}`)?.content.cloneNode(true) ?? "");
  } else if (language in concept.faults) add(card, "small", ` ${reasons[concept.faults[language]]}`, "near");
  else add(add(card, "small", " ", "near"), "bdi", near.map(wordOf).join(", ")).lang = lang;
}

// Of many languages, those are shown that have the word sought, or that decided the concept's lot:
// those that a compared concept was scored in, and those that a dropped one failed in.
function addWords(cell, concept, typed, picked) {
  const sought = (language) => typed !== "" && respell(concept.words[language], language).includes(respell(typed, language));
  const rank = (language) => (sought(language) ? 0 : language in concept.faults === !concept.scores ? 1 : 2);
  const every = [...languages.keys()];
  const telling = every.filter((language) => every.length <= FIRST_LANGUAGES || rank(language) < 2);
  const first = sortBy(telling, rank, 1).slice(0, FIRST_LANGUAGES).sort((a, b) => a - b);
  cell.className = picked ? "picked" : "";
  cell.replaceChildren();
  if (picked) {
    const unquoted = quoted.size && !every.some((language) => quoted.has(`${codes[language]} ${concept.words[language]}`));
    add(cell, "p", `A thicker line leads to a nearer neighbour. A full dot marks one that another language shares.${unquoted ? " The page has no lines for this concept." : ""}`, "note");
  }
  const cards = add(cell, "div", "", "words");
  for (const language of first) addWord(cards, concept, language, picked);
  if (first.length === every.length) return;
  const rest = add(cell, "details");
  add(rest, "summary", `Other languages (${every.length - first.length})`);
  const fill = () => {
    const others = add(rest, "div", "", "words");
    for (const language of every) if (!first.includes(language)) addWord(others, concept, language, picked);
  };
  rest.addEventListener("toggle", fill, { once: true });
}

function aboutOf(concept) {
  const having = languages.length - Object.keys(concept.faults).length;
  const few = concept.scores && having < languages.length && `scored in ${having} of ${languages.length} languages`;
  return [concept.about, few].filter(Boolean).join(", ");
}

function addConcept(concept, typed, picked) {
  const body = add(wordTable, "tbody");
  const head = add(body, "tr");
  const name = add(head, "th");
  const label = concept.scores ? add(name, "button") : name;
  add(label, "bdi", concept.label);
  add(name, "small", ` ${aboutOf(concept)}`);
  if (concept.scores) for (const score of concept.scores) add(head, "td", score);
  else add(head, "td", "Dropped, so not compared", "dropped").colSpan = scoreNames.length;
  const cell = add(add(body, "tr"), "td");
  cell.colSpan = 1 + scoreNames.length;
  const show = () => {
    if (concept.scores) label.setAttribute("aria-expanded", picked);
    addWords(cell, concept, typed, picked && "scores" in concept);
  };
  if (concept.scores) label.addEventListener("click", () => show((picked = !picked)));
  show();
}

// More concepts are added below those that are there, so that the page stays where it is.
function showWords() {
  const typed = search.value.trim().normalize();
  const { exact, found } = typed ? find(typed) : { exact: [], found: sorted(compared) };
  const showUpTo = (limit) => {
    const before = wordTable.tBodies.length;
    for (const concept of found.slice(before, limit)) addConcept(concept, typed, concept === exact[0]);
    const shown = wordTable.tBodies.length;
    document.getElementById("shown").textContent = found.length
      ? `${grouped(shown)} of ${grouped(found.length)} concepts`
      : "The lexicon has no such word. Try its dictionary form.";
    if (before) (wordTable.tBodies[before].querySelector("button") ?? search).focus({ preventScroll: true });
    moreWords.hidden = shown === found.length;
    moreWords.onclick = () => showUpTo(4 * limit);
  };
  wordTable.replaceChildren(wordTable.tHead);
  showUpTo(FIRST_CONCEPTS);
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
    const scores = concept.scores.map((score, column) => score && `${scoreNames[column]} ${score}`);
    entry.append(` (${[aboutOf(concept), ...scores].filter(Boolean).join(", ")})`);
    for (const language of having(concept)) addWord(entry, concept, language);
  }
}

onSort(wordTable, (column, direction) => {
  const keyOf = (concept) => (column ? parseFloat(concept.scores?.[column - 1]) : concept.label);
  sorted = (found) => sortBy(found, keyOf, direction);
  showWords();
});
onFilter([search], showWords);
addEventListener("beforeprint", printWords);
