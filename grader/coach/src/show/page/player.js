/**
 * A number names a row of a table, or a square counted row by row. -1 is none.
 * @typedef {object} Trace
 * @property {{title: string, size: number, sources: {name: string, lines: string[]}[]}} setting
 * @property {string[]} texts
 * @property {[parent: number, cells: string][]} boards
 * @property {[caller: number, call: number, progress: number][]} frames
 * @property {number[][]} scenes
 */

/** @param {number[]} row */
function readScene([kind, board, frame, caption, focus, attacker, source, line, tries, backtracks, solutions, fault]) {
  const kinds = ["other", "refused", "approved", "placed", "backtrack", "solution"];
  return { kind: kinds[kind], board, frame, caption, focus, attacker, source, line, tries, backtracks, solutions, fault };
}
/** @typedef {ReturnType<typeof readScene>} Scene */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Trace} */
const trace = JSON.parse(part("trace").textContent ?? "");
const scenes = trace.scenes.map(readScene);
const last = scenes.length - 1;
const firstFault = scenes.findIndex((scene) => scene.fault >= 0);
const scrubber = /** @type {HTMLInputElement} */ (part("scrubber"));
const speed = /** @type {HTMLSelectElement} */ (part("speed"));
const board = new BoardView(part("board"), trace.setting.size);
const tree = new TreeView(/** @type {HTMLCanvasElement} */ (part("tree")), trace, scenes);

let now = 0;
let shownSource = -1;
/** The pending animation frame while playing, and else 0. */
let playing = 0;

/** @param {string} name @param {string} text @returns {HTMLElement} */
function element(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

/** Highlights one item, and scrolls its list, but never the page. @param {HTMLElement} list @param {number} index */
function highlight(list, index) {
  list.querySelector(".current")?.classList.remove("current");
  const item = list.children[index];
  if (!(item instanceof HTMLElement)) return;
  item.classList.add("current");
  const top = item.offsetTop - list.scrollTop;
  if (top < 0 || top + item.offsetHeight > list.clientHeight) list.scrollTop = item.offsetTop - Math.max(0, list.clientHeight - item.offsetHeight) / 2;
}

/** @param {Scene} scene */
function drawStack(scene) {
  const items = [];
  for (let frame = scene.frame; frame >= 0; frame = trace.frames[frame][0]) {
    const [, call, progress] = trace.frames[frame];
    const item = element("li", trace.texts[call]);
    item.append(element("span", trace.texts[progress]));
    items.push(item);
  }
  part("stack").replaceChildren(...items.reverse());
  highlight(part("stack"), items.length - 1);
}

/** @param {Scene} scene */
function drawSource(scene) {
  if (shownSource !== scene.source) {
    const { name, lines } = trace.setting.sources[scene.source];
    part("source-name").textContent = name;
    part("source").replaceChildren(...lines.map((line) => element("li", line)));
    shownSource = scene.source;
  }
  highlight(part("source"), scene.line);
}

/** @param {number} index */
function show(index) {
  now = Math.max(0, Math.min(last, index));
  const scene = scenes[now];
  document.body.className = scene.fault >= 0 ? "faulty" : scene.kind;
  part("caption").textContent = trace.texts[scene.caption];
  part("fault").textContent = trace.texts[scene.fault] ?? "";
  for (const counter of /** @type {const} */ (["tries", "backtracks", "solutions"])) {
    part(counter).textContent = `${scene[counter]}`;
  }
  part("move").textContent = `move ${now} of ${last}`;
  scrubber.value = `${now}`;
  part("back").ariaDisabled = `${now === 0}`;
  for (const id of ["step", "next-backtrack", "next-solution"]) part(id).ariaDisabled = `${now === last}`;
  board.draw(scene, trace.boards[scene.board][1]);
  const showsOurs = now === last && part("ours-pane").childElementCount > 0;
  [part("ours-pane").hidden, part("stack-pane").hidden] = [!showsOurs, showsOurs];
  drawStack(scene);
  drawSource(scene);
  tree.draw(now);
}

/** The next solution, mistake or scene of this kind, up to `limit`. @param {string} kind @param {number} limit */
function nextStop(kind, limit = last) {
  let index = now + 1;
  while (index < limit && index !== firstFault && ![kind, "solution"].includes(scenes[index].kind)) index++;
  return Math.min(index, last);
}

/** @param {number} frame The pending animation frame, or 0 to pause. */
function setPlaying(frame) {
  cancelAnimationFrame(playing);
  playing = frame;
  part("play").textContent = playing ? "Pause" : "Play";
  // A screen reader cannot keep up with a running search.
  part("story").ariaLive = playing ? "off" : "polite";
}

/** @param {number} index */
function goTo(index) {
  setPlaying(0);
  show(index);
}

function togglePlay() {
  if (playing) return setPlaying(0);
  if (now === last) show(0);
  let [owed, before] = [1, performance.now()];
  /** @param {number} time */
  const tick = (time) => {
    // Time spent in a hidden tab is not made up.
    owed += (Math.max(0, Math.min(time - before, 100)) / 1000) * Number(speed.value);
    before = time;
    setPlaying(requestAnimationFrame(tick));
    if (owed < 1) return;
    show(nextStop("solution", Math.min(last, now + Math.floor(owed))));
    owed %= 1;
    if (now === last || now === firstFault || scenes[now].kind === "solution") setPlaying(0);
  };
  setPlaying(requestAnimationFrame(tick));
}

/** On a phone, its line lies below the controls. */
function goToFault() {
  if (firstFault < 0) return;
  goTo(firstFault);
  part("source-pane").scrollIntoView({ block: "nearest" });
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.classList.toggle("dark", isDark);
  tree.draw(now);
}

/** @param {number} change */
function changeSpeed(change) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + change));
}

