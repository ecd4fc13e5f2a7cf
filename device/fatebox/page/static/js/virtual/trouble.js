// Switches that make the hardware misbehave.

import { h, toggle } from "../dom.js";
import { sendInTurn } from "../live.js";

const CABLES = { camera: "Camera cable", bowls: "Bowls' cable", oled: "Screen cable" };

export const mischief = { cocked: false, symbols: false };

export function trouble(/** @type {Api.Hardware} */ { plugged, hand }) {
  const cable = ([part, on]) =>
    toggle(CABLES[part], on, (plugged) => sendInTurn("virtual/plug", { part, plugged }));
  return h(
    "section.card.row.trouble",
    h("h2", "Make trouble"),
    "camera" in plugged && [
      toggle("Cock a die", mischief.cocked, (on) => (mischief.cocked = on)),
      toggle("Skull and Cthulhu dice", mischief.symbols, (on) => (mischief.symbols = on)),
      toggle("A hand in the tray", hand, (there) => sendInTurn("virtual/hand", { there })),
    ],
    Object.entries(plugged).map(cable),
    h(
      "p.muted.fine.shortcuts",
      "Keys: 1 2 3 are the buttons, ← → and Enter the knob, Backspace is Back, T the tray. Shift holds.",
    ),
  );
}
