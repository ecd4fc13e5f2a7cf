// Corrections, drops and undos. Each names what it takes back, says so, and can be taken back itself.

import { attempt, call } from "../api.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, h, notice, quiet } from "../dom.js";
import { act } from "../live.js";
import { choices } from "./answer.js";
import { cardPad, nameOf } from "./cards.js";
import { dicePad } from "./dice.js";

export const drop = (/** @type {Api.Told} */ move) => act("cancel", { move: move.ref });

export function undoButtons(/** @type {State} */ { seq, host }) {
  return h(
    ".row",
    host.can_redo && quiet("Redo", () => act("redo", { seq })),
    button("Undo", () => act("undo", { seq }), { disabled: !host.can_undo }),
  );
}

/** What the last change took back, whoever made it. */
export function takenBack(/** @type {State} */ { change, seq, host }) {
  if (!change?.said) return null;
  const { said, way_back } = change;
  const back = host && way_back && button("Bring it back", () => act(way_back, { seq }));
  return notice({ class: "across taken-back" }, h("p", said), back);
}

/** Nothing changes until the new answer is given, and then only that answer. */
export async function correct(/** @type {Api.AnswerName} */ { move, place }) {
  const asked = await attempt(() => call("GET", `answers/${encodeURIComponent(move)}/${place}`));
  if (!asked) return;
  const { asking, value, title } = asked;
  const send = async (value) => {
    const done = await act("correct", { move, answer: place, value });
    if (done) closeDialog();
    return done;
  };
  const which = { name: "correction", of: Math.random() }; // each opening starts from the answer
  const PADS = {
    dice: () => dicePad(which, asking, value && { values: [...value], doubts: [] }, send),
    card: () => cardPad(which, asking, null, send),
    choice: () => choices(asking, send),
  };
  openDialog("Correct an answer", () => [
    h("p.muted", `${title}. It was ${inWords(value, asking.options)}.`),
    PADS[asking.kind](),
  ]);
}

/** For a slip that is noticed late: any answer of a move in the story, or the whole of it. */
export function mend(/** @type {Api.Told} */ move) {
  const answer = (/** @type {Api.Answer} */ { who, value }, place) =>
    value != null &&
    button(`Correct ${who ?? "the host"}'s ${inWords(value)}`, () =>
      correct({ move: move.ref, place }),
    );
  const dropIt = async () => (await drop(move)) && closeDialog();
  openDialog(move.title, () => [
    h("p.muted", "Notes, sheet edits and the other moves stay."),
    move.answers.map(answer),
    button("Drop this move", dropIt),
  ]);
}

function inWords(value, /** @type {Api.Labelled[]} */ options = []) {
  if (value == null) return "skipped";
  return Array.isArray(value) ? value.join(" ") : nameOf(value, options);
}
