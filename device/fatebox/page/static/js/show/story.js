// Moves as the story tells them, event by event.

import { cached, request } from "../api.js";
import { button, h, spoken } from "../dom.js";
import { isThrow, thrown } from "./dice.js";
import { picturesButton } from "./pictures.js";

const PAGE = 30;
const MOST_AT_ONCE = 200;
const depths = {}; // by campaign: how many finished moves were asked for
const QUIET_KINDS = ["step", "no-gain"];
const TITLES = ["why", "heading"]; // kinds of events that lead their move
const TONES = { success: "good", failure: "bad" };

const saysNothing = (/** @type {Api.Verdict} */ { outcome, word }) =>
  outcome === "done" && word === spoken(outcome);

export const finished = (/** @type {Api.Told[]} */ moves) => moves.filter(({ id }) => id);

/** Any of it may be corrected, so each change reads it again, as far back as was asked for. */
export function storySoFar(/** @type {State} */ { campaign, seq }) {
  const depth = depths[campaign.id] ?? PAGE;
  /** @type {Api.Told[]} */
  const moves = cached("story", [seq, depth], () => newest(depth)) ?? [];
  const deeper = () => (depths[campaign.id] = depth + PAGE);
  return { moves, earlier: finished(moves).length >= depth && button("Earlier", deeper) };
}

async function newest(count, before = null) {
  const limit = Math.min(MOST_AT_ONCE, count);
  const page = await request("GET", "story", null, { before, limit });
  const isAll = limit === count || finished(page).length < limit;
  return isAll ? page : [...page, ...(await newest(count - limit, page.at(-1).id))];
}

export function events(list) {
  return h("ul.tight.events", list.map(event));
}

function event(/** @type {Api.Event} */ told) {
  const { kind, text, who, data, known_to } = told;
  return h(
    "li",
    { class: QUIET_KINDS.includes(kind) && "muted", "data-kind": kind },
    isThrow(told) ? [`${who ?? "The host"} rolls `, thrown(data).map((die) => [die, " "])] : text,
    isThrow(told) && data.auto && h("span.muted", "(by the box)"),
    known_to && h("span.secret", known_to),
  );
}

/** Newest first. `more` gives what else goes with a move, such as a button. */
export function story(/** @type {Api.Told[]} */ moves, more = (_move) => null) {
  const entry = (/** @type {Api.Told} */ move, place) =>
    h(
      "li",
      { "data-spare": -place },
      told(move),
      h(
        ".row.spread",
        events(move.events.filter(({ kind }) => !TITLES.includes(kind))),
        h(".row.fine.of-move", picturesButton(move), more(move)),
      ),
    );
  return h("ol.story", moves.map(entry));
}

function told(/** @type {Api.Told} */ move) {
  const heading = move.events.find(({ kind }) => kind === "heading");
  if (heading) return h("h3.heading", heading.text);
  const title = move.why ? [move.why, " ", h("span.roll", move.title)] : move.title;
  return h("p.told", h("strong", title), result(move.result));
}

function result(/** @type {Api.Verdict} */ result) {
  if (!result || saysNothing(result)) return null;
  const tone = TONES[result.outcome.split("-")[0]] ?? "plain";
  return h(`span.verdict.${tone}`, result.word, h("span.detail", result.detail));
}
