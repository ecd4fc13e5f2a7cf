// The move at the table, with whatever of it is this player's to answer.

import { button, fold, h } from "../dom.js";
import { answering, boxButton, choices, stage } from "../host/answer.js";
import { act } from "../live.js";

export function playersStage(/** @type {State} */ state) {
  const { player, asking, awaited } = state;
  const asked = player.asked && (asking.kind === "choice" ? offers(state) : throwing(state));
  return stage(state, asked, null, player.asked && awaited.includes(player.name));
}

/** An onlooker's are folded away, so that nobody has to stare at a phone. */
function offers(/** @type {State} */ { asking, player, awaited, move }) {
  const send = (value) => act("answer", { question: asking.id, kind: "choice", value });
  const own = choices({ ...asking, optional: false }, send);
  if (awaited.includes(player.name)) {
    return [own, asking.optional && button("No thanks", () => send(null))];
  }
  const label = player.passed ? "You passed. Change your mind" : "You could step in";
  return h("details", { key: move.ref + label }, h("summary", label), own);
}

function throwing(/** @type {State} */ state) {
  if (state.box_is_due) return answering(state);
  const label = state.asking.kind === "dice" ? "Not using the tray?" : "No camera?";
  return [boxButton(state), fold(label, answering(state))];
}
