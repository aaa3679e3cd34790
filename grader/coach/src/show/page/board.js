/** Draws on the board. Which squares are threatened, and by whom, comes from the trace. */
class BoardView {
  /** @param {Element} svg @param {number} size */
  constructor(svg, size) {
    this.svg = svg;
    this.size = size;
    this.pieces = BoardView.add(svg, "g", {});
  }

  /** @param {Element} parent @param {string} name @param {Record<string, string | number>} attributes */
  static add(parent, name, attributes) {
    const child = document.createElementNS(parent.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) child.setAttribute(key, `${value}`);
    return parent.appendChild(child);
  }

  /** @param {{x: number, y: number}} corner @returns {string} */
  static outline({ x, y }) {
    return `M${x} ${y}h1v1h-1z`;
  }

  /** @param {number} square @returns {{x: number, y: number}} */
  corner(square) {
    return { x: square % this.size, y: Math.floor(square / this.size) };
  }

  /** @param {Scene} scene @param {string} cells */
  draw(scene, cells) {
    const { add, outline } = BoardView;
    /** @param {string} letters */
    const marked = (letters) => [...cells].flatMap((cell, square) => (letters.includes(cell) ? [square] : []));
    const threats = marked("x").map((square) => this.corner(square));
    const crosses = threats.map(({ x, y }) => `M${x + 0.42} ${y + 0.42}l.16 .16m0-.16l-.16 .16`);
    this.pieces.replaceChildren();
    add(this.pieces, "path", { class: "threats", d: threats.map(outline).join("") });
    add(this.pieces, "path", { class: "crosses", d: crosses.join("") });
    if (scene.focus >= 0) this.mark(scene);
    const queens = marked("QG").map((square) => {
      const clashes = scene.attacker >= 0 && [scene.attacker, scene.focus].includes(square);
      const role = clashes ? "attacker" : cells[square] === "G" ? "" : "placed";
      const { x, y } = this.corner(square);
      add(this.pieces, "use", { href: "#queen", class: `queen ${role}`, x, y });
      return `(${y}, ${x})`;
    });
    this.svg.classList.toggle("solved", scene.kind === "solution");
    this.svg.setAttribute("aria-label", queens.length ? `Queens on ${queens.join(", ")}` : "An empty board");
  }

  /** Marks the square being tried, and the line from the queen that attacks it. @param {Scene} scene */
  mark(scene) {
    const { add } = BoardView;
    const { x, y } = this.corner(scene.focus);
    const mark = add(this.pieces, "g", { class: `mark ${scene.attacker >= 0 ? "attacked" : scene.kind}` });
    add(mark, "rect", { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.08 });
    add(mark, "use", { href: "#queen", class: "queen", x, y });
    if (scene.attacker >= 0) {
      const from = this.corner(scene.attacker);
      const [shortX, shortY] = [Math.sign(x - from.x) * 0.46, Math.sign(y - from.y) * 0.46];
      add(mark, "line", { x1: from.x + 0.5, y1: from.y + 0.5, x2: x + 0.5 - shortX, y2: y + 0.5 - shortY });
    }
  }
}

