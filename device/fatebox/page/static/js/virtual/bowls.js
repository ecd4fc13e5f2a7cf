// The token bowls on their scales.

import { button, h } from "../dom.js";
import { sendInTurn } from "../live.js";

const GOLDEN_ANGLE = 2.39996;
const MOST_DRAWN = 24;

export function bowls(/** @type {State} */ state, /** @type {Api.Hardware} */ { held }) {
  if (held.length === 0 || state.bowls.length === 0) return null;
  return h(
    "section.row.joined.bowls",
    { "aria-label": "The bowls" },
    state.bowls.map((each, place) => bowl(each, place, held[place], state.chores)),
  );
}

function bowl(
  /** @type {Api.Pool} */ { id, label },
  place,
  count,
  /** @type {Api.Chore[]} */ chores,
) {
  const owed = Math.sign(chores.find((chore) => chore.bowl === id && !chore.done)?.tokens ?? 0);
  const hand = (sign, tokens, words) =>
    button(sign, () => sendInTurn("virtual/tokens", { bowl: place, tokens }), {
      class: `round${owed === tokens ? " next" : ""}`,
      "aria-label": words,
      disabled: count + tokens < 0,
    });
  return h(
    `.row.joined.centred.place.tint-${place}`,
    hand("−", -1, `Take a token from the ${label} bowl`),
    h(
      "figure",
      h(".bowl", Array.from({ length: Math.min(count, MOST_DRAWN) }, token)),
      h("figcaption.label", `${label} · ${count}`),
    ),
    hand("+", 1, `Drop a token in the ${label} bowl`),
  );
}

/** Tokens lie as a sunflower's seeds do, from the middle out. */
function token(_, place) {
  const [radius, turn] = [Math.min(32, 11.5 * Math.sqrt(place + 0.4)), place * GOLDEN_ANGLE];
  return h("i", { vars: { x: `${radius * Math.cos(turn)}%`, y: `${radius * Math.sin(turn)}%` } });
}
