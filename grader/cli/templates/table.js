// Sorts, searches and filters the table of students.

const table = /** @type {HTMLTableElement} */ (document.querySelector("#class"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#search"));
const filter = /** @type {HTMLSelectElement} */ (document.querySelector("#filter"));
const rest = /** @type {HTMLButtonElement} */ (document.querySelector("#rest"));
const shown = /** @type {HTMLElement} */ (document.querySelector("#shown"));
const headers = [...table.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

/** @typedef {{search: string, filter: string, sorts: number[], isShort: boolean}} View */
/**
 * The columns that were sorted by, in turn.
 * @type {number[]}
 */
const sorts = [];

/**
 * Without capitals, accents and apostrophes, so that "zoe obrien" finds "Zoë O’Brien".
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
  return text.normalize("NFD").replace(/[\p{Diacritic}'‘’]/gu, "").toLowerCase();
}

const students = [...table.tBodies[0].rows].map((row) => {
  const cells = [...row.cells].map((cell) => cell.textContent ?? "");
  const filters = ["", ...(row.dataset.in ?? "").split(" ")];
  const remarks = row.querySelector(".remarks")?.textContent;
  return { row, cells, filters, words: folded(`${cells[0]} ${row.dataset.plain ?? ""} ${remarks}`) };
});

/** @returns {void} */
function update() {
  const words = folded(search.value).split(/[\s,]+/);
  const found = students.filter(
    (student) =>
      student.filters.includes(filter.value) && words.every((word) => student.words.includes(word)),
  );
  const body = document.createElement("tbody");
  found.forEach(({ row }) => body.append(row));
  table.tBodies[0].replaceWith(body);
  shown.textContent = `${found.length} of ${students.length}`;
  // The style sheet hides the end of a long table, which keeps laying it out quick.
  rest.hidden = !body.lastElementChild || getComputedStyle(body.lastElementChild).display !== "none";
  keepView();
}

/**
 * Kept with the page's entry in the history, which Back returns to.
 * @returns {void}
 */
function keepView() {
  /** @type {View} */
  const view = { search: search.value, filter: filter.value, sorts, isShort: table.classList.contains("short") };
  history.replaceState(view, "");
}

/**
 * A second sort by the same column turns it round. No score sorts below zero.
 * @param {HTMLTableCellElement} header
 * @returns {void}
 */
function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  headers.forEach((other) => other.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  /** @type {(text: string) => number} */
  const points = (text) => (Number.isNaN(Number(text)) ? -1 : Number(text));
  /** @type {(one: string, other: string) => number} */
  const compare = header.classList.contains("number")
    ? (one, other) => points(one) - points(other)
    : collator.compare;
  const column = header.cellIndex;
  students.sort((one, other) => sign * compare(one.cells[column], other.cells[column]));
  sorts.push(column);
}

/** @returns {void} */
function refresh() {
  table.classList.add("short");
  update();
}

for (const header of headers) {
  header.addEventListener("click", () => {
    sortBy(header);
    refresh();
  });
}
search.addEventListener("input", refresh);
filter.addEventListener("change", refresh);
rest.addEventListener("click", () => {
  const next = [...table.tBodies[0].rows].find((row) => !row.offsetParent);
  table.classList.remove("short");
  rest.hidden = true;
  keepView();
  next?.querySelector("a")?.focus();
});
for (const button of document.querySelectorAll("button[data-show]")) {
  button.addEventListener("click", () => {
    filter.value = button.getAttribute("data-show") ?? "";
    search.value = "";
    refresh();
    document.querySelector("#students")?.scrollIntoView();
    filter.focus({ preventScroll: true });
  });
}
// A link within the page begins a new entry.
addEventListener("hashchange", keepView);

const kept = /** @type {View | null} */ (history.state);
if (kept) {
  [search.value, filter.value] = [kept.search, kept.filter];
  if (filter.selectedIndex < 0) filter.value = "";
  kept.sorts.flatMap((column) => headers[column] ?? []).forEach(sortBy);
  table.classList.toggle("short", kept.isShort);
}
update();
