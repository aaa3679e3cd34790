// What the book's pages do, as mdBook builds them and as `cargo queens lesson` does.

/**
 * Shows a linked replay in the page. The Markdown has only the link, so it reads well anywhere.
 * @param {HTMLAnchorElement} link
 * @returns {void}
 */
function embedReplay(link) {
  const frame = Object.assign(document.createElement("iframe"), { src: link.href, title: link.textContent });
  const sendTheme = () => {
    const [red] = getComputedStyle(document.body).color.match(/\d+/g) ?? [];
    frame.contentWindow?.postMessage(Number(red) > 127 ? "dark" : "light", "*");
  };
  frame.addEventListener("load", sendTheme);
  new MutationObserver(sendTheme).observe(document.documentElement, { attributeFilter: ["class"] });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => setTimeout(sendTheme, 100));
  addEventListener("message", (event) => {
    if (event.source === frame.contentWindow) frame.style.height = `${Number(event.data) + 1}px`;
  });
  link.parentElement?.before(frame);
}

/**
 * Keeps each square, such as (1, 2), on one line.
 * @param {Element} element
 * @returns {void}
 */
function keepSquaresWhole(element) {
  for (const node of [...element.childNodes]) {
    if (node instanceof Element && !node.matches("pre")) keepSquaresWhole(node);
    const parts = node instanceof Text ? node.data.split(/(\(\w+,\s\w+\))/) : [];
    if (parts.length < 2) continue;
    /** @type {(text: string) => HTMLElement} */
    const whole = (text) => Object.assign(document.createElement("span"), { className: "square", textContent: text });
    node.replaceWith(...parts.map((text, index) => (index % 2 ? whole(text) : text)));
  }
}

/** @typedef {{doc: {title: string, breadcrumbs: string}}} Hit */

/**
 * Leaves out the sections with hidden answers, and puts the lessons first.
 * @param {Hit[]} hits
 * @returns {Hit[]}
 */
function ranked(hits) {
  /** @type {(hit: Hit) => number} */
  const rank = (hit) => (/^Step \d/.test(hit.doc.breadcrumbs) ? 0 : 1);
  const open = hits.filter((hit) => !["Predict", "Quiz"].includes(hit.doc.title));
  return open.sort((one, other) => rank(one) - rank(other));
}

/**
 * Runs the search that is on show again. mdBook skips a repeat, so other words go first.
 * @returns {void}
 */
function searchAgain() {
  const bar = document.querySelector("#mdbook-searchbar");
  if (!(bar instanceof HTMLInputElement) || !bar.value) return;
  for (const words of [`${bar.value} ${bar.value}`, bar.value]) {
    bar.value = words;
    bar.dispatchEvent(new KeyboardEvent("keyup"));
  }
}

/** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll('main a[href*="replays/"]')).forEach(embedReplay);
document.querySelectorAll("main").forEach(keepSquaresWhole);

/** @type {{search: (...query: unknown[]) => Hit[]} | undefined} mdBook has no setting for either. */
const indexPrototype = Reflect.get(window, "elasticlunr")?.Index.prototype;
if (indexPrototype) {
  const search = indexPrototype.search;
  indexPrototype.search = function (...query) {
    return ranked(search.apply(this, query));
  };
  // A search in the page's address may have run before this script loaded.
  searchAgain();
}
