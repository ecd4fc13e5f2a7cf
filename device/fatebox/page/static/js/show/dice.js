// Thrown dice, each drawn in the shape of its kind.

import { h, spoken } from "../dom.js";

const SHAPES = ["d4", "d6", "d8", "d10", "d12", "d20"];
const FUDGE_SIGNS = { "-": "−", 0: "", "+": "+" };
// Which of nine places, row by row, each face of a d6 has a pip in.
const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };

const FUDGE_NAMES = new Map(Object.entries({ "-": "minus", 0: "blank", "+": "plus" }));

/** For a screen reader, which skips a lone sign. */
export const faceName = (face) => FUDGE_NAMES.get(face) ?? face;

export const isThrow = (/** @type {Api.Event} */ { kind, data }) =>
  kind === "dice" && Array.isArray(data.faces);

/** The dice of a `dice` event. Older ones give only their sides. */
export function thrown(/** @type {Record<string, *>} */ { faces, sides, dice, names }) {
  return faces.map((face, place) => die(dice?.[place] ?? `d${sides}`, names?.[place] || face));
}

function die(kind, face) {
  const shape = SHAPES.includes(kind) ? kind : "other";
  const props = { role: "img", "aria-label": faceName(face), title: kind };
  if (Object.hasOwn(FUDGE_SIGNS, face)) return h("span.die.fudge", props, FUDGE_SIGNS[face]);
  if (face === "skull") return h("span.die.skull", props);
  if (Number.isNaN(Number(face))) return h("span.die.named", props, spoken(face));
  if (kind !== "d6") return h(`span.die.shaped.${shape}`, props, h("b", face));
  const pip = (place) =>
    h("i", { vars: { row: Math.floor(place / 3) + 1, column: (place % 3) + 1 } });
  return h("span.die.d6", props, [...PIPS[face]].map(pip));
}
