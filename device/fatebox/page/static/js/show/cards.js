// Tarot cards: their suits, and their pictures from the table's own deck.

import { address } from "../api.js";
import { chips, h, spoken } from "../dom.js";

export const MAJORS = "Majors";

/** `three-of-cups` is of the Cups, but `wheel-of-fortune` is a Major. */
function suitOf(card) {
  const suit = card.match(/-of-(wands|cups|swords|pentacles)$/)?.[1];
  return suit ? spoken(suit) : MAJORS;
}

/** A tab for each suit among the `options`, and the cards of the one that is open. */
export function bySuit(/** @type {Api.Labelled[]} */ options, suit, open) {
  const suits = [...new Set(options.map(({ id }) => suitOf(id)))].map((each) => [each, each]);
  return {
    tabs: chips(suits, [suit], open),
    cards: options.filter(({ id }) => suitOf(id) === suit),
  };
}

export function cardPicture(card, title) {
  return h("img.tarot", { key: card, src: address(`cards/${card}/picture`), alt: title });
}
