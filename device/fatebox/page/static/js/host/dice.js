// A slot for each die, and a key for each face.

import { button, h, redraw } from "../dom.js";

let pad = {};
const byName = {}; // for each kind of die: whether the host reads it by its symbols

const signature = (asking, reading) => JSON.stringify([asking.id, reading?.values ?? null]);

/** Fill the slots with an answer that was taken back. */
export function startFrom(asking, values) {
  if (!Array.isArray(values) || values.length !== asking.count) return;
  pad = { of: signature(asking), values: [...values], doubts: [], at: 0 };
  redraw();
}

export function dicePad(asking, reading, send) {
  const of = signature(asking, reading);
  if (pad.of !== of) {
    const values = Array.from(
      { length: asking.count },
      (_, place) => reading?.values[place] ?? null,
    );
    pad = { of, values, doubts: [...(reading?.doubts ?? [])], at: 0 };
    advance();
  }
  const named = Object.keys(asking.faces).length === asking.sides;
  const showsNames = named && (byName[asking.die] ?? asking.die !== "d6");
  const complete = !pad.values.includes(null);
  const confirm = { class: "primary", disabled: !complete };
  return h(
    ".pad",
    h(".slots", { role: "group", "aria-label": "The dice" }, pad.values.map(slot)),
    h(
      ".keys",
      { role: "group", "aria-label": "Faces", class: showsNames && "names" },
      showsNames ? nameKeys(asking) : numberKeys(asking),
    ),
    h(
      ".row",
      named && button(showsNames ? "Numbers" : "Symbols", () => (byName[asking.die] = !showsNames)),
      button("Confirm", () => send(pad.values), confirm),
    ),
  );
}

function slot(value, place) {
  const doubted = pad.doubts.includes(place);
  return button(value ?? "", () => (pad.at = place), {
    class: ["slot", value == null && "empty", doubted && "doubt"].filter(Boolean).join(" "),
    "aria-pressed": place === pad.at,
    "aria-label": `Die ${place + 1}: ${value ?? "not given"}${doubted ? ", in doubt" : ""}`,
  });
}

function nameKeys({ faces }) {
  return [...new Set(Object.values(faces))].map((name) => button(name, () => enter(name)));
}

function numberKeys({ faces, sides }) {
  return Array.from({ length: sides }, (_, place) => {
    const number = String(place + 1);
    const label = [number, faces[number] && h("small", faces[number])];
    return button(label, () => enter(number), { "aria-label": number });
  });
}

function enter(face) {
  pad.values[pad.at] = face;
  pad.doubts = pad.doubts.filter((place) => place !== pad.at);
  advance();
}

/** To the first die that is missing or in doubt, if there is one. */
function advance() {
  const next = pad.values.findIndex((value, place) => value == null || pad.doubts.includes(place));
  if (next >= 0) pad.at = next;
}
