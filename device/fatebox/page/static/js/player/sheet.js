// A player's own sheet, and a look at the others'.

import { button, card, h } from "../dom.js";
import { seatFace } from "../show/seat.js";
import { openSheet, wholeSheet } from "../show/sheet.js";
import { openLine, openOwn, rollThis } from "./moves.js";

const EDITS = { set: "Change a number", learn: "Add…", relearn: "Change…", forget: "Remove…" };

export const ownSeat = (/** @type {State} */ { seats, player }) =>
  seats.find(({ id }) => id === player.id);

export const ownFace = (/** @type {State} */ state) =>
  h("a.card.seat.own", { href: "#own-sheet" }, seatFace(state, ownSeat(state)));

export function ownSheet(/** @type {State} */ state, /** @type {Api.Player} */ mine) {
  const edits = mine.moves.filter(({ name, about }) => about && Object.hasOwn(EDITS, name));
  const edit = (/** @type {Api.PlayersMove} */ { name }) =>
    button(EDITS[name], () => openOwn(name));
  return [
    h(
      "article.card.stack",
      { "aria-label": "Your sheet" },
      wholeSheet(state, ownSeat(state), openLine),
      h(".tiles", edits.map(edit)),
    ),
    rollThis(state, mine),
  ];
}

export function others(/** @type {State} */ state) {
  const rest = state.seats.filter(({ id }) => id !== state.player.id);
  const seat = (/** @type {Api.Seat} */ each) =>
    button(seatFace(state, each, 2), () => openSheet(each.name), { class: "seat" });
  return rest.length > 0 && card("The others", h(".tiles", rest.map(seat)));
}

export const anotherSeat = () => h("a.button.quiet", { href: "#join" }, "Play another character");
