"use strict";
// What `scripts/test-page` does to a page of 300 made-up faults.

{
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const column = (table, index) => all("tbody tr", table).map((row) => row.cells[index].textContent);
  const isSorted = (values) => values.length > 1 && values.every((it, at) => at === 0 || values[at - 1] <= it);
  const type = (input, text) => {
    input.value = text;
    input.dispatchEvent(new Event("input"));
  };
  const ranking = document.querySelector("#ranking table");
  const [faults, patches] = ["fault-list", "patch-list"].map((id) => document.getElementById(id));
  const popup = document.querySelector("dialog");

  const checks = {
    "the first screen has the answer and the ranking": () =>
      document.getElementById("headline").textContent.includes("best_first ranks first") &&
      ranking.getBoundingClientRect().bottom < innerHeight,
    "no two elements share an id": () => new Set(all("[id]").map((it) => it.id)).size === all("[id]").length,
    "nothing is wider than the window": () => document.documentElement.scrollWidth <= innerWidth,
    "a column sorts by number, both ways and back": () => {
      const [before, button] = [column(ranking, 1).join(), all("th button", ranking)[3]];
      const rates = () => (button.click(), column(ranking, 3).map(parseFloat));
      return isSorted(rates()) && isSorted(rates().reverse()) && rates() && column(ranking, 1).join() === before;
    },
    "a long table shows more when asked": () => {
      const first = column(faults, 0).length;
      faults.querySelector(".more").click();
      return first === 25 && column(faults, 0).length === 300;
    },
    "a filter keeps the rows that have all its words": () => {
      type(faults.querySelector("input"), "BOLTONS fault-00");
      const names = column(faults, 0);
      type(faults.querySelector("input"), "");
      return names.length === 9 && names.every((it) => it.startsWith("boltons/"));
    },
    "a choice keeps the rows that have that value": () => {
      const choice = patches.querySelector("select[aria-label=Held-out]");
      choice.value = "fail";
      choice.dispatchEvent(new Event("change"));
      const verdicts = new Set(column(patches, 3));
      choice.selectedIndex = 0;
      return [...verdicts].join() === "fail";
    },
    "a search hides the tables that lack it, and looks into diffs": () => {
      const input = document.getElementById("search-box");
      type(input, "limit + 4");
      const isNarrowed = !ranking.checkVisibility() && patches.checkVisibility() && column(patches, 0).length > 0;
      type(input, "");
      return isNarrowed && ranking.checkVisibility();
    },
    "a cell opens its trials, and a trial its patch": () => {
      all("td button", faults).find((it) => it.textContent === "5/5").click();
      const buttons = all("td button", popup);
      buttons.at(-1).click();
      const isShown = popup.open && popup.querySelector(".added").textContent.includes("if count <= limit");
      return isShown && buttons.length === 5 && buttons.at(-1).closest("tr").ariaCurrent === "true";
    },
    "markup in a name or a diff is shown as text": () =>
      popup.textContent.includes("<img src=x") && ranking.textContent.includes("<img src=x") && all("img").length === 0,
    "the dialog closes": () => (popup.querySelector("form button").click(), !popup.open),
    "a patch opens from its table": () => (patches.querySelector("td button").click(), popup.open && /seed \d/.test(popup.textContent)),
    "the page loads nothing": () => performance.getEntriesByType("resource").length + all("[src], [href^=http]").length === 0,
  };

  const passes = (check) => {
    try {
      return check();
    } catch {
      return false;
    }
  };
  const failed = Object.keys(checks).filter((name) => !passes(checks[name]));
  document.body.dataset.verdict = failed.length ? `failed: ${failed.join("; ")}` : `passed ${Object.keys(checks).length} checks`;
}
