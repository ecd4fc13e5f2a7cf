// A control for each kind of field that a move can declare.

import { button, chips, group, h, menu, round, spoken, textBox, toggle } from "../dom.js";

/**
 * @template T
 * @typedef {(spec: Api.Field, value: T | null, change: (value: T | null) => void) => unknown} Control
 */
/** @typedef {number | string} Count A number that was stepped to, or the text that was typed. */

const MOST_CHIPS = 8;
const LONGEST_SAID = 48; // characters of a value
const NONE = "none";
/** @type {Record<string, Control<any>>} */
const CONTROLS = {
  number: stepper,
  text: suggesting,
  name: input,
  who: picker,
  choice: picker,
  card: picker,
  list,
  ratings,
};

/** @type {Control<any>} */
export function field(spec, value, change) {
  if (spec.kind === "flag") return toggle(spec.label, value, change);
  const control = CONTROLS[spec.kind](spec, value, change);
  return group(`.field.tight.is-${spec.kind}`, spec.label, h("span.label", spec.label), control);
}

/** A field and its value in a few words: "Dice: d6". */
export function inWords(/** @type {Api.Field} */ spec, value) {
  const { kind, label, item } = spec;
  if (kind === "flag") return value ? label : `${label}: no`;
  const word = (/** @type {Api.Field} */ { options }, id) =>
    Object.hasOwn(options, id) ? options[id] : String(id);
  const rating = ([id, number]) => `${labelOf(item, id)} ${number}`;
  const parts =
    kind === "list"
      ? (value ?? []).map((each) => word(item, each))
      : kind === "ratings"
        ? Object.entries(value ?? {}).map(rating)
        : [word(spec, value ?? "")];
  const text = parts.join(", ") || "none";
  return `${label}: ${text.length > LONGEST_SAID ? `${text.slice(0, LONGEST_SAID)}…` : text}`;
}

const within = (/** @type {Api.Field} */ { low, high }, /** @type {number} */ number) =>
  Math.min(high, Math.max(low, number));
const labelOf = (/** @type {Api.Field} */ { options }, /** @type {string} */ id) =>
  Object.hasOwn(options, id) ? options[id] : spoken(id);

/** @type {Control<Count>} In an edit, steps mean "so many more" and typing means "this many". */
function stepper(spec, value, change) {
  const { label, low, high } = spec;
  const stepped = (/** @type {number} */ by) => {
    const number = within(spec, (Number(value) || 0) + by);
    return typeof value === "string" ? String(number) : number;
  };
  const step = (/** @type {string} */ sign, /** @type {string} */ word, /** @type {number} */ by) =>
    button(sign, () => change(stepped(by)), {
      "aria-label": `${word} ${label}`,
      tabindex: -1, // the arrow keys do the same in the box itself
    });
  const onfocus = ({ target }) => target.select();
  const blank = spec.kind === "number" && spec.has_default ? spec.value : "–";
  const box = { type: "number", min: low, max: high, placeholder: blank, "aria-label": label };
  return h(
    ".stepper",
    step("−", "Less", -1),
    textBox({ ...box, value, onfocus }, (typed) => change(typed || null)),
    step("+", "More", 1),
  );
}

/** @type {Control<string>} */
function input({ label, high, kind, paragraphs }, value, change) {
  const autocapitalize = kind === "name" ? "words" : "sentences";
  const rows = paragraphs ? 6 : null;
  return textBox({ maxlength: high, autocapitalize, rows, "aria-label": label, value }, change);
}

/** @type {Control<string>} Any text will do, and the likeliest are a tap away. */
function suggesting(spec, value, change) {
  const likely = chips(Object.entries(spec.options), [value], change);
  return [input(spec, value, change), h(".row.joined.suggestions", likely)];
}