/** What each button and its keys do. @type {[button: string, keys: string[], act: () => void][]} */
const controls = [
  ["play", [" "], togglePlay],
  ["back", ["arrowleft"], () => goTo(now - 1)],
  ["step", ["arrowright"], () => goTo(now + 1)],
  ["next-backtrack", ["b"], () => goTo(nextStop("backtrack"))],
  ["next-solution", ["s", "1"], () => goTo(nextStop("solution"))],
  ["first-fault", ["f"], goToFault],
  ["", ["r", "home"], () => goTo(0)],
  ["", ["e", "end", "0"], () => goTo(last)],
  ["", ["+", "="], () => changeSpeed(1)],
  ["", ["-"], () => changeSpeed(-1)],
];
for (const [button, , act] of controls) if (button) part(button).addEventListener("click", act);
// A button that was clicked would take Space for itself. One that was reached by Tab keeps it.
addEventListener("click", (event) => event.detail > 0 && event.target instanceof HTMLButtonElement && event.target.blur());
addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (event.ctrlKey || event.metaKey || event.altKey || pressesButton) return;
  const control = controls.find(([, keys]) => keys.includes(event.key.toLowerCase()));
  if (!control) return;
  event.preventDefault();
  control[2]();
});

/** An address that ends in `#move=12` opens at that move. */
function followAddress() {
  goTo(Number(/^#move=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

document.title = part("title").textContent = trace.setting.title;
scrubber.max = `${last}`;
part("move").style.minWidth = `${8 + 2 * scrubber.max.length}ch`;
part("first-fault").hidden = part("fault-key").hidden = firstFault < 0;
scrubber.addEventListener("input", () => goTo(Number(scrubber.value)));
addEventListener("hashchange", followAddress);
new ResizeObserver(() => tree.draw(now)).observe(part("tree"));
const darkScreen = matchMedia("(prefers-color-scheme: dark)");
darkScreen.addEventListener("change", () => setTheme(darkScreen.matches));
setTheme(darkScreen.matches);
if (parent !== window) {
  // In a lesson: the page around it says which theme it has, and is told the height that is needed.
  document.documentElement.classList.add("framed");
  addEventListener("message", (event) => event.source === parent && setTheme(event.data === "dark"));
  new ResizeObserver(() => parent.postMessage(document.body.offsetHeight, "*")).observe(document.body);
}
followAddress();
