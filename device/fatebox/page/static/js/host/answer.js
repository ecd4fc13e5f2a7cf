// Answering the open question, and correcting what the camera read.

import { button, h } from "../dom.js";
import { act, live } from "../live.js";
import { cameraView } from "./camera.js";
import { cardPad } from "./cards.js";
import { dicePad, startFrom } from "./dice.js";

export function answering({ asking, host }) {
  const { id: question, kind } = asking;
  const send = (value, insist = false) => act("answer", { question, kind, value, insist });
  const { reading } = host;
  if (kind === "choice") return choices(asking, send);
  const camera = cameraView();
  return h(
    ".answer",
    { class: reading && "doubted" },
    reading?.why && h("p.doubt", { role: "status" }, reading.why),
    camera,
    kind === "dice" ? dicePad(asking, reading, send) : cardPad(asking, reading, send),
    asking.optional && button("Skip", () => send(null)),
  );
}

function choices({ id, options, optional }, send) {
  const lone = options.length === 1 && options[0].id === "done";
  return h(
    ".choices",
    options.map(({ id, label }) => button(label, () => send(id), { class: "option" })),
    optional && !lone && button("Skip", () => send(null), { class: "quiet" }),
    optional &&
      !lone &&
      button("Skip all", () => act("decline", { question: id }), { class: "quiet" }),
  );
}

/** Undo as far as the last answer that was not a skip, and start from what it was. */
export async function correctLast({ move }) {
  const place = move.answers.findLastIndex(({ value }) => value != null);
  const reopened = ({ asking, move }) => asking && move.answers.length <= place;
  while (!reopened(live.state)) {
    if (!(await act("undo", { seq: live.state.seq }))) return;
  }
  startFrom(live.state.asking, move.answers[place].value);
}
