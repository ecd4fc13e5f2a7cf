// The Sheets tab: everyone's whole sheet in seating order, and the moves that can be about them.

import { button, fold, h, primary, round } from "../dom.js";
import { make } from "../live.js";
import { wholeSheet } from "../show/sheet.js";
import { savedCharacters } from "./characters.js";
import { moveButtons, openCall, openForm } from "./form.js";

export function sheets(/** @type {State} */ state) {
  const seatOne = primary("Seat a character", () => openForm("seat"));
  const seated = state.seats.map((seat, place) =>
    sheet(state, seat, null, edits(state, seat, place)),
  );
  const hidden = state.host.backstage.map((seat) => backstage(state, seat));
  return [
    h(".row.spread", h("p.muted", "Tap a line to change it."), seatOne),
    h(".tiles.characters", seated, hidden),
    savedCharacters(state),
  ];
}

const movesFor = (/** @type {State} */ { host }, who) =>
  host.moves.filter((move) => move.who?.includes(who) && !move.unavailable);

function sheet(/** @type {State} */ state, /** @type {Api.Seat} */ seat, heading, controls) {
  return h(
    "article.card.stack.character",
    { key: seat.name, "aria-label": seat.name }, // keyed, so that no button changes hands under a finger
    h("p.eyebrow", heading),
    wholeSheet(state, seat, openCall),
    controls,
    fold("Moves", moveButtons(movesFor(state, seat.name), seat.name)),
  );
}

/** Nobody else is told that they exist. */
function backstage(/** @type {State} */ state, /** @type {Api.Seat} */ seat) {
  const props = { class: "primary", "aria-label": `Reveal ${seat.name}` };
  const reveal = button("Reveal", () => make("reveal", { what: seat.name }), props);
  return sheet(state, seat, "Backstage", reveal);
}

function edits(/** @type {State} */ state, /** @type {Api.Seat} */ { name: who }, place) {
  const opener = (label, move, meaning) =>
    button(label, () => openForm(move, { who }), { "aria-label": meaning });
  const shift = (sign, word, by, to) =>
    round(sign, `Seat ${who} ${word}`, () => make("reseat", { who, place: by }), {
      disabled: !state.seats[to],
    });
  const learns = movesFor(state, who).some(({ name }) => name === "learn");
  return h(
    ".row.spread",
    h(
      ".row",
      opener("Edit", "set", `Edit ${who}`),
      learns && opener("Add…", "learn", `Add to ${who}'s sheet`),
    ),
    h(".row", shift("↑", "earlier", "-=1", place - 1), shift("↓", "later", "+=1", place + 1)),
  );
}
