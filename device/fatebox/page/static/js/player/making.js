// Making a character, in the steps that the game declares.

import { call } from "../api.js";
import { button, form, h, primary, quiet, redraw } from "../dom.js";
import { Filling } from "../host/filling.js";
import { accept, act, live } from "../live.js";
import { wholeSheet } from "../show/sheet.js";
import { keep, kept } from "../storage.js";
import { pauseTaps } from "../taps.js";
import { ownSeat } from "./sheet.js";
import { playersStage } from "./stage.js";

const SEAT = "seat";
const BUSY = 403;
let place = null;
let wasSeated = false;
/** @type {Filling | null} */
let filling = null;
let waitsFor = null; // the `seq` at which the table was too busy for this step

export function making(/** @type {State} */ state, /** @type {Api.Player} */ { making: steps }) {
  if (state.player?.asked && state.awaited.includes(state.player.name)) {
    return h("main.player.making", playersStage(state));
  }
  const isSeated = Boolean(state.player);
  if (wasSeated && !isSeated) [place, filling] = [0, null]; // the next character begins
  wasSeated = isSeated;
  const open = [...steps.keys()].filter(
    (each) => steps[each].usable && (steps[each].move === SEAT) !== isSeated,
  );
  place ??= kept("making")?.place ?? 0;
  place = open.find((each) => each >= place) ?? (isSeated ? steps.length : (open[0] ?? 0));
  const step = steps[place] ? stepForm(state, steps, open) : primary("Start playing", finish);
  return h(
    "main.player.making",
    h("section.card.stack", step),
    isSeated && h("article.card.stack", wholeSheet(state, ownSeat(state))),
  );
}

function stepForm(/** @type {State} */ state, /** @type {Api.Step[]} */ steps, open) {
  const { title, help, move, fields } = steps[place];
  const shown = fillingFor(state, move === SEAT ? 0 : place, move);
  const [before, after] = [-1, 1].map((way) => open[open.indexOf(place) + way]);
  const asked = (shown.form?.fields ?? []).filter(({ name }) => fields.includes(name));
  const controls = asked.map((each) => shown.control(each));
  if (waitsFor != null && waitsFor !== state.seq) send(shown);
  const isMidway = move === SEAT && after != null;
  const label = move === SEAT ? "Take your seat" : fields.length > 0 ? "Add" : shown.form?.label;
  const onward = () => (after == null ? finish() : turnTo(after));
  return form(
    { novalidate: true, key: place },
    () => (isMidway ? turnTo(after) : send(shown)),
    h("p.eyebrow", `Step ${place + 1} of ${steps.length}`),
    h("h2", title),
    h("p.muted", help),
    h(".fields", controls),
    h("p", { class: waitsFor == null && "problem", role: "status" }, shown.refused),
    h(
      ".row.even",
      before != null && quiet("Back", () => turnTo(before)),
      shown.form && h("button.primary", isMidway ? "Next" : label),
      move !== SEAT && button(after == null ? "Finish" : "Next", onward),
    ),
  );
}

/** What was entered outlasts a reload, and the steps of `seat` share one. */
function fillingFor(/** @type {State} */ { campaign, seq }, step, move) {
  if (filling?.begun.step !== step) {
    const before = kept("making")?.begun;
    const args = move === SEAT ? { who: kept("name") } : {};
    const fresh = { campaign: campaign.id, move, step, first: null, draft: { args }, changes: [] };
    filling = new Filling(
      before?.step === step && before.campaign === campaign.id ? before : fresh,
    );
  } else if (filling.seq !== seq && !filling.sending) filling.describe();
  keep("making", { place, begun: filling.begun });
  return filling;
}

function turnTo(next) {
  [place, waitsFor] = [next, null];
  scrollTo(0, 0);
}

async function send(/** @type {Filling} */ sent) {
  if (sent.sending) return;
  const { seq } = live.state;
  [sent.sending, waitsFor] = [true, null];
  try {
    const reply = call("POST", `player/making/${sent.begun.step}`, { args: await sent.args() });
    pauseTaps(reply);
    const state = await reply;
    filling = null;
    keep("making", { place });
    accept(state);
  } catch (error) {
    const isBusy = error.status === BUSY && Boolean(live.state.asking || live.state.seq !== seq);
    sent.refused = isBusy ? "Someone else is rolling. You are next." : error.message;
    waitsFor = isBusy ? seq : null;
  }
  sent.sending = false;
  redraw();
}

const finish = () => act("player/making", null, "DELETE");
