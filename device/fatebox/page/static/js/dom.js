// Views are functions that describe the page; `redraw` makes the document match. Elements are kept
// where they can be, so focus, scrolling and typing survive. Text is only ever set as text.

import "./old-browsers.js";

const PROPERTIES = new Set(["value", "checked"]);
const drawn = [];
let draw = () => {};
let due = false;

/** `h("button.big", {onclick}, "Go")`. A changed `key` makes a new element; `made` is told of it. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const first = children[0];
  const props = first?.constructor === Object && !first.tag ? children.shift() : {};
  const names = [...classes, props.class].filter(Boolean).join(" ");
  return { tag: tag || "div", props: { ...props, class: names || null }, children };
}

export function mount(view) {
  const root = document.body.appendChild(document.createElement("div"));
  root.className = "app";
  draw = () => {
    fill(root, [view()]);
    for (const job of drawn) job();
  };
  draw();
}

/** For what can be known only once the document matches, such as whether something fits. */
export function afterEachDraw(job) {
  drawn.push(job);
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

function fill(parent, children) {
  const wanted = children.flat(Infinity);
  for (const [place, child] of wanted.entries()) update(parent, parent.childNodes[place], child);
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(parent, node, wanted) {
  if (!wanted?.tag) {
    // What is left out keeps its place as empty text, so that its neighbours keep theirs.
    const text = wanted === 0 || (wanted && wanted !== true) ? String(wanted) : "";
    if (node?.nodeType !== Node.TEXT_NODE) put(parent, node, document.createTextNode(text));
    else if (node.data !== text) node.data = text;
    return;
  }
  const kept = node?.localName === wanted.tag && node.described.key === wanted.props.key;
  const element = kept ? node : put(parent, node, document.createElement(wanted.tag));
  fill(element, wanted.children);
  const before = element.described ?? {};
  element.described = wanted.props;
  for (const name in { ...before, ...wanted.props }) {
    set(element, name, wanted.props[name], before[name]);
  }
  if (!kept) wanted.props.made?.(element);
}

function put(parent, old, node) {
  if (old) old.replaceWith(node);
  else parent.append(node);
  return node;
}

function set(element, name, value, before) {
  if (name === "key" || name === "made") return;
  if (name.startsWith("on")) {
    element[name] = value ? (event) => handle(value, event) : null;
  } else if (name === "vars") {
    for (const key in value) element.style.setProperty(`--${key}`, value[key]);
  } else if (PROPERTIES.has(name) && element.localName !== "option") {
    const typing = element === document.activeElement && /^text(area)?$/.test(element.type);
    if (!typing && String(element[name]) !== String(value ?? "")) element[name] = value ?? "";
  } else if (value !== before) {
    if (value == null || (value === false && !name.startsWith("aria-")))
      element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

function handle(handler, event) {
  handler(event);
  redraw();
}

export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

export const quiet = (label, onclick, props) =>
  button(label, onclick, { class: "quiet", ...props });
export const primary = (label, onclick) => button(label, onclick, { class: "primary" });
export const round = (sign, meaning, onclick, props) =>
  button(sign, onclick, { class: "quiet round", "aria-label": meaning, ...props });

/** A button for each of `options`, which are pairs of a value and its label. Those `chosen` are lit. */
export function chips(options, chosen, pick) {
  const lit = (value) => ({ "aria-pressed": chosen.includes(value) });
  return options.map(([value, label]) => button(label, () => pick(value), lit(value)));
}

export function toggle(label, on, change) {
  const onchange = ({ target }) => change(target.checked);
  const box = h("input", { type: "checkbox", role: "switch", checked: Boolean(on), onchange });
  return h("label.flag", box, h("span", label));
}

/** With `rows` it takes paragraphs. `change` is told of each key. */
export function textBox(props, change = null) {
  const oninput = change && (({ target }) => change(target.value));
  return h(props.rows ? "textarea" : "input", { autocomplete: "off", ...props, oninput });
}

/** A list to pick from. `options` are pairs of a value and its label. */
export function menu(props, options, change) {
  const onchange = ({ target }) => change(target.value);
  const option = ([value, label]) => h("option", { value }, label);
  return h("select", { ...props, onchange }, options.map(option));
}

/** A button that opens the device's own file chooser. */
export function chooser(label, take, accept = null) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // so that the same file can be chosen again
    if (file) take(file);
  };
  return h("label.button.chooser", label, h("input", { type: "file", accept, onchange }));
}

export const card = (title, ...children) => h("section.card.stack", h("h2", title), children);
export const fold = (title, ...children) => h("details", h("summary", title), children);
export const foldedCard = (title, ...children) => h("details.card", h("summary", title), children);
export const items = (texts) => texts.map((text) => h("li", text));

/** The labelled group that a screen reader announces before its controls. */
export const group = (selector, label, ...children) =>
  h(selector, { role: "group", "aria-label": label }, children);

/** A name, over a line of whichever `facts` there are. */
export const captioned = (name, ...facts) =>
  h("span.words", h("b", h("bdi", name)), h("small", facts.filter(Boolean).join(" · ")));

/** Something that waits to be read or settled. */
export const notice = (props, words, ...buttons) =>
  h("section.card.row.notice", { role: "status", ...props }, words, h(".row", buttons));

/** A form that sends nothing by itself. */
export function form(props, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)), event);
  };
  return h("form", { class: "stack", ...props, onsubmit }, children);
}

/** `hit_points` and `hit-points` are both "Hit points". */
export function spoken(id) {
  const words = String(id).replace(/(\w)[_-](?=\w)/g, "$1 ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
