// Each table sorts, filters, and shows its rows a few at a time. Print takes no notice of a filter.

const groups = Object.entries(JSON.parse(document.getElementById("group-names").textContent)).map(
  ([name, members]) => [fold(name), members.map((member) => `-${fold(member)}-`)],
);

// "Spanish-English" and "Hindi, Turkish" are two terms each, while "-0.1" and "1,200" are one.
const termsOf = (typed) => fold(typed).split(/\s+AND\s+|[\s;/]+|,(?!\d)|(?<=[\p{L})*])-/u).filter(Boolean);

function enliven(block) {
  const table = block.querySelector("table");
  const body = table.tBodies[0];
  const [field, only] = all("input", block);
  const more = block.querySelector(".tools button");
  const texts = new Map();
  let rows = [...body.rows];
  let limit = Number(table.dataset.rows);

  // A row also goes by the groups of the languages that it names.
  function textOf(row) {
    if (!texts.has(row)) {
      const cells = [...row.cells].map((cell) => fold(cell.textContent));
      const labels = `-${cells.slice(0, table.dataset.labels).join("-")}-`;
      const named = groups.filter(([, members]) => members.some((member) => labels.includes(member)));
      texts.set(row, [...cells, ...named.map(([name]) => name)].join("\n"));
    }
    return texts.get(row);
  }

  function show() {
    const terms = termsOf(field.value);
    const has = (row) => (term) => textOf(row).includes(term);
    // A list of languages finds each of them in a table where no row has them all.
    const any = /[,;]| and /i.test(field.value) && !rows.some((row) => terms.every(has(row)));
    let found = 0;
    for (const row of rows) {
      const matches = terms[any ? "some" : "every"](has(row)) && (!only?.checked || has(row)(fold(`\n${only.value}\n`)));
      row.classList.toggle("away", !matches || ++found > limit);
    }
    const shown = Math.min(limit, found);
    const status = `${grouped(shown)} of ${grouped(found)} ${terms.length || only?.checked ? "matching " : ""}rows${any ? ", each with some of the terms" : ""}`;
    block.querySelector("[role=status]").textContent = found ? status : "No row matches.";
    if (shown === found && document.activeElement === more) field.focus({ preventScroll: true });
    more.hidden = shown === found;
  }

  onSort(table, (column, direction) => {
    const text = (row) => row.cells[column].textContent;
    // A p-value of "< 0.0001" comes before one of 0.0001.
    const number = (row) => parseFloat(text(row).replace(/^<.*/, "0").replaceAll(",", ""));
    rows = sortBy(rows, column < table.dataset.labels ? text : number, direction);
    body.replaceChildren(...rows);
    show();
  });
  more.addEventListener("click", () => {
    limit *= 8;
    show();
  });
  onFilter(all("input", block), show);
}

all(".table:has(.tools)").forEach(enliven);
