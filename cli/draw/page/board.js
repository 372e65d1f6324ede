// Shows one state: pieces that glide over a backdrop, or else the state's text.

// In the order of the enumerations in picture.hpp.
const grounds = ["nothing", "floor", "wall", "water", "grass", "target"];
const colours = ["red", "orange", "yellow", "green", "blue", "purple", "brown", "white", "grey"];
const disc = 1;

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function themeColour(name) {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

/** The colour of each letter that a cell can be: the grounds from "A", then the heat from "a". */
function cellColours(isMap) {
  const palette = [];
  const themed = { target: "floor", wall: isMap ? "map-wall" : "wall" };
  grounds.forEach((ground, i) => {
    palette[65 + i] =
      ground === "nothing" ? [0, 0, 0, 0] : [...themeColour(themed[ground] ?? ground), 255];
  });
  const stops = ["near", "middle", "far"].map(themeColour);
  for (let level = 0; level < 26; ++level) {
    const half = Math.floor(level / 13);
    const share = level / 12.5 - half;
    palette[97 + level] = [
      ...stops[half].map((low, i) => low + (stops[half + 1][i] - low) * share),
      255,
    ];
  }
  return palette;
}

/**
 * One pixel a cell, so that a maze of millions costs no more elements than one of ten. Where the
 * screen has fewer pixels than that, cells are averaged, or their walls would shimmer.
 */
function groundCanvas({ rows, cols, cells }, isMap) {
  const side = Math.max(rows, cols);
  const shrink = side > 600 ? 2 * Math.ceil(side / 1100) : 1;
  const [width, height] = [Math.ceil(cols / shrink), Math.ceil(rows / shrink)];
  const canvas = html("canvas", { width, height });
  const paint = () => {
    const palette = cellColours(isMap);
    const sums = new Float32Array(4 * width * height);
    for (let i = 0; i < cells.length; ++i) {
      const at = 4 * (Math.floor(i / cols / shrink) * width + Math.floor((i % cols) / shrink));
      const colour = palette[cells.charCodeAt(i)];
      for (let part = 0; part < 4; ++part) sums[at + part] += colour[part] / (shrink * shrink);
    }
    canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(sums), width), 0, 0);
  };
  paint();
  darkScheme.addEventListener("change", paint);
  return canvas;
}

function groundDetails({ rows, cols, cells }) {
  const marks = { grid: "", waves: "", targets: "" };
  const roomy = Math.max(rows, cols) <= 64;
  for (let i = 0; i < cells.length; ++i) {
    const ground = grounds[cells.charCodeAt(i) - 65];
    if (!roomy && ground !== "target") continue;
    const x = i % cols;
    const y = Math.floor(i / cols);
    if (ground === "target")
      marks.targets += `M${x + 0.28} ${y + 0.5}a.22 .22 0 0 0 .44 0a.22 .22 0 0 0 -.44 0`;
    if (ground === "water" && (x + y) % 2 === 0)
      marks.waves += `M${x + 0.2} ${y + 0.5}q.15 -.14 .3 0t.3 0`;
    if (ground === "floor" || ground === "target") marks.grid += `M${x} ${y}h1v1h-1z`;
  }
  return Object.entries(marks).map(([name, d]) => svg("path", { class: name, d }));
}

/** A rectangle about the origin, with round corners at its top and at its foot. */
function outline(width, height, top, foot) {
  const corner = (size, dx, dy) => `a${size} ${size} 0 0 1 ${dx * size} ${dy * size}`;
  const [x, y] = [width / 2, height / 2];
  return (
    `M${x - top} ${-y}${corner(top, 1, 1)}V${y - foot}${corner(foot, -1, 1)}` +
    `H${foot - x}${corner(foot, -1, -1)}V${top - y}${corner(top, 1, -1)}z`
  );
}

class Board {
  #backdrop;
  #text;
  #pieces;
  #trail;
  #points;
  #isMap;

