// The scene that is on, as the host runs it: each thing is one tap from the table, or from one player.

import { button, h, primary, quiet, spoken } from "../dom.js";
import { act, make } from "../live.js";

const EVERYONE = "everyone";
const KINDS = { read: "", aspect: "Aspect", clue: "Clue", foe: "Foe" };

const paragraphs = (text, tag = "p") => (text.match(/.+/g) ?? []).map((each) => h(tag, each));

export const notes = (text) => h(".stack.fine.notes", paragraphs(text));

export function sceneCard(/** @type {State} */ state) {
  const now = state.host.scenario;
  if (!now) return null;
  const begun = now.played.length > 0;
  const summary = h("summary", "Notes for the host");
  const next = () => make("scene", { title: now.next });
  return h(
    "section.card.stack.scene",
    { "aria-label": "The scenario" },
    h("header", h("p.eyebrow", now.title), h("h2", state.scene || "Before the first scene")),
    !begun && cast(state),
    owedInsights(state),
    now.cues.filter(({ cue }) => cue.kind === "read").map((each) => cueRow(state, each)),
    now.notes && h("details", { key: state.scene, open: !begun }, summary, notes(now.notes)),
    now.cues.filter(({ cue }) => cue.kind !== "read").map((each) => cueRow(state, each)),
    now.checks.map((check) => checkRow(check, callButton(state, check))),
    now.next && primary(`${begun ? "Next" : "Begin"}: ${now.next}`, next),
  );
}

/** Ready characters to seat, and the questions for players who bring their own. */
export function cast(/** @type {State} */ { host }) {
  const { uncast } = host.scenario;
  const canAsk = host.moves.some(({ name, unavailable }) => name === "hand-out" && !unavailable);
  return h(
    ".row",
    uncast.length > 1 && button("Seat the whole cast", () => make("cast")),
    uncast.map((role) => quiet(`Seat ${role}`, () => make("cast", { role }))),
    canAsk && button("Hand out the questions", () => make("hand-out")),
  );
}

/** Where the game has insights, one that is owed is a tap from the scene's next clue. */
function owedInsights(/** @type {State} */ { host }) {
  const offer = (/** @type {Api.Offer} */ { move, who, clue }) =>
    button(`${who}'s insight: ${clue}`, () => make(move, { who, clue }), { class: "owed" });
  return h(".row", host.scenario.insights.map(offer));
}

function cueRow(/** @type {State} */ { seats }, /** @type {Api.StagedCue} */ { cue, shown }) {
  const what = cue.name;
  const isOpen = shown.includes(EVERYONE);
  const toOne = (/** @type {Api.Seat} */ { name: to }) =>
    quiet(to, () => make("reveal", { what, to }), {
      "aria-label": `Tell ${to} ${what}`,
      "aria-pressed": shown.includes(to),
    });
  const label = cue.kind === "foe" ? "Bring on" : "Show all";
  const toAll = button(isOpen ? `✓ ${label}` : label, () => make("reveal", { what }), {
    "aria-label": `Reveal ${what}`,
    class: isOpen && "quiet",
  });
  const players = cue.kind === "clue" && !isOpen ? seats.filter(({ npc }) => !npc) : [];
  return cueText(cue, toAll, h(".row", players.map(toOne)));
}

export function cueText(/** @type {Api.Cue} */ { kind, name, text, number }, control, ...more) {
  const title = [name, number > 1 && ` ×${number}`, h("small.label", KINDS[kind])];
  return h(
    ".cue.tight.fine",
    { key: name },
    h(".row.spread", h("h3", title), control),
    paragraphs(text, kind === "read" ? "p.aloud" : "p"),
    more,
  );
}

function callButton(/** @type {State} */ { host }, /** @type {Api.Check} */ { why, args }) {
  const call = async () => (await act("scenario/call", { check: why })) && scrollTo(0, 0);
  const who = args.who ?? host.picked;
  return button(who ? `Call: ${who}` : "Call", call, { "aria-label": `Call ${why}` });
}

export function checkRow(/** @type {Api.Check} */ { why, move, args, success, failure }, control) {
  const word = ([name, value]) => (value === true ? spoken(name) : `${spoken(name)} ${value}`);
  const given = Object.entries(args).filter(([name, value]) => name !== "who" && value !== "none");
  const roll = [move !== "check" && spoken(move), ...given.map(word)].filter(Boolean).join(", ");
  return h(
    ".cue.tight.fine",
    { key: why },
    h(".row.spread", h("h3", why, h("small.label", roll)), control),
    success && h("p", h("b.good", "Success "), success),
    failure && h("p", h("b.bad", "Failure "), failure),
  );
}
