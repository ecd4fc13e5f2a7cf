// Whose check it is. A crowded table gets smaller seats, so that a phone shows them all at once.

import { button, h } from "../dom.js";
import { seatFace } from "../show/seat.js";
import { pick } from "./checks.js";

const ROOMY = 4;

export function seats(/** @type {State} */ state) {
  const seat = (/** @type {Api.Seat} */ each) => {
    const isPicked = each.name === state.host.picked;
    const isUp = each.name === state.up;
    return button(seatFace(state, each, 2), () => pick(each.name), {
      key: isUp, // made anew when its turn comes, and so brought into view
      made: isUp ? bringIntoView : null,
      class: `seat${each.npc ? " foe" : ""}`,
      "aria-pressed": isPicked,
    });
  };
  const words = state.seats.flatMap(({ name }) => name.split(/[ -]/));
  const letters = Math.max(0, ...words.map(({ length }) => length)); // so that none is broken
  const crowded = state.seats.length > ROOMY;
  return h(
    ".tiles.seats",
    { role: "group", "aria-label": "Whose check", class: crowded && "crowded", vars: { letters } },
    state.seats.map(seat),
  );
}

function bringIntoView(seat) {
  requestAnimationFrame(() => seat.parentNode?.scrollTo(0, seat.offsetTop - seat.offsetHeight));
}