/** @type {Control<string>} */
function picker(spec, value, change) {
  const options = Object.entries(spec.options);
  const known = Object.hasOwn(spec.options, value);
  // A second tap on a choice leaves it chosen, so having none is a choice of its own.
  const mayBeBlank = !spec.required && !spec.has_default;
  const hasNone = Object.hasOwn(spec.options, NONE);
  const blank = mayBeBlank && !hasNone && options.length > 0 ? [[null, "None"]] : [];
  const chosen = value ?? (mayBeBlank && hasNone ? NONE : null);
  const pick = (/** @type {string | null} */ id) => id !== chosen && change(id || null);
  const shown = known && !mayBeBlank ? options : [["", "–"], ...options];
  const other = { placeholder: options.length ? "Or type another" : "", maxlength: 40 };
  return [
    options.length > MOST_CHIPS
      ? menu({ "aria-label": spec.label, value: known ? value : "" }, shown, pick)
      : h(".row", chips([...options, ...blank], [chosen], pick)),
    spec.open &&
      textBox({ ...other, "aria-label": `Other ${spec.label}`, value: known ? "" : value }, pick),
  ];
}

/**
 * Offers the item's options but those `taken` and, where any word will do, a box to type one.
 * @param {Api.Field} spec
 * @param {string[]} taken
 * @param {(word: string) => void} add
 */
function adder({ label, item }, taken, add) {
  const options = Object.entries(item.options).filter(([id]) => !taken.includes(id));
  const typed = (event) => {
    const word = event.target.value.trim();
    event.preventDefault();
    event.target.value = "";
    if (word) add(word);
  };
  const onkeydown = (event) => event.key === "Enter" && event.target.value && typed(event);
  const box = {
    placeholder: "Type one to add",
    "aria-label": `Type one for ${label}`,
    maxlength: 40,
  };
  return h(
    ".row.even",
    options.length > 0 && picking(`Add to ${label}`, "Add…", options, add),
    (item.open || item.kind === "text" || item.kind === "name") &&
      h("input", { ...box, onchange: typed, onkeydown }),
  );
}

/** A list that shows its `prompt` again after each pick. */
export const picking = (label, prompt, options, pick) =>
  menu({ "aria-label": label, value: "" }, [["", prompt], ...options], (id) => id && pick(id));

export const remover = (name, remove) => round("×", `Remove ${name}`, remove);

/** @type {Control<any[]>} */
function list(spec, value, change) {
  const { item, label, low, high } = spec;
  const entries = value ?? [];
  const without = (place) => change(entries.filter((_, other) => other !== place));
  const add = (entry) => change([...entries, entry]);
  if (item.kind === "who") {
    const gone = entries.filter((name) => !Object.hasOwn(item.options, name));
    const names = [...Object.entries(item.options), ...gone.map((name) => [name, name])];
    const toggle = (id) => (entries.includes(id) ? without(entries.indexOf(id)) : add(id));
    return h(".row", chips(names, entries, toggle));
  }
  const isPicked = CONTROLS[item.kind] === picker;
  const entry = (each, place) => {
    const name = `${label} ${place + 1}`;
    const put = (next) =>
      change(entries.map((old, other) => (other === place ? (next ?? "") : old)));
    return h(
      `.item.is-${item.kind}`,
      isPicked
        ? h("span", labelOf(item, each))
        : CONTROLS[item.kind]({ ...item, label: name }, each, put),
      low < high && remover(name, () => without(place)),
    );
  };
  const fresh = item.kind === "number" ? (item.value ?? within(item, 0)) : "";
  const more = () =>
    isPicked
      ? adder(spec, [], add)
      : button("Add", () => add(fresh), { "aria-label": `Add to ${label}` });
  return [h(".row", entries.map(entry)), entries.length < high && more()];
}

/** @type {Control<Record<string, Count>>} */
function ratings(spec, value, change) {
  const rated = value ?? {};
  const without = (id) =>
    change(Object.fromEntries(Object.entries(rated).filter(([key]) => key !== id)));
  const entry = (/** @type {[string, Count]} */ [id, number]) => {
    const label = labelOf(spec.item, id);
    return h(
      ".item",
      h("span", label),
      stepper({ ...spec, label }, number, (next) => change({ ...rated, [id]: next ?? "" })),
      remover(label, () => without(id)),
    );
  };
  const add = (id) => change({ ...rated, [id]: within(spec, 1) });
  return [h(".row", Object.entries(rated).map(entry)), adder(spec, Object.keys(rated), add)];
}
