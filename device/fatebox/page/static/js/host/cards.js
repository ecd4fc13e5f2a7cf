// Picking a card: the camera's guess, or a suit and then a card of it.

import { button, group, h, primary, spoken } from "../dom.js";
import { bySuit, MAJORS } from "../show/cards.js";

const pads = {};

export function cardPad(
  { name, of },
  /** @type {Api.Asking} */ { options },
  /** @type {Api.Reading} */ reading,
  send,
) {
  if (pads[name]?.of !== of) pads[name] = { of, suit: null };
  const open = pads[name];
  const guess = reading?.values[0];
  const { tabs, cards } = bySuit(options, open.suit, (suit) => (open.suit = suit));
  const key = (/** @type {Api.Labelled} */ { id, label }) =>
    button(open.suit === MAJORS ? label : label.split(" ")[0], () => send(id), {
      "aria-label": label,
    });
  return h(
    ".stack.pad",
    guess && primary(`Yes, it is ${nameOf(guess, options)}`, () => send(guess, reading.insist)),
    group(".keys.suits", "Suits", tabs),
    h(".keys.names", cards.map(key)),
  );
}

export const nameOf = (value, /** @type {Api.Labelled[]} */ options) =>
  options.find(({ id }) => id === value)?.label ?? spoken(value);
