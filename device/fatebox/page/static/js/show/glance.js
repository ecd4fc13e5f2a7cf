// The table as a whole: bowls, the game's summary and its standing odds.

import { h, items, spoken } from "../dom.js";
import { pips } from "./seat.js";

const MOST_TOKENS_DRAWN = 18;

export function glance(/** @type {State} */ { bowls, summary, chances, warnings }) {
  const counted = bowls.filter((bowl) => bowl.holds != null);
  const odds = Object.entries(chances);
  if (counted.length + summary.length + odds.length + warnings.length === 0) return null;
  const figure = (props, amount, label, more = null) =>
    h(".figure", props, h("b", amount), h("span.label", label), more);
  const bowl = (/** @type {Api.Pool} */ { label, holds }, place) =>
    figure({ class: `tint-${place}` }, holds, label, pips(Math.min(holds, MOST_TOKENS_DRAWN)));
  const chance = ([name, { percent, fraction }]) =>
    figure({ title: fraction }, percent, spoken(name));
  return h(
    "section.card.centred.glance",
    { "aria-label": "At a glance" },
    h(".row.figures", counted.map(bowl), odds.map(chance)),
    h("ul.row.centred.muted.fine.summary", items(summary)),
    warnings.map((line) => h("p.warning", { "data-spare": 0 }, line)),
  );
}
