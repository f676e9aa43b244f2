
// Lists the faults and patches, and opens a cell's trials. `trials.rs` describes the records.

const records = JSON.parse(document.getElementById("records").textContent);
const dialog = document.querySelector("dialog");

/** Each heading is its text and its class. */
function newTable(headings) {
  const cells = headings.map(([text, className = ""]) => element("th", { scope: "col", className }, text));
  return element("table", {}, element("thead", {}, element("tr", {}, ...cells)), element("tbody"));
}

function addTable(listing, headings, rows) {
  const table = newTable(headings);
  document.getElementById(listing).append(element("div", { className: "scroll" }, table));
  enliven(table, rows);
}

function cell(className, content) {
  return element("td", { className }, content);
}

function openDialog(fault, subtitle, ...content) {
  const title = element("h3", { id: "dialog-title" }, `${fault.title}: ${subtitle}`);
  const facts = element("p", { className: "note" }, `${fault.facts[0]}. Fingerprint ${fault.facts[1]}`);
  document.getElementById("dialog-content").replaceChildren(title, ...content, facts);
  dialog.showModal();
}

function patchName(patch) {
  return patch.number ? `Patch ${patch.number}` : "Best patch";
}

function patchView(patch) {
  const verdicts = [patch.evidence];
  if (patch.held_out) verdicts.push(`held-out tests: ${patch.held_out}`);
  if (patch.label) verdicts.push(`labelled ${patch.label}`);
  const kind = (line) => (/^(\+\+\+ |--- |@)/.test(line) ? "place" : { "+": "added", "-": "removed" }[line[0]] ?? "");
  const lines = patch.diff.replace(/\n$/, "").split("\n");
  const diff = patch.diff
    ? element("pre", {}, ...lines.map((line) => element("span", { className: kind(line) }, line)))
    : element("p", { className: "note" }, "The page has no diff of it. Where the store has one, regraft show prints it.");
  const title = `${patchName(patch)}${patch.id && ` (${patch.id})`}: ${verdicts.join("; ")}`;
  return [element("h3", {}, title), element("code", {}, patch.edits), diff];
}

function openTrials(fault, row) {
  const table = newTable([["Seed", "n"], ["Status"], ["Evaluations", "n"], ["Seconds", "n"], ["Patch"], ["Note"]]);
  const view = element("div");
  let first;
  for (const [seed, status, evaluations, seconds, index, note] of fault.cells[row][1]) {
    const [patch, line] = [fault.patches[index], table.tBodies[0].insertRow()];
    const choose = () => {
      [...table.tBodies[0].rows].forEach((other) => (other.ariaCurrent = other === line ? "true" : null));
      view.replaceChildren(...patchView(patch));
    };
    const button = patch ? element("button", { onclick: choose }, patchName(patch)) : "";
    line.append(cell("n", seed), cell("", records.texts[status]), cell("n", evaluations ?? "-"), cell("n", seconds));
    line.append(cell("", button), cell("", records.texts[note]));
    if (patch && (!first || (patch.number && !first.patch.number))) first = { patch, choose };
  }
  first?.choose();
  openDialog(fault, records.rows[row], element("div", { className: "scroll" }, table), view);
}

function faultRow(fault) {
  const texts = [fault.title, ...fault.cells.map((it) => it?.[0] ?? "-")];
  const rate = (found, row) => {
    const [text, share] = [texts[row + 1], worth(texts[row + 1])];
    const made = cell("rate", found?.[1].length ? element("button", { onclick: () => openTrials(fault, row) }, text) : text);
    if (share > 0) made.style.background = `rgb(0 68 130 / ${0.15 + 0.85 * share})`;
    if (share > 0.5) made.style.color = "#fff";
    return made;
  };
  return { texts, make: () => element("tr", {}, cell("", fault.title), ...fault.cells.map(rate)) };
}

function patchRows(fault) {
  const finders = fault.patches.map(() => new Map());
  fault.cells.forEach((found, row) => {
    for (const [seed, , , , index] of found?.[1] ?? []) {
      finders[index]?.set(records.rows[row], [...(finders[index].get(records.rows[row]) ?? []), seed]);
    }
  });
  const listed = [...fault.patches.entries()].filter(([, it]) => it.number || it.evidence.startsWith("a gain"));
  listed.sort(([, a], [, b]) => a.number - b.number);
  return listed.map(([index, patch]) => {
    const found = [...finders[index]];
    const runs = found.reduce((sum, [, seeds]) => sum + seeds.length, 0);
    const texts = [fault.title, patchName(patch), patch.evidence, patch.held_out ?? "", patch.label ?? "", `${runs}`, patch.edits];
    const open = () => {
      const items = found.map(([row, seeds]) => element("li", {}, `${row}: seed ${seeds.join(", ")}`));
      openDialog(fault, patchName(patch), ...patchView(patch), element("ul", {}, ...items));
    };
    const content = (column) => (column === 1 ? element("button", { onclick: open }, texts[1]) : texts[column]);
    return { texts, content, found: [patch.id, patch.diff, ...finders[index].keys()].join(" ") };
  });
}

addTable("fault-list", [["Fault"], ...records.rows.map((name) => [name, "rate"])], records.faults.map(faultRow));

const patches = records.faults.flatMap(patchRows);
if (patches.length) {
  const headings = [["Fault"], ["Patch", "edits"], ["Evidence"], ["Held-out"], ["Label"], ["Runs", "n"], ["Edits", "edits"]];
  const columns = [...headings.keys()].filter((column) => patches.some((row) => row.texts[column]));
  const rows = patches.map(({ texts, content, found }) => ({
    texts: columns.map((column) => texts[column]),
    found,
    make: () => element("tr", {}, ...columns.map((column) => cell(headings[column][1] ?? "", content(column)))),
  }));
  addTable("patch-list", columns.map((column) => headings[column]), rows);
} else {
  document.getElementById("patch-list").append(element("p", {}, "No trial found a plausible patch or a gain."));
}
dialog.addEventListener("click", (event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const isOutside = event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom;
  if (event.target === dialog && isOutside) dialog.close();
});
