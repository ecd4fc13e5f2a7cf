// Turning a card of the visitor's choice. Looking through the deck turns nothing.

import { closeDialog, openDialog } from "../dialog.js";
import { button, group, h } from "../dom.js";
import { sendInTurn } from "../live.js";
import { bySuit, cardPicture, MAJORS } from "../show/cards.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
let suit = MAJORS;

export function pickACard() {
  openDialog("Pick a card", deck);
}

function deck(/** @type {State} */ { asking }) {
  if (asking?.kind !== "card") return h("p.muted", "The box is no longer asking for a card.");
  const { tabs, cards } = bySuit(asking.options, suit, (picked) => (suit = picked));
  const card = (/** @type {Api.Labelled} */ { id, label }) =>
    button(cardPicture(id, label), () => turn(id));
  return h(
    ".stack",
    { onkeydown },
    group(".row", "Suits", tabs),
    h(".tiles.deck", cards.map(card)),
  );
}

function turn(card) {
  closeDialog();
  sendInTurn("virtual/card", { card });
}

function onkeydown(event) {
  if (!Object.hasOwn(STEPS, event.key)) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  buttons[buttons.indexOf(event.target) + STEPS[event.key]]?.focus();
}
