// The Story tab: what has happened, to take back or take away, and whether the dice look fair.

import { download } from "../api.js";
import { button, card, h, menu, quiet, toggle } from "../dom.js";
import { finished, story, storySoFar } from "../show/story.js";
import { fairness } from "./fairness.js";
import { openForm } from "./form.js";
import { drop, mend } from "./taking-back.js";

const CHANGEABLE = 30; // finished moves, as MOST_REWRITTEN in referee/recorder.py
const FORMATS = { markdown: "Markdown", json: "JSON", csv: "CSV" };
const unfolded = {};
let session = "";
let secrets = true;

export function storyTab(/** @type {State} */ state) {
  const { seq, asking, host } = state;
  const { moves, earlier } = storySoFar(state);
  if (Number(session) > state.session) session = "";
  const takeBack = asking ? "Drop the open move" : "Take back the last move";
  const recent = [...moves.filter(({ id }) => !id), ...finished(moves).slice(0, CHANGEABLE)];
  const canChange = (/** @type {Api.Told} */ { ref, move }) =>
    move !== "game" &&
    host.would_change.length === 0 &&
    recent.some((each) => ref && each.ref === ref);
  const mender = (/** @type {Api.Told} */ move) =>
    canChange(move) && quiet("Change", () => mend(move), { "aria-label": `Change ${move.title}` });
  return [
    card(
      "The story so far",
      h(
        ".row",
        button("Add a note", () => openForm("note")),
        (asking || canChange(state.move)) && button(takeBack, () => drop(state.move)),
      ),
      story(moves, mender),
      earlier,
    ),
    h(
      ".column",
      onDemand("Export", () => exporting(state)),
      onDemand("Are the dice fair?", () => fairness(seq)),
    ),
  ];
}

/** What is folded away is not asked for: fairness reads the whole campaign. */
function onDemand(title, contents) {
  const open = unfolded[title] ?? matchMedia("(min-width: 52rem)").matches;
  const ontoggle = ({ target }) => (unfolded[title] = target.open);
  return h("details.card", { open, ontoggle }, h("summary", title), open && contents());
}

function exporting(/** @type {State} */ state) {
  const query = { session: session || null, view: secrets ? null : "table" };
  const link = ([format, label]) => download(label, "export", { format, ...query });
  const numbers = Array.from({ length: state.session }, (_, place) => state.session - place);
  const options = [["", "The whole campaign"], ...numbers.map((each) => [each, `Session ${each}`])];
  return h(
    ".stack",
    menu({ "aria-label": "Sessions", value: session }, options, (picked) => (session = picked)),
    toggle("With the host's secrets", secrets, (on) => (secrets = on)),
    h(".row.even", Object.entries(FORMATS).map(link)),
  );
}
