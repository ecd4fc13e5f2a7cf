// A move as it is told: its verdict, its open question and its events.

import { h, spoken } from "../dom.js";

const QUIET_KINDS = ["step", "no-gain"];
const TONES = { success: "good", failure: "bad" };
const VERBS = { dice: "throw", card: "turn", choice: "choose" };

const saysNothing = ({ outcome, word }) => outcome === "done" && word === spoken(outcome);
export const hasVerdict = (move) => move?.result && !saysNothing(move.result);
export const tone = (result) => TONES[result.outcome.split("-")[0]] ?? "plain";

/** The large word: the verdict so far, or else what the box is waiting for. */
export function headline({ move, asking }) {
  const verdict = hasVerdict(move) && (!asking || asking.optional);
  return h(
    ".headline",
    { "aria-live": "polite" },
    h("p.eyebrow", asking || verdict ? move?.title : "The last move"),
    verdict
      ? [
          h(`h2.word.${tone(move.result)}`, { key: move.id + move.result.word }, move.result.word),
          h("p.detail", move.result.detail),
        ]
      : [h("h2.word", { class: !asking && "small" }, asking?.label ?? move?.title), null],
    asking && question(asking, verdict),
  );
}

function question(asking, named) {
  const who = asking.who ?? "The host";
  const job = asking.kind === "choice" ? "" : asking.wanted;
  const more = asking.kind === "card" && asking.count > 1 ? ` (${asking.count} to go)` : "";
  const order = `${who}: ${asking.optional ? "may " : ""}${VERBS[asking.kind]} ${job}${more}`;
  return h(
    ".question",
    h("p.order", named ? `${who}: ${asking.label}` : order),
    asking.hint && h("p.muted", asking.hint),
    asking.odds && h("p.odds", { title: asking.odds.fraction }, `${asking.odds.percent} chance`),
  );
}

export function events(move, latest = Infinity) {
  return h("ul.events", (move?.events ?? []).slice(-latest).map(event));
}

function event({ kind, text, who, data, secret }) {
  const thrown = kind === "dice" && Array.isArray(data.faces);
  return h(
    "li",
    { class: QUIET_KINDS.includes(kind) && "muted", "data-kind": kind },
    thrown
      ? [`${who ?? "The host"} rolls `, data.faces.map((face) => [h("span.die", face), " "])]
      : text,
    secret && h("span.secret", "host only"),
  );
}

export function chores(list) {
  const chore = ({ text, done }) => h("li", { class: done && "done" }, text, done && " ✓");
  return list.length > 0 && h("ul.chores", { "aria-label": "Tokens to move" }, list.map(chore));
}

/** Finished moves, newest first. */
export function story(moves) {
  const entry = (move) =>
    h(
      "li",
      h(
        "p.told",
        h("strong", move.title),
        hasVerdict(move) && h(`span.verdict.${tone(move.result)}`, spoken(move.result.word)),
      ),
      events(move),
    );
  return h("ol.story", moves.map(entry));
}
