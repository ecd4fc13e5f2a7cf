// The move on a phone: answering its question, and settling what the camera doubts.

import { button, form, h, quiet, textBox } from "../dom.js";
import { act, make } from "../live.js";
import { chores, headline, outcome } from "../show/move.js";
import { recap } from "../show/recap.js";
import { events } from "../show/story.js";
import { cameraView } from "./camera.js";
import { cardPad } from "./cards.js";
import { dicePad } from "./dice.js";
import { beginEntry } from "./entering.js";

const BOX_VERBS = { dice: "roll", card: "draw" };

/** `asked` goes under the headline, and `more` under what the move changed. */
export function stage(/** @type {State} */ state, asked, more = null, isCalled = false) {
  const { move, asking, verdict } = state;
  const said = [move?.why, ...(verdict?.grave ?? []), ...(verdict?.news ?? [])];
  return h(
    "section.card.stage",
    { "aria-label": "The move", class: isCalled && "called" },
    state.recap && recap(state.recap),
    (!state.recap || asking) && headline(state),
    asked,
    cutIns(state),
    outcome(verdict),
    chores(state.chores),
    more,
    events((move?.events ?? []).filter(({ text }) => !said.includes(text))),
  );
}

export function boxButton(/** @type {State} */ { asking: { id: question, kind } }) {
  const send = () => act("answer", { question, kind, value: "auto" });
  return h(".row.centred", quiet(`Let the box ${BOX_VERBS[kind]}`, send));
}

export function answering(/** @type {State} */ state) {
  const { asking, host, move, campaign } = state;
  const reading = host?.reading;
  const { id: question, kind } = asking;
  const send = (value, insist = false) => act("answer", { question, kind, value, insist });
  const skipAll = host && (() => act("decline", { question }));
  if (kind === "choice") return choices(asking, send, skipAll);
  if (state.box_is_due) return h("p.muted", `The box ${BOX_VERBS[kind]}s…`);
  // Not the question's id, which a note from another phone changes too.
  const of = [campaign.id, move.ref, move.answers.length, asking.who].join();
  const pad = (kind === "dice" ? dicePad : cardPad)({ name: "answer", of }, asking, reading, send);
  return h(
    ".stack.answer",
    { class: reading && "doubted" },
    reading?.why && h("p.problem.centred", { role: "status" }, h("b", reading.why)),
    host && cameraView(),
    host && boxButton(state),
    h("div", { onclick: beginEntry, oninput: beginEntry }, pad),
    asking.optional && button("Skip", () => send(null)),
  );
}

function ownWords(label, send) {
  const submit = ({ words }, { target }) => {
    if (words.trim()) send(words.trim());
    target.reset();
  };
  const box = textBox({
    name: "words",
    maxlength: 80,
    "aria-label": label,
    placeholder: "Your own words…",
  });
  return form({ class: "row joined own-words", key: label }, submit, box, h("button", "Use"));
}

/** @param {Api.Asking} asking */
export function choices({ options, notes, optional, open, label }, send, skipAll = null) {
  const skippable = optional && !(options.length === 1 && options[0].id === "done");
  const option = (/** @type {Api.Labelled} */ { id, label }) =>
    button([label, notes[id] && h("small", notes[id])], () => send(id), { class: "option" });
  return h(
    ".row.choices",
    open && ownWords(label, send),
    options.map(option),
    skippable && quiet("Skip", () => send(null)),
    skippable && skipAll && quiet("Skip all", skipAll),
  );
}

/** What someone may do in the middle of the move, such as block, or what it calls for next. */
function cutIns(/** @type {State} */ { host, player, seq }) {
  const cutIn = (/** @type {Api.CutIn} */ { label, call }) =>
    button(label, () => make(call.move, call.args, seq));
  return h(".row.choices", [...(host ?? player).cut_ins, ...(host?.follow_ups ?? [])].map(cutIn));
}
