// A view's widgets as elements. Words are only ever set as text, never as markup.

import { show } from "./pictures.js";

// The least room that a page is laid out in, in design pixels. A smaller screen scrolls.
const UPRIGHT = [460, 740];
const WIDE = [800, 460];
const SMALLEST_SCALE = 0.72;
const LARGER = 1.12; // words are tried this much larger than on the table's screen
const LARGE_TYPE = 1.4; // how much taller the page and its words then are
const USUAL_FONT_PX = 16;
const SMALLEST_TYPE = 12;
const LIP = 3;

const page = document.getElementById("page");
let designPx = 1;
let zoom = 1;

const px = (size) => `calc(${size} * var(--px))`;
const tall = (size) => px(size * zoom);

export function isUpright() {
  return innerHeight >= innerWidth;
}

// Draw a tree. Elements are used again where they can be, so that focus and pictures stay.
// Large type, chosen here or in the browser's settings, makes the page taller and never wider.
export function draw(root, largeType) {
  const ownType = parseFloat(getComputedStyle(document.documentElement).fontSize) / USUAL_FONT_PX;
  zoom = largeType ? LARGE_TYPE : Math.min(Math.max(ownType, 1), LARGE_TYPE);
  const [width, height] = isUpright() ? UPRIGHT : WIDE;
  const across = document.documentElement.clientWidth;
  designPx = Math.min(across / width, Math.max(SMALLEST_SCALE, innerHeight / height));
  document.documentElement.style.setProperty("--px", `${designPx}px`);
  page.style.height = `${Math.max(innerHeight, height * designPx * zoom)}px`;
  fill(page, [root], false);
  hug();
  fitWords();
  showPictures();
}

function tagOf(node) {
  if (node.kind === "entry") return "input";
  const isKey = node.kind === "key" && (node.target || node.opacity < 1); // or else it only shows
  return isKey || node.kind === "photo" ? "button" : "div";
}

function fill(parent, nodes, vertical) {
  nodes.forEach((node, at) => {
    let element = parent.children[at];
    if (element?.localName !== tagOf(node) || element.node.kind !== node.kind) {
      const made = document.createElement(tagOf(node));
      if (element) element.replaceWith(made);
      else parent.append(made);
      element = made;
    }
    element.node = node;
    element.className = "part";
    place(element, node, vertical);
    (node.children ? box : KINDS[node.kind])?.(element, node);
  });
  while (parent.children.length > nodes.length) parent.lastChild.remove();
}

