// The Sheets tab: everyone's sheet in seating order, and the moves that can be about them.

import { button, h, spoken } from "../dom.js";
import { act } from "../live.js";
import { seatFace } from "../show/seat.js";
import { openForm } from "./form.js";
import { moveButton } from "./moves.js";

const ON_THE_FACE = ["name", "away", "npc"];

export function sheets(state) {
  return [
    h(
      ".row.spread",
      h("p.muted", "Seats run clockwise."),
      button("Seat a character", () => openForm("seat"), { class: "primary" }),
    ),
    h(
      ".cards",
      state.seats.map((seat, place) => sheet(state, seat, place)),
    ),
  ];
}

function sheet(state, seat, place) {
  const { name: who } = seat;
  const shown = [...ON_THE_FACE, ...seat.gauges.map(({ label }) => label.toLowerCase())];
  const rows = Object.entries(seat.sheet)
    .filter(([key, value]) => value !== 0 && !shown.includes(key))
    .map(([key, value]) => [state.host.sheet_labels[key] ?? spoken(key), inWords(value)])
    .filter(([, words]) => words);
  const shift = (sign, word, to) =>
    button(sign, () => act("moves/reseat", { args: { who, place: to } }), {
      class: "quiet round",
      "aria-label": `Seat ${who} ${word}`,
      disabled: to < 1 || to > state.seats.length,
    });
  const theirs = state.host.moves.filter((move) => move.who?.includes(who) && !move.unavailable);
  return h(
    "article.card.character",
    { key: who, "aria-label": who }, // keyed, so that no button changes hands under a finger
    h(".seat", seatFace(state, seat)),
    h(
      "dl",
      rows.map(([label, words]) =>
        h("div", { class: words.length > 12 && "long" }, h("dt", label), h("dd", words)),
      ),
    ),
    h(
      ".row.spread",
      button("Edit", () => openForm("set", { who }), { "aria-label": `Edit ${who}` }),
      h(".row", shift("↑", "earlier", place), shift("↓", "later", place + 2)),
    ),
    h(
      "details",
      h("summary", "Moves"),
      h(
        ".moves",
        theirs.map((move) => moveButton(move, who)),
      ),
    ),
  );
}

/** Any value of a sheet; nothing for what is unset, off or empty. */
function inWords(value) {
  if (value == null || value === false) return "";
  if (value === true) return "yes";
  if (typeof value !== "object") return String(value);
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(([key, item]) => {
    const words = inWords(item);
    if (isList || !words || key === "name") return words;
    return item === true ? spoken(key) : `${spoken(key)}\u00a0${words}`;
  });
  const nested = Object.values(value).some((item) => item && typeof item === "object");
  return parts.filter(Boolean).join(nested ? "; " : ", ");
}
