// A whole sheet, or the scene's board, in the sections that the game gives.

import { openDialog } from "../dialog.js";
import { button, group, h, round } from "../dom.js";
import { make } from "../live.js";
import { seatFace } from "./seat.js";

const SHORT = 16; // characters of a line that can share a row
const FACE = "Now"; // the section that has the gauges and the condition in words

/** A character's face, and then all that the face does not show. */
export function wholeSheet(state, /** @type {Api.Seat} */ seat, open = null) {
  const onTheFace = (/** @type {Api.Line} */ { label, value, remove }) =>
    !(open && remove) &&
    (seat.gauges.some((gauge) => gauge.label === label) || (value && value === seat.condition));
  const rest = seat.sections.filter(
    ({ title, lines }) => title !== FACE || !lines.every(onTheFace),
  );
  const warnings = seat.warnings.map((text) => h("p.warning", text));
  return [h(".seat", seatFace(state, seat)), warnings, sheetSections(rest, open)];
}

export function openSheet(name) {
  openDialog(name, (/** @type {State} */ state) => {
    const seat = state.seats.find((each) => each.name === name);
    return seat ? wholeSheet(state, seat) : h("p.muted", `${name} is no longer at the table.`);
  });
}

/** With `open`, the host's way to open a move's form, lines can be added, changed and removed. */
function sheetSections(/** @type {Api.Section[]} */ sections, open) {
  const shown = sections.filter(({ lines, add }) => lines.length > 0 || (open && add));
  const parts = shown.map((each) => section(each, open));
  return parts.length > 0 && h(".sheet-sections", parts);
}

function section(/** @type {Api.Section} */ { title, lines, add }, open) {
  const short = lines.every((each) => isShort(each, open));
  const shown = lines.map((each) => line(each, open));
  const adder = { class: "quiet add", "aria-label": `Add to ${title}` };
  return group(
    "section",
    title,
    h(
      "header.row.spread",
      h("h2.label", title),
      open && add && button("+ Add", () => open(add), adder),
    ),
    h("ul.lines", { class: short && "short" }, shown),
  );
}

const isShort = (/** @type {Api.Line} */ { label, value, remove, clock }, open) =>
  clock.length === 0 && label.length + value.length <= SHORT && !(open && remove);

function line(/** @type {Api.Line} */ shown, open) {
  const { label, value, change, remove, secret, clock, tick } = shown;
  const mark = secret && h("span.secret", shown.private ? "private" : "host only");
  const words = [h("span.what", label, mark), h("span.value", value)];
  const ticker = { class: "quiet ticker", "aria-label": `Tick ${label}` };
  const tickIt = () => make(tick.move, tick.args);
  return h(
    "li",
    clock.length > 0 && (open && tick ? button(dial(clock), tickIt, ticker) : dial(clock)),
    open && change
      ? button(words, () => open(change), { class: "line", title: `Change ${label}` })
      : h("span.line", words),
    open && remove && round("×", `Remove ${label}`, () => open(remove)),
  );
}

function dial(/** @type {number[]} */ [filled, size]) {
  const props = { vars: { filled, size }, class: filled === size && "full", "aria-hidden": true };
  return h("span.dial", props);
}

export function board(/** @type {State} */ { board: sections }, open = null) {
  const shown = sheetSections(sections, open);
  return shown && h("section.card.board", { "aria-label": "The scene" }, shown);
}
