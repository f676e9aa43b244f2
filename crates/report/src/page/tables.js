"use strict";
// Sorts, filters and searches the tables. Text reaches the page only as text, never as markup.

const FIRST_ROWS = 25;
const FEWEST_TO_FILTER = 9;
const MOST_CHOICES = 30;
const collator = new Intl.Collator("en", { numeric: true });
const search = document.getElementById("search-box");

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** What a cell is worth: a share for "3/5", and else its first number. NaN if it has none. */
function worth(text) {
  const share = /^(\d+)\/(\d+)$/.exec(text);
  return share ? share[1] / share[2] : parseFloat(text.replace(/^</, "").replace("∞", "Infinity"));
}

/**
 * Makes a table interactive. Each of `rows` has the `texts` of its cells, may have more text to be
 * `found` by, and has a function to `make` its element, which is called once it is shown.
 */
function enliven(table, rows) {
  const listing = table.closest(".listing");
  const headings = [...table.tHead.lastElementChild.cells];
  const filter = element("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter this table" });
  const count = element("output");
  const more = element("button", { className: "more", onclick: () => show(Infinity) });
  const choices = [];
  let order = rows;

  function show(limit = FIRST_ROWS) {
    const words = `${search.value} ${filter.value}`.toLowerCase().split(/\s+/).filter(Boolean);
    const matching = order.filter((row) => {
      row.all ??= `${row.texts.join(" ")} ${row.found ?? ""}`.toLowerCase();
      const isChosen = ([column, select]) => !select.selectedIndex || select.value === row.texts[column];
      return words.every((word) => row.all.includes(word)) && choices.every(isChosen);
    });
    const shown = matching.length > limit + 5 ? matching.slice(0, limit) : matching;
    const body = document.createDocumentFragment();
    shown.forEach((row) => body.append((row.element ??= row.make())));
    table.tBodies[0].replaceChildren(body);
    count.value = matching.length < rows.length ? `${matching.length} of ${rows.length} rows` : `${rows.length} rows`;
    more.textContent = `Show all ${matching.length} rows`;
    more.hidden = shown.length === matching.length;
    const isFiltered = filter.value || choices.some(([, select]) => select.selectedIndex);
    listing.classList.toggle("unmatched", matching.length === 0 && !isFiltered);
  }

  /** Ascending, then descending, then as it was. Cells without a number stay last. */
  function sort(heading, column) {
    const next = { ascending: "descending", descending: null }[heading.ariaSort];
    const direction = next === undefined ? "ascending" : next;
    headings.forEach((other) => (other.ariaSort = other === heading ? direction : null));
    const sign = direction === "ascending" ? 1 : -1;
    const byText = (a, b) => sign * collator.compare(a, b);
    const byWorth = (a, b) => isNaN(worth(a)) - isNaN(worth(b)) || sign * (worth(a) - worth(b)) || 0;
    const compare = heading.matches(".n, .rate") ? byWorth : byText;
    order = direction ? [...rows].sort((a, b) => compare(a.texts[column], b.texts[column])) : rows;
    show();
  }

  headings.forEach((heading, column) => {
    const name = heading.textContent;
    heading.replaceChildren(element("button", { title: "Sort", onclick: () => sort(heading, column) }, name));
    const values = [...new Set(rows.map((row) => row.texts[column]))].filter(Boolean).sort(collator.compare);
    if (!heading.matches(".n, .rate, .edits") && values.length > 1 && values.length <= Math.min(MOST_CHOICES, rows.length / 2)) {
      const options = values.map((value) => new Option(value, value));
      choices.push([column, element("select", { ariaLabel: name, onchange: () => show() }, new Option(`${name}: all`), ...options)]);
    }
  });
  if (rows.length >= FEWEST_TO_FILTER) {
    table.parentElement.before(element("div", { className: "filters" }, filter, ...choices.map((it) => it[1]), count));
    table.parentElement.after(more);
  }
  filter.addEventListener("input", () => show());
  search.addEventListener("input", () => show());
  addEventListener("beforeprint", () => show(Infinity));
  show();
}

for (const table of document.querySelectorAll(".listing table")) {
  const rows = [...table.tBodies[0].rows];
  enliven(table, rows.map((row) => ({ texts: [...row.cells].map((cell) => cell.textContent), make: () => row })));
}
search.hidden = false;
search.addEventListener("input", () => document.body.classList.toggle("searching", search.value.trim() !== ""));
