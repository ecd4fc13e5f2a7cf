// Any move as a form.

import { call } from "../api.js";
import { dialog, goTo } from "../dialog.js";
import { button, fold, form, h, redraw, spoken } from "../dom.js";
import { accept, live } from "../live.js";
import { keep, kept } from "../storage.js";
import { pauseTaps } from "../taps.js";
import { toast } from "../toast.js";
import { inWords } from "./fields.js";
import { Filling } from "./filling.js";
import { showStage } from "./in-view.js";

/** @type {Filling | null} */
let open = null;
/** @type {import("./filling.js").Begun | null} An open form outlasts a reload. */
let beforeReload = kept("form");

/**
 * @param {string} move
 * @param {Record<string, unknown>} args
 * @param {string[] | null} first only these fields and the required ones show until "More" is opened
 * @param {{ folded?: string[], unshown?: string[] }} more as in a `Begun`
 */
export function openForm(move, args = {}, first = null, more = {}) {
  const campaign = live.state.campaign.id;
  open = new Filling({ campaign, move, first, draft: { args }, changes: [], ...more });
}

export const openCall = (/** @type {Api.Call} */ { move, args }) => openForm(move, args);

/** A button for each move, about `who` where it can be. One that is unavailable says why when tapped. */
export function moveButtons(/** @type {Api.Verb[]} */ moves, who = null) {
  const each = (/** @type {Api.Verb} */ { name, label, help, unavailable, who: about }) => {
    const open = () =>
      unavailable ? toast(unavailable) : openForm(name, about?.includes(who) ? { who } : {});
    return button(label, open, { class: unavailable && "unavailable", title: unavailable ?? help });
  };
  return h(".tiles.moves", moves.map(each));
}

function close() {
  open = null;
  keep("form", null);
}

export function moveForm(/** @type {State} */ state) {
  if (beforeReload?.draft && beforeReload.campaign === state.campaign?.id) {
    open = new Filling(beforeReload);
  }
  beforeReload = null;
  if (open && open.begun.campaign !== state.campaign?.id) close();
  if (!open?.form) return null;
  const filling = open;
  keep("form", filling.begun);
  if (filling.seq !== state.seq && !filling.sending) filling.describe();
  const { label, help } = filling.form;
  const contents = [h("p.muted", help), fields(filling), footer(filling, label)];
  const whole = form({ novalidate: true }, () => send(filling), contents);
  return dialog(label, close, whole);
}

function fields(/** @type {Filling} */ filling) {
  const { first, folded = [], unshown = [] } = filling.begun;
  const control = (each) => filling.control(each);
  const all = filling.form.fields.filter(({ name }) => !unshown.includes(name));
  const isFirst = (/** @type {Api.Field} */ each) =>
    each.required || (!folded.includes(each.name) && (!first || first.includes(each.name)));
  const more = all.filter((each) => !isFirst(each));
  const settled = filling.form.fields.filter(
    (each) => !all.includes(each) && each.kind === "choice",
  );
  return [
    settled.map(({ options, value }) => h("p", options[String(value)])),
    h(".fields", all.filter(isFirst).map(control)),
    more.length > 0 && fold("More", h(".fields", more.map(control))),
  ];
}

function footer(/** @type {Filling} */ filling, /** @type {string} */ label) {
  const { stranded, refused } = filling;
  const verb = filling.form.asks_host ? "Ask the host" : label;
  const odds = Object.entries(stranded ? {} : filling.form.odds).map(
    ([name, { percent }]) => `${spoken(name)} ${percent}`,
  );
  return h(
    ".tight.centred.submit",
    h("p", { class: refused || stranded ? "problem" : "muted", role: "status" }, hint(filling)),
    !stranded && sent(filling),
    odds.length > 0 && h("p.odds", odds.join(" · ")),
    h("button.primary", { disabled: Boolean(stranded) }, verb),
  );
}

/** With the target, even a default one. A field itself may be folded or scrolled away. */
function sent(/** @type {Filling} */ filling) {
  const { fields, args } = filling.form;
  const given = fields.filter(
    ({ name, foe, value }) => Object.hasOwn(args, name) || (foe && value),
  );
  const item = (/** @type {Api.Field} */ each) =>
    h("li", { "data-arg": each.name }, inWords(each, filling.shown(each)));
  return h("ul.sent.muted", { "aria-label": "What is sent" }, given.map(item));
}

/** On a tab that has no stage to say it. */
function warn(/** @type {State} */ { change }) {
  const warnings = change.events.filter(({ kind }) => kind === "warning");
  if (warnings.length > 0) toast(warnings.map(({ text }) => text).join("\n"), "warning");
}

/** A form that has not been filled in yet is not scolded. */
function hint(/** @type {Filling} */ filling) {
  const { stranded } = filling;
  const lost = stranded && filling.shown(stranded);
  if (lost && !live.state.seats.some((seat) => seat.name === lost)) {
    const where = stranded.kind === "who" ? "at the table" : "there";
    return `${lost} is no longer ${where}. Pick another, or close this.`;
  }
  const unnamed = filling.form.fields.some(
    (each) => each.required && each.kind === "name" && !filling.shown(each),
  );
  return filling.refused || (unnamed ? "" : filling.form.problem);
}

async function send(/** @type {Filling} */ filling) {
  if (filling.sending || filling.stranded) return;
  filling.sending = true;
  try {
    const reply = filling
      .args()
      .then((args) => call("POST", `moves/${filling.begun.move}`, { args }));
    pauseTaps(reply);
    accept(await reply);
    if (open === filling) close();
    if (live.state.asking && live.state.change.kind === "move") goTo("play");
    if (!document.querySelector(".stage")) warn(live.state);
    showStage();
  } catch (error) {
    filling.refused = error.message;
  }
  filling.sending = false;
  redraw();
}