function attribute(element, name, value) {
  if (value === undefined || value === false) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

function place(element, node, vertical) {
  const width = node.w === undefined ? undefined : px(node.w);
  const height = node.h === undefined ? undefined : tall(node.h);
  const [along, across] = vertical ? [height, width] : [width, height];
  element.style.cssText = "";
  Object.assign(element.style, {
    // A share shrinks from a great length, as one that grew from none would keep its padding too.
    flex: along === undefined ? `${node.grow * 1e3} 1 ${node.grow * 1e4}px` : `0 0 ${along}`,
    alignSelf: across === undefined ? "stretch" : "center",
    [vertical ? "width" : "height"]: across ?? "",
    [vertical ? "maxWidth" : "maxHeight"]: "100%",
    opacity: node.opacity,
  });
  if (vertical && node.most_h !== undefined) element.style.maxHeight = tall(node.most_h);
  attribute(element, "data-name", node.name);
  attribute(element, "aria-label", node.label);
}

function box(element, node) {
  const [sides, ends] = Array.isArray(node.pad) ? node.pad : [node.pad, node.pad];
  const colors = node.colors;
  let shadow = node.rim ? `inset 0 0 0 ${px(3)} ${node.rim}` : "";
  if (colors) shadow = `inset 0 ${px(-LIP)} ${colors.lip}`;
  Object.assign(element.style, {
    flexDirection: node.vertical ? "column" : "row",
    gap: px(node.gap),
    padding: `${px(ends)} ${px(sides)} ${px(ends + (colors ? LIP : 0))}`,
    background: colors?.face ?? node.fill ?? node.rim ?? "",
    boxShadow: shadow,
  });
  if (element.localName === "button") {
    element.disabled = node.kind === "key" && !node.target;
    attribute(element, "aria-pressed", node.kind === "key" && node.chosen);
  } else {
    attribute(element, "role", node.label !== undefined && "group");
  }
  fill(element, node.children, node.vertical);
}

function words(element, text, node) {
  const span = element.firstChild ?? element.appendChild(document.createElement("span"));
  if (span.textContent !== text) span.textContent = text;
  element.classList.add("words", node.font ?? "title");
  Object.assign(element.style, { color: node.color, textAlign: node.align ?? "center" });
  const isTitle = ["headline", "page-title"].includes(node.name);
  attribute(element, "role", isTitle && "heading");
  attribute(element, "aria-level", isTitle && 1);
}

function entry(element, node) {
  if (document.activeElement !== element) element.value = node.text;
  element.classList.add(node.font);
  Object.assign(element.style, { color: node.color, fontSize: tall(node.size) });
}

function picture(element, node) {
  let frame = element.firstChild;
  if (!frame) {
    frame = element.appendChild(document.createElement("div"));
    frame.className = "frame";
    frame.appendChild(document.createElement("img")).alt = "";
  }
  element.classList.add("picture");
  attribute(element, "role", node.label !== undefined && "img");
  while (frame.children.length > 1) frame.lastChild.remove();
  frame.append(...(node.marks ?? []).map(mark));
}

function mark({ box: shares, color, weight, label }) {
  const outline = document.createElement("div");
  const [left, top, width, height] = shares.map((share) => `${100 * share}%`);
  outline.className = "mark";
  Object.assign(outline.style, { left, top, width, height, color, borderWidth: px(weight) });
  const tag = outline.appendChild(document.createElement("span"));
  tag.textContent = label;
  tag.style.background = color;
  return outline;
}

const KINDS = {
  text: (element, node) => words(element, node.text, node),
  coins: (element, node) => words(element, String(node.value), node),
  entry,
  art: picture,
  picture,
};

// A picture that hugs takes no more of a column than its shape needs.
function hug() {
  const hugging = [...page.querySelectorAll(".picture")].filter((one) => one.node.hugs);
  const widths = hugging.map((element) => element.clientWidth);
  hugging.forEach((element, at) => {
    const shape = element.node.shape;
    if (shape) element.style.maxHeight = `${(widths[at] * shape[1]) / shape[0]}px`;
  });
}

// Words shrink until they fit. All are measured together, so the page is laid out only a few times.
function fitWords() {
  let tight = [...page.querySelectorAll(".words")];
  for (let share = LARGER * zoom; tight.length; share *= 0.92) {
    for (const element of tight) {
      const size = element.node.size * share;
      element.style.fontSize = px(Math.max(size, SMALLEST_TYPE));
      element.classList.toggle("broken", size <= SMALLEST_TYPE);
    }
    tight = tight.filter((element) => {
      const span = element.firstChild;
      const over =
        span.scrollWidth > element.clientWidth + 1 || span.offsetHeight > element.clientHeight + 1;
      return over && !element.classList.contains("broken");
    });
  }
}

function showPictures() {
  const elements = [...page.querySelectorAll(".picture")];
  const rooms = elements.map((element) => [element.clientWidth, element.clientHeight]);
  elements.forEach(({ node, firstChild: frame }, at) => {
    let [width, height] = rooms[at];
    if (node.shape) {
      const scale = Math.min(width / node.shape[0], height / node.shape[1]);
      [width, height] = node.shape.map((side) => side * scale);
    }
    Object.assign(frame.style, { width: `${width}px`, height: `${height}px` });
    if (Math.min(width, height) > 4) show(frame.firstChild, node, width, height, designPx);
  });
}
