// The middle of the table view: the verdict, the cards and dice that made it, and what it changed.

import { h } from "../dom.js";
import { cardPicture } from "../show/cards.js";
import { isThrow, thrown } from "../show/dice.js";
import { chores, headline, isOld, outcome } from "../show/move.js";
import { lastPicture } from "../show/pictures.js";
import { recap } from "../show/recap.js";

const CROWDED = 4; // cards and throws
const HEADLINED = ["why", "heading"];
const MOST_OPTIONS = 5; // the best come first

const isCard = (/** @type {Api.Event} */ { kind, data }) => kind === "card" && data.card;

const hasOutcome = (verdict) =>
  ["grave", "each", "net", "news"].some((part) => verdict?.[part].length);

export const momentOf = (/** @type {State} */ state) =>
  (!isOld(state) && state.verdict?.moment) || null;

export function stage(/** @type {State} */ state) {
  const { move, verdict, change, asking } = state;
  const told = move?.events ?? [];
  const moment = momentOf(state);
  const looking = state.recap && [recap(state.recap), asking && h("p.muted", asking.hint)];
  const playing = () => [
    change?.said && h("p.taken-back", change.said),
    headline(state),
    asking?.kind === "choice" && choices(asking),
    move && props(move),
  ];
  return h(
    "section.card.stage",
    {
      "aria-label": "The move",
      "data-fit": 0.62,
      class: !looking && moment && `moment is-${moment}`,
    },
    looking || playing(),
    hasOutcome(verdict) ? outcome(verdict) : !looking && retold(told, verdict?.word),
    chores(state.chores),
  );
}

function choices(/** @type {Api.Asking} */ { options, notes }) {
  const option = (/** @type {Api.Labelled} */ { id, label }, place) =>
    h("li", { "data-spare": 100 - place }, label, notes[id] && h("span.plain", ` ${notes[id]}`));
  return (
    options.length > 1 &&
    h("ul.row.centred.chips.options", options.slice(0, MOST_OPTIONS).map(option))
  );
}

/** Where there is no room for them all, the earliest go first, and the last never does. */
function props(/** @type {Api.Told} */ move) {
  const { events, ref, result } = move;
  const shown = events.filter((event) => isCard(event) || isThrow(event));
  const several = new Set(shown.map(({ who }) => who)).size > 1;
  const all = /** @type {boolean[]} */ (result?.facts.kept ?? []);
  const faces = /** @type {string[]} */ (shown[0]?.data.faces ?? []);
  const kept = shown.length === 1 && faces.length === all.length ? all : [];
  const counted = (die, place) => h("span", { class: kept[place] === false && "dropped" }, die);
  const prop = (/** @type {Api.Event} */ event, place) => {
    const { who, data } = event;
    const what = isCard(event) ? data.title : shown.length > 1 && data.label;
    const caption = [several && (who ?? "The host"), what].filter(Boolean).join(": ");
    const isLast = place === shown.length - 1;
    return h(
      "figure.tight",
      { key: `${ref} ${event.text}`, "data-spare": isLast ? null : place },
      isCard(event)
        ? cardPicture(data.card, data.title)
        : h(".row.centred.handful", thrown(lying(event, events)).map(counted)),
      h("figcaption", caption, isLast && data.gist && h("span.gist", data.gist)),
    );
  };
  return h(
    ".row.centred.props",
    { class: shown.length > CROWDED && "crowded" },
    shown.map(prop),
    lastPicture(move),
  );
}

/** A later event may give the faces anew, as a swap does, until that character throws again. */
function lying(/** @type {Api.Event} */ event, /** @type {Api.Event[]} */ events) {
  let { data } = event;
  for (const later of events.slice(events.indexOf(event) + 1)) {
    if (later.who !== event.who || !later.data.faces) continue;
    if (isThrow(later)) break;
    data = { sides: data.sides, faces: later.data.faces };
  }
  return data;
}

/** For a move that changed nothing of note, such as a note or a new seat. */
function retold(/** @type {Api.Event[]} */ told, word) {
  const rest = told.filter(
    (event) => !isCard(event) && !isThrow(event) && !HEADLINED.includes(event.kind),
  );
  if (rest.length > 0 && rest.every(({ kind }) => kind === "reading" || kind === "clue")) {
    return h(
      ".reading",
      rest.map(({ text }) => h("p", text.replace(`${word}: `, ""))),
    );
  }
  const line = (/** @type {Api.Event} */ { text }, place) =>
    h("li", { "data-spare": place < rest.length - 1 ? 100 + place : null }, text);
  return h("ul.centred.news", rest.map(line));
}
