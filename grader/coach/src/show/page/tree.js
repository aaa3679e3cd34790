/**
 * A board that the search reached, or a square that it refused.
 * @typedef {object} TreeNode
 * @property {TreeNode | undefined} parent
 * @property {number} depth
 * @property {number} born The first scene that shows it.
 * @property {number} solved The first scene with a solution at or below it.
 * @property {boolean} refused
 * @property {number} square
 * @property {number} leaves How many leaves it has in the current layout.
 * @property {number} left Its first leaf's place in the current layout.
 * @property {number} used How many of its leaves the layout has handed out.
 */

/** Draws the search tree as far as it has grown, spread over the whole width. */
class TreeView {
  /** @param {HTMLCanvasElement} canvas @param {Trace} trace @param {Scene[]} scenes */
  constructor(canvas, trace, scenes) {
    this.canvas = canvas;
    this.scenes = scenes;
    this.size = trace.setting.size;
    /** Every node, each after its parent. @type {TreeNode[]} */
    this.nodes = [];
    /** @type {TreeNode[]} */
    this.byBoard = [];
    scenes.forEach((scene, born) => {
      const parent = this.byBoard[trace.boards[scene.board][0]];
      const node = (this.byBoard[scene.board] ??= this.grow(parent, born, scene.focus, false));
      if (scene.kind === "refused") this.grow(node, born, scene.focus, true);
      if (scene.kind === "solution") {
        for (const above of TreeView.path(node)) above.solved = Math.min(above.solved, born);
      }
    });
    this.depth = this.nodes.reduce((deepest, node) => Math.max(deepest, node.depth), 1);
  }

  /** @param {TreeNode | undefined} parent @param {number} born @param {number} square @param {boolean} refused */
  grow(parent, born, square, refused) {
    const depth = parent ? parent.depth + 1 : 0;
    /** @type {TreeNode} */
    const node = { parent, depth, born, solved: Infinity, refused, square, leaves: 0, left: 0, used: 0 };
    this.nodes.push(node);
    return node;
  }

  /** A node and all above it. @param {TreeNode | undefined} node @returns {TreeNode[]} */
  static path(node) {
    const path = [];
    for (; node; node = node.parent) path.push(node);
    return path;
  }

  /** Gives each node a run of leaves inside its parent's. @param {TreeNode[]} nodes @returns {number} */
  static layOut(nodes) {
    for (const node of nodes) node.leaves = node.used = 0;
    for (const node of [...nodes].reverse()) {
      node.leaves ||= 1;
      if (node.parent) node.parent.leaves += node.leaves;
    }
    for (const node of nodes) {
      if (!node.parent) continue;
      node.left = node.parent.left + node.parent.used;
      node.parent.used += node.leaves;
    }
    return nodes[0].leaves;
  }

  /** @param {number} now The scene to draw. */
  draw(now) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const pen = this.canvas.getContext("2d");
    if (!pen || !width || !height) return;
    [this.canvas.width, this.canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(this.canvas);
    /** @param {string} name */
    const colour = (name) => style.getPropertyValue(`--${name}`);
    const unit = parseFloat(style.fontSize);

    // When the refusals no longer fit, only those of the calls still running are drawn.
    const live = new Set(TreeView.path(this.byBoard[this.scenes[now].board]));
    let nodes = this.nodes.filter((node) => node.born <= now);
    if (nodes.length > width || TreeView.layOut(nodes) > width / 7) {
      nodes = nodes.filter((node) => !node.refused || (node.parent && live.has(node.parent)));
    }
    const leaves = TreeView.layOut(nodes);
    const across = Math.min((width - 2 * unit) / leaves, 3 * unit);
    const down = (height - 1.8 * unit) / this.depth;
    const largest = Math.min(0.7 * unit, 0.45 * down);
    const radius = Math.min(largest, 0.48 * across);
    /** @param {TreeNode} node @returns {[number, number]} */
    const at = (node) => [width / 2 + (node.left + (node.leaves - leaves) / 2) * across, 0.9 * unit + node.depth * down];

    /** @param {TreeNode} node */
    const role = (node) => (node.refused ? "bad" : node.solved <= now ? "good" : "dead");
    // One path for each colour keeps thousands of nodes quick. All edges go under all nodes.
    const settled = nodes.filter((node) => !live.has(node));
    const layers = [
      ...["bad", "dead", "good"].map((name) => ({ name, isLive: false, members: settled.filter((node) => role(node) === name) })),
      { name: this.scenes[now].kind === "solution" ? "good" : "live", isLive: true, members: [...live] },
    ];
    for (const { name, isLive, members } of layers) {
      pen.beginPath();
      for (const node of members) {
        pen.moveTo(...at(node.parent ?? node));
        pen.lineTo(...at(node));
      }
      pen.globalAlpha = name === "bad" ? 0.25 : 1;
      pen.lineWidth = isLive ? 3 : across > 7 ? 1.5 : 1 / devicePixelRatio;
      pen.strokeStyle = colour(name);
      pen.stroke();
    }
    pen.globalAlpha = 1;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const { name, isLive, members } of layers) {
      const size = isLive ? largest : radius;
      // Thousands of dots too small to see would take most of a frame's time.
      if (size < 2 && name !== "bad") continue;
      pen.beginPath();
      for (const [x, y] of members.map(at)) {
        if (name === "bad") TreeView.cross(pen, x, y, Math.max(1.5, size * 0.42));
        else TreeView.disc(pen, x, y, size);
      }
      pen.lineWidth = 1.5;
      pen.strokeStyle = pen.fillStyle = colour(name);
      if (name === "bad") pen.stroke();
      else pen.fill();
      if (name === "bad" || size < 6.5) continue;
      pen.font = `bold ${size * 0.95}px ${style.fontFamily}`;
      pen.fillStyle = colour(name === "dead" ? "ink" : "card");
      for (const node of members.filter(({ square }) => square >= 0)) {
        pen.fillText(`${Math.floor(node.square / this.size)},${node.square % this.size}`, ...at(node), size * 1.8);
      }
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} radius */
  static disc(pen, x, y, radius) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} arm */
  static cross(pen, x, y, arm) {
    for (const slant of [-arm, arm]) {
      pen.moveTo(x - arm, y - slant);
      pen.lineTo(x + arm, y + slant);
    }
  }
}