  /** `places` are the cells of a path, to be drawn as a trail. */
  constructor(box, backdrop, places = []) {
    if (!backdrop) {
      box.append((this.#text = html("pre")));
      return;
    }
    const { rows, cols } = backdrop;
    this.#backdrop = backdrop;
    const side = Math.max(rows, cols);
    this.#isMap = /[a-z]/.test(backdrop.cells);
    this.#points = places.map(([row, col]) => `${col + 0.5},${row + 0.5}`);
    const stroke = {
      "stroke-width": Math.max(places.length > 0 && side > 12 ? 0.3 : 0.16, side / 300),
    };
    const ahead = svg("polyline", {
      class: "trail ahead",
      points: this.#points.join(" "),
      ...stroke,
    });
    this.#trail = svg("polyline", { class: "trail", ...stroke });
    this.#pieces = svg("g");
    const frame = { viewBox: `0 0 ${cols} ${rows}`, role: "img", "aria-label": "The board" };
    const scene = html(
      "div",
      {
        class: `scene${this.#isMap ? " map" : ""}${side > 30 ? " fine" : ""}${side > 300 ? " finer" : ""}`,
      },
      groundCanvas(backdrop, this.#isMap),
      svg("svg", frame, ...groundDetails(backdrop), ahead, this.#trail, this.#pieces),
    );
    scene.style.aspectRatio = `${cols} / ${rows}`;
    scene.style.width = `min(100%, var(--cell) * ${cols}, var(--tallest) * ${cols / rows})`;
    box.append(scene);
  }

  /** `steps` is how many of the trail's places lie behind. */
  show(state, steps = 0) {
    if (this.#text) {
      this.#text.textContent = state.text;
      return;
    }
    this.#trail.setAttribute("points", this.#points.slice(0, steps + 1).join(" "));
    // On a large map a piece of one cell would vanish.
    const cellPixels = () => this.#pieces.ownerSVGElement.clientWidth / this.#backdrop.cols;
    const zoom = this.#isMap ? Math.max(1, 15 / cellPixels()) : 1;
    const drawn = this.#pieces.children;
    while (drawn.length > state.pieces.length) this.#pieces.lastChild.remove();
    while (drawn.length < state.pieces.length)
      this.#pieces.append(svg("g", { class: "piece" }, svg("path"), svg("text")));
    // A piece that has not moved keeps its element, even if its like has passed it in the list.
    const showing = new Map(Array.from(drawn, (element) => [element.dataset.piece, element]));
    const kept = state.pieces.map(String).map((piece) => {
      const element = showing.get(piece);
      showing.delete(piece);
      return element;
    });
    const taken = new Set(kept);
    const spare = Array.from(drawn).filter((element) => !taken.has(element));
    state.pieces.forEach((piece, i) => {
      const element = kept[i] ?? spare.shift();
      element.dataset.piece = piece;
      this.#place(element, piece, zoom);
    });
  }

  #place(element, [row, col, height, width, shape, colour, label], zoom) {
    const gap = shape === disc ? 0.16 : 0.1;
    const [w, h] = [width - gap, height - gap];
    const [body, text] = element.children;
    const corner = shape === disc ? Math.min(w, h) / 2 : 0.14;
    const { cells, cols } = this.#backdrop;
    const isBoat =
      shape !== disc &&
      width > height &&
      grounds[cells.charCodeAt(row * cols + col) - 65] === "water";
    element.style.transform = `translate(${col + width / 2}px, ${row + height / 2}px) scale(${zoom})`;
    body.setAttribute(
      "d",
      isBoat ? outline(w, 0.7 * h, 0.05, 0.6 * h) : outline(w, h, corner, corner),
    );
    body.style.fill = `var(--${colours[colour]})`;
    // Browsers lay out tiny fonts badly, so the label is set large and scaled down.
    const size = Math.min(
      0.46 + 0.1 * (Math.min(height, width) - 1),
      (1.35 * w) / Math.max(label.length, 1),
    );
    const ink = ["white", "yellow", "orange"].includes(colours[colour]) ? "#2a2d35" : "#ffffff";
    fill(text, { "font-size": 100, transform: `scale(${size / 100})`, fill: ink }, []);
    text.textContent = label;
  }
}

/** Each state lists only the pieces that differ from the state before; this fills in the rest. */
function unfoldPieces(states) {
  let pieces = [];
  for (const state of states) {
    pieces = pieces.slice(0, state.pieces);
    for (const [index, ...piece] of state.changes ?? []) pieces[index] = piece;
    state.pieces = pieces;
  }
}
