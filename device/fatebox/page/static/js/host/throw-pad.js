// The dice pad: tap dice together, or type them, and have the box ask for the throw.

import { cached, request } from "../api.js";
import { button, form, group, h, menu, quiet, redraw, textBox, toggle } from "../dom.js";
import { inTurn, live, make } from "../live.js";
import { pick } from "./checks.js";
import { clearPad, extras, extrasInWords, pad, TARGETS } from "./next-throw.js";

const SIDES = ["4", "6", "8", "10", "12", "20", "100", "F"];
const SELECTIONS = { kh1: "Keep high", kl1: "Keep low", dl1: "Drop low" };
let campaign = null;
let last = null; // the pad as it was last thrown

export function throwPad(/** @type {State} */ state) {
  if (campaign !== state.campaign.id) {
    [campaign, last] = [state.campaign.id, null];
    clearPad();
  }
  const checked = check(state);
  const { problem, odds } = checked;
  const key = (label, add, props) => button(label, () => press(add), props);
  const input = (name, props) =>
    textBox({ value: pad[name], ...props }, (typed) => (pad[name] = typed));
  const target = ([name, label]) => h("label", label, input(name, { inputmode: "numeric" }));
  const sent = [thrower(state) ?? "The host", pad.dice, ...extrasInWords(state.host)].join(" · ");
  const contents = [
    state.seats.length > 0 && throwers(state),
    savedRolls(state, checked),
    last && !pad.dice && quiet(`Set up ${last.dice} again`, () => Object.assign(pad, last)),
    h(
      ".row.joined.notation",
      input("dice", { "aria-label": "Dice", placeholder: "2d20kh1+5", autocapitalize: "off" }),
      quiet("Clear", () => inTurn(clearPad)),
    ),
    h(
      ".keys.fours",
      SIDES.map((sides) => key(`d${sides}`, `d${sides}`)),
      Object.entries(SELECTIONS).map(([word, label]) => key(label, word)),
      key("Explode", "!"),
      key("−1", "-1", { class: "wide" }),
      key("+1", "+1", { class: "wide" }),
    ),
    h(".row.even", Object.entries(TARGETS).map(target)),
    toggle("In secret", pad.secret, (on) => (pad.secret = on)),
    pad.dice.trim() && problem && h("p.problem", { role: "status" }, problem),
    h(
      "button.primary",
      { type: "submit", disabled: !pad.dice.trim() },
      odds?.success && !problem ? `Throw · ${odds.success.percent}` : "Throw",
      pad.dice.trim() && h("small.sent", sent),
    ),
  ];
  return h(
    "details.card",
    { key: state.campaign.game, open: state.any_handful },
    h("summary", "Dice pad"),
    form({ "aria-label": "Dice pad" }, () => ask(), contents),
  );
}

/** The box adds each key to the dice, in the order of the taps. */
function press(add) {
  inTurn(async () => (pad.dice = await request("GET", "notation", null, { dice: pad.dice, add })));
}

/** Whoever is picked, as for the three buttons. Where someone always is, the host can step in. */
function thrower(/** @type {State} */ { seats, host }) {
  return pad.byHost ? undefined : seats.find(({ name }) => name === host.picked)?.name;
}

function throwers(/** @type {State} */ state) {
  const named = state.seats.map(({ name }) => [name, `${name} throws`]);
  const choose = (who) => {
    pad.byHost = !who && !state.any_handful;
    if (!pad.byHost) pick(who || null);
  };
  const props = { "aria-label": "Who throws", value: thrower(state) ?? "" };
  return menu(props, [["", "The host throws"], ...named], choose);
}

/** Each of the thrower's own is one tap. The table's are on the three buttons. */
function savedRolls(/** @type {State} */ state, /** @type {ReturnType<check>} */ checked) {
  const using = checked.fields?.find(({ name }) => name === "using");
  if (!using || checked.who !== thrower(state)) return null;
  const own = Object.entries(using.options).filter(([name]) => Object.hasOwn(using.ids, name));
  const saved = ([name, label]) => button(label, () => ask({ dice: null, using: name }));
  return group(".row", "Saved rolls", own.map(saved));
}

function args(/** @type {State} */ state) {
  const dice = pad.dice.trim() || null;
  return { dice, who: thrower(state), plus: state.host.plus || null, ...extras() };
}

async function ask(saved = null) {
  await inTurn(() => null); // a key or a pick may still be on its way
  const thrown = { ...pad };
  if (!(await make("throw", { ...args(live.state), ...saved }))) return;
  if (!saved) last = thrown;
  clearPad();
  redraw();
}

/** @returns {Partial<Api.Form> & { who?: string }} the pad's odds, or what is wrong with it */
function check(/** @type {State} */ state) {
  const given = args(state);
  const load = () =>
    request("POST", "moves/throw/form", { args: given })
      .catch((error) => ({ problem: error.message }))
      .then((reply) => ({ ...reply, who: given.who }));
  return cached("pad", [given, (given.dice || state.any_handful) && state.seq], load) ?? {};
}
