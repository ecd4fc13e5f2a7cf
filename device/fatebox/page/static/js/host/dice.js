// A slot for each die, and a key for each face. What is entered stays until it is confirmed.

import { button, chips, form, group, h, textBox } from "../dom.js";
import { faceName } from "../show/dice.js";
import { keep, kept } from "../storage.js";

const MOST_KEYS = 20;
const FUDGE_FACES = { 1: "-", 2: "-", 3: "0", 4: "0", 5: "+", 6: "+" };
const TENS_FACES = Object.fromEntries([...Array(10).keys()].map((n) => [n + 1, `${n}0`]));
const pads = kept("pads") ?? {};
const byName = {}; // for each kind of die: whether the host reads it by its symbols

/**
 * `name` tells the pads on one page apart, and `of` is the throw that this one is for. A `reading`
 * fills the slots once, when it first comes.
 */
export function dicePad(
  { name, of },
  /** @type {Api.Asking} */ asking,
  /** @type {Partial<Api.Reading>} */ reading,
  send,
) {
  const pad = padFor(name, JSON.stringify([of, asking.die, asking.count]), asking.count, reading);
  keep("pads", pads);
  const kinds = asking.dice;
  const mixed = new Set(kinds).size > 1;
  const die = dieOf(kinds[pad.at], mixed ? {} : asking.faces);
  const named = Object.keys(die.faces).length === die.sides;
  const showsNames = named && (byName[die.kind] ?? die.kind !== "d6");
  const confirm = async () => {
    // By the time of a slow reply, the next throw's pad may already be in use.
    if ((await send(pad.values)) && pads[name] === pad) delete pads[name];
  };
  const slots = pad.values.map((_, place) =>
    slot(pad, place, asking.roles[place] || (mixed && kinds[place])),
  );
  return h(
    ".stack.pad",
    group(".row.centred", "The dice", slots),
    showsNames ? nameKeys(pad, die) : numberEntry(pad, die),
    h(
      ".row",
      named &&
        die.kind !== "percentile" &&
        button(showsNames ? "Numbers" : "Symbols", () => (byName[die.kind] = !showsNames)),
      button("Confirm", confirm, { class: "primary", disabled: pad.values.includes(null) }),
    ),
  );
}

function padFor(name, of, count, /** @type {Partial<Api.Reading>} */ reading) {
  const seen = reading && JSON.stringify([reading.values, reading.doubts]);
  if (pads[name]?.of !== of || (seen && seen !== pads[name].seen)) {
    const values = Array.from({ length: count }, (_, place) => reading?.values[place] ?? null);
    pads[name] = { of, seen, values, doubts: [...(reading?.doubts ?? [])], at: 0, tens: null };
    advance(pads[name]);
  }
  return pads[name];
}

function dieOf(kind, faces) {
  if (kind === "percentile") return { kind, sides: 10, faces: TENS_FACES };
  if (kind === "fudge") return { kind, sides: 6, faces: FUDGE_FACES };
  return { kind, sides: Number(kind.slice(1)), faces };
}

function slot(pad, place, kind) {
  const [value, doubted] = [pad.values[place], pad.doubts.includes(place)];
  const pick = () => Object.assign(pad, { at: place, tens: null });
  return button([value ?? "", kind && h("small", kind === "fudge" ? "dF" : kind)], pick, {
    class: ["slot", value == null && "empty", doubted && "doubt"].filter(Boolean).join(" "),
    "aria-pressed": place === pad.at,
    "aria-label": `Die ${place + 1}${kind ? ` (${kind})` : ""}: ${value == null ? "not given" : faceName(value)}${doubted ? ", in doubt" : ""}`,
  });
}

const upTo = (count) => Array.from({ length: count }, (_, place) => place);

function nameKeys(pad, { faces }) {
  const key = (name) => button(name, () => enter(pad, name), { "aria-label": faceName(name) });
  return group(".keys.names", "Faces", [...new Set(Object.values(faces))].map(key));
}

function numberEntry(pad, { sides, faces }) {
  if (sides === 100) return percentileKeys(pad);
  if (sides > MOST_KEYS) return numberBox(pad, sides);
  const key = (place) => {
    const number = String(place + 1);
    const props = { "aria-label": number, "aria-description": faces[number] };
    return button(number, () => enter(pad, number), props);
  };
  return group(sides % 5 === 0 ? ".keys.fives" : ".keys", "Faces", upTo(sides).map(key));
}

/** As the two dice show it: the tens, then the units. 00 and 0 are 100. */
function percentileKeys(pad) {
  const digits = upTo(10).map((digit) => [digit, `${digit}0`]);
  const tens = chips(digits, [pad.tens], (digit) => (pad.tens = digit));
  const units = (digit) =>
    button(String(digit), () => enter(pad, String(pad.tens * 10 + digit || 100)), {
      disabled: pad.tens == null,
    });
  return [group(".keys.fives", "Tens", tens), group(".keys.fives", "Units", upTo(10).map(units))];
}

function numberBox(pad, sides) {
  const box = { type: "number", name: "face", min: 1, max: sides, required: true };
  const submit = ({ face }, { target }) => {
    enter(pad, String(Number(face)));
    target.reset();
  };
  const input = textBox({ ...box, "aria-label": "The face", placeholder: `1 to ${sides}` });
  return form({ class: "row joined" }, submit, input, h("button", "Enter"));
}

function enter(pad, face) {
  pad.values[pad.at] = face;
  pad.doubts = pad.doubts.filter((place) => place !== pad.at);
  pad.tens = null;
  advance(pad);
}

/** To the first die that is missing or in doubt, if there is one. */
function advance(pad) {
  const next = pad.values.findIndex((value, place) => value == null || pad.doubts.includes(place));
  if (next >= 0) pad.at = next;
}
