// Builds an element for each mark of a scene. Text is never parsed as markup.

const SLANT = 0.2, SOLID_INK = 90, MARGIN = 8;
const scratch = new OffscreenCanvas(MARGIN, 48).getContext("2d", { willReadFrequently: true }), overhangs = new Map();

function at(made, [x, y, w, h], style = "") {
  made.style.cssText = `left:${x}px;top:${y}px;width:${w}px;height:${h}px;${style}`;
  return made;
}

function block(rect, style) {
  return at(document.createElement("div"), rect, style);
}

// The part of a shape that shows, as an element that clips the whole shape.
function clipped(part, whole) {
  const frame = block(part, "overflow:clip");
  frame.append(whole);
  return frame;
}

function drawing(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.append(...children);
  return made;
}

// How far a character's ink reaches to the left of its origin, as a j's does. The host's cell for
// the character starts there, as `scripts/build_kit_atlas.py` has it.
function overhang(font, character) {
  const key = character + font;
  if (!overhangs.has(key)) {
    scratch.reset();
    scratch.font = font;
    scratch.fillText(character, MARGIN, 32);
    const { data } = scratch.getImageData(0, 0, MARGIN, 48);
    let reach = 0;
    for (let n = 0; 4 * n < data.length; n++) if (data[4 * n + 3] > SOLID_INK) reach = Math.max(reach, MARGIN - (n % MARGIN));
    overhangs.set(key, reach);
  }
  return overhangs.get(key);
}

// The text is an SVG text, because that can put each character where the host has measured it.
// A character that the kit's fonts lack is an empty box, so that no system font affects a frame.
function words(part, x, y, text, advances, lacking, [file, size, height, baseline, isItalic], color) {
  const font = `${size}px kit-${file},kit-open`, characters = [...text], isLacking = new Set(lacking);
  let edge = x;
  const starts = advances.map((advance) => (edge += advance) - advance);
  const origins = characters.map((character, n) => starts[n] + (isLacking.has(n) ? 0 : overhang(font, character)));
  const line = drawing("text", { x: origins.join(" "), y: y + baseline }, text);
  const svg = at(drawing("svg", {}, line), part, `font:${font};color:${css(color)}`);
  if (lacking.length) {
    const cell = (character, n) => drawing("tspan", isLacking.has(n) ? { fill: "none" } : {}, character);
    const box = (n) => `M${starts[n] + 1.5} ${y + 4.5}h${advances[n] - 3}v${height - 9}h${3 - advances[n]}z`;
    line.replaceChildren(...characters.map(cell));
    svg.append(drawing("path", { d: lacking.map(box).join("") }));
  }
  const slant = `matrix(1 0 ${-SLANT} 1 ${SLANT * (y + (height >> 1) + 0.5)} 0)`;
  if (isItalic) for (const each of svg.children) each.setAttribute("transform", slant);
  return svg;
}

// Each builder takes the rectangle that shows, and the shape's own corner from that rectangle's.
const SHAPES = {
  words,
  box(part, x, y, w, h, fill, border, radius) {
    let style = fill === null ? "" : `background:${css(fill)};`;
    if (border === null && !radius) return block(part, style);
    // A border would make a box of one pixel grow to two.
    if (border !== null) style += Math.min(w, h) > 1 ? `border:1px solid ${css(border)};` : `background:${css(border)};`;
    style += `border-radius:${radius}px`;
    return w === part[2] && h === part[3] ? block(part, style) : clipped(part, block([x, y, w, h], style));
  },
  glyph(part, x, y, character, size, color) {
    const icon = drawing("svg", { class: "icon", "aria-hidden": true }, drawing("text", { x, y: y + size }, character));
    return at(icon, part, `font:${size}px kit-icons;color:${css(color)}`);
  },
  tint: (part, x, y, color, opacity) => block(part, `background:${css(color)}${opacity.toString(16).padStart(2, "0")}`),
  polygon(part, x, y, d, color) {
    const filled = drawing("path", { d, transform: `translate(${x} ${y})` });
    return at(drawing("svg", { class: "shape", "aria-hidden": true }, filled), part, `color:${css(color)}`);
  },
  image(part, x, y, png) {
    const picture = Object.assign(new Image(), { src: `data:image/png;base64,${png}`, alt: "", decoding: "sync" });
    picture.style.cssText = `left:${x}px;top:${y}px`;
    return clipped(part, picture);
  },
};

function drawMarks(parent, marks) {
  parent.replaceChildren();
  for (const [part, x, y, kind, ...fields] of marks) parent.append(SHAPES[kind](part, x, y, ...fields));
}
