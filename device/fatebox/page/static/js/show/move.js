// The move on the stage: its verdict with the gravest thing first, and its open question.

import { h } from "../dom.js";

const VERBS = { dice: "throw", card: "turn", choice: "choose" };
const FEW = 3; // characters whom a move changes
const LOOKING_BACK = ["drop", "undo"];

/** After a drop or an undo, the move shown is an earlier one, and must not pass for news. */
export const isOld = (/** @type {State} */ { change, asking }) =>
  !asking && LOOKING_BACK.includes(change?.kind);

/** The large word: the verdict so far, or else what the box is waiting for. */
export function headline(/** @type {State} */ state) {
  const { move, asking, verdict } = state;
  const decided = Boolean(verdict?.about || (verdict?.result && (!asking || asking.optional)));
  const eyebrow = asking || decided ? move?.title : "The last move";
  const waiting = h("h2.word", { class: !asking && "small" }, asking?.label ?? move?.title);
  return h(
    ".headline",
    { "aria-live": "polite" },
    h("p.eyebrow", isOld(state) ? `Earlier${decided ? ` · ${eyebrow}` : ""}` : eyebrow),
    move?.why && h("p.why", move.why),
    decided ? largeWord(state) : [null, waiting, null],
    asking && question(asking, decided, state.host?.would_change ?? []),
    asking?.shared &&
      state.awaited.length > 0 &&
      h("p.awaited", `Waiting for ${state.awaited.join(" and ")}`),
    state.waits_in_secret && h("p.order", "The box is waiting for something secret"),
    state.waiting.length > 0 &&
      h("p.muted.waiting", `Waiting to be played again: ${state.waiting.join("; ")}`),
  );
}

function largeWord(/** @type {State} */ state) {
  const { word, tone, look, about, result, detail } = state.verdict;
  const style = look ? `${tone} look-${look}` : tone;
  const props = { key: state.move.ref + word, class: isOld(state) ? "small old" : style };
  return [
    about && h("p.about", about),
    h("h2.word", props, word),
    h("p.detail", [result !== word && result, detail].filter(Boolean).join(" · ")),
  ];
}

function question(/** @type {Api.Asking} */ asking, underVerdict, changes) {
  const who = asking.shared ? "" : `${asking.who ?? "The host"}: `;
  const job = asking.kind === "choice" ? "" : asking.wanted;
  const more = asking.kind === "card" && asking.count > 1 ? ` (${asking.count} to go)` : "";
  const order = `${asking.optional ? "may " : ""}${VERBS[asking.kind]} ${job}${more}`;
  const isOffer = asking.kind === "choice" && (underVerdict || asking.shared);
  return h(
    ".row.centred.question",
    h("p.order", who, isOffer ? asking.label : order),
    changes.map((text) => h("p", text)),
    changes.length === 0 && asking.hint && h("p.muted", asking.hint),
    asking.odds && h("p.odds", { title: asking.odds.fraction }, `${asking.odds.percent} chance`),
  );
}

/** What the move changed: what is grave, then each character in a line, then the rest. */
export function outcome(/** @type {Api.Announcement} */ verdict) {
  if (!verdict) return null;
  const { grave, stricken, each, net, news } = verdict;
  const names = new Set([...each, ...stricken.slice(1), ...net].map(({ who }) => who));
  const list = (texts, rank) =>
    texts.map((text, place) => h("li", { "data-spare": place > 0 ? rank - place : null }, text));
  return [
    h(`ul.centred.grave.${verdict.tone === "bad" ? "bad" : "plain"}`, list(grave, 300)),
    h(
      "ul.row.centred.chips.net",
      { class: names.size > FEW && "many" },
      [...names].map((name) => character(name, verdict)),
    ),
    h("ul.centred.news", list([...new Set(news)], 200)),
  ];
}

function character(name, /** @type {Api.Announcement} */ { stricken, each, net }) {
  const fared = [...stricken, ...each].find(({ who }) => who === name);
  return h(
    "li",
    h("bdi", name),
    fared && [" ", h(`span.${fared.tone}`, fared.word)],
    Object.entries(net.find(({ who }) => who === name)?.changes ?? {}).map(change),
  );
}

function change([noun, delta]) {
  return [" ", h("span", h("b", delta < 0 ? "−" : "+", Math.abs(delta)), ` ${noun}`)];
}

export function chores(/** @type {Api.Chore[]} */ list) {
  const chore = (/** @type {Api.Chore} */ { text, done }) =>
    h("li", { class: done && "done" }, text, done && " ✓");
  return (
    list.length > 0 &&
    h("ul.row.centred.chores", { "aria-label": "Tokens to move" }, list.map(chore))
  );
}
