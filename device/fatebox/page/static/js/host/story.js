// The Story tab: what has happened, to take back or take away, and whether the dice look fair.

import { address, call, read } from "../api.js";
import { button, h, redraw } from "../dom.js";
import { act } from "../live.js";
import { story } from "../show/move.js";
import { toast } from "../toast.js";
import { fairness } from "./fairness.js";
import { openForm } from "./form.js";

const PAGE = 30;
const FORMATS = { markdown: "Markdown", json: "JSON", csv: "CSV" };
let older = { after: null, moves: [], ended: false };
let session = "";
let secrets = true;

export function storyTab(state) {
  const { seq, asking } = state;
  const newest = read("story", seq, { limit: PAGE }) ?? [];
  if (older.after !== newest.at(-1)?.id) older = { after: newest.at(-1)?.id, moves: [] };
  const moves = [...newest, ...older.moves];
  if (session > state.session) session = "";
  const takeBack = asking ? "Drop the open move" : "Take back the last move";
  return [
    h(
      "section.card.stack",
      h("h2", "The story so far"),
      h(".row", button("Add a note", () => openForm("note")), button(takeBack, () => act("cancel", { seq }))),
      story(moves),
      newest.length === PAGE && !older.ended && button("Earlier", () => readOlder(moves.at(-1).id)),
    ),
    h(".column", exporting(state), fairness(read("fairness", seq, { session: session || null }))),
  ];
}

async function readOlder(before) {
  const into = older;
  try {
    const moves = await call("GET", "story", null, { before, limit: PAGE });
    into.moves = [...into.moves.filter(({ id }) => id >= before), ...moves];
    into.ended = moves.length < PAGE;
  } catch (error) {
    toast(error.message);
  }
  redraw();
}

function exporting(state) {
  const query = { session: session || null, view: secrets ? null : "table" };
  const link = ([format, label]) =>
    h("a.button", { href: address("export", { format, ...query }), download: "" }, label);
  const numbers = Array.from({ length: state.session }, (_, place) => state.session - place);
  const onchange = ({ target }) => (secrets = target.checked);
  return h(
    "section.card.stack",
    h("h2", "Export"),
    h(
      "select",
      { "aria-label": "Sessions", value: session, onchange: ({ target }) => (session = target.value) },
      h("option", { value: "" }, "The whole campaign"),
      numbers.map((number) => h("option", { value: number }, `Session ${number}`)),
    ),
    h("label.flag", h("input", { type: "checkbox", role: "switch", checked: secrets, onchange }), "With the host's secrets"),
    h(".row.even", Object.entries(FORMATS).map(link)),
  );
}
