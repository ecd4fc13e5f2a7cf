// Tarot cards: their suits, and their pictures from the table's own deck.

import { address } from "../api.js";
import { h, spoken } from "../dom.js";

export const MAJORS = "Majors";

/** `three-of-cups` is of the Cups, but `wheel-of-fortune` is a Major. */
export function suitOf(card) {
  const suit = card.match(/-of-(wands|cups|swords|pentacles)$/)?.[1];
  return suit ? spoken(suit) : MAJORS;
}

export function cardPicture(card, title) {
  return h("img.tarot", { key: card, src: address(`cards/${card}/picture`), alt: title });
}
