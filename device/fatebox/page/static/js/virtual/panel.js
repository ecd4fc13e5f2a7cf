// The box's face: the OLED, three check buttons, Back and the knob.

import { button, h, redraw } from "../dom.js";
import { work } from "./hands.js";
import { oled } from "./oled.js";
import { deal } from "./tray.js";

const CHECKS = ["left", "middle", "right"];
const HOLD_MS = 400;
const CLICK_DEGREES = 18;
const WHEEL_PER_CLICK = 60;
const PRESSED_BY = {
  Digit1: "left",
  Digit2: "middle",
  Digit3: "right",
  Backspace: "back",
  Enter: "knob",
};
const TURNED_BY = { ArrowLeft: -1, ArrowRight: 1 };
let angle = 0;
let wheeled = 0;
let holding = null;

export function panel({ host }, hardware, next) {
  const check = ({ label, hold }, place) =>
    h(
      ".control",
      key(CHECKS[place], label, {
        class: `check${next === "buttons" ? " next" : ""}`,
        "aria-keyshortcuts": place + 1,
      }),
      h("small", hold ? `hold: ${hold.label}` : ""),
    );
  const turner = (sign, steps, word) =>
    button(sign, () => turn(steps), {
      class: "round turner",
      "aria-label": `Turn the knob ${word}`,
    });
  const knob = {
    class: `knob${next === "knob" ? " next" : ""}`,
    "aria-label": "Press the knob",
    vars: { angle: `${angle}deg` },
    onwheel,
  };
  return h(
    "section.box",
    { "aria-label": "The box" },
    oled(hardware),
    h(
      ".controls",
      h(".checks", host.buttons.map(check)),
      h(".control", key("back", "Back", { class: "back" }), h("small", "hold: drop")),
      h(
        ".control.dial",
        h(".row", turner("‹", -1, "left"), key("knob", "", knob), turner("›", 1, "right")),
        h("small", "turn and press"),
      ),
    ),
  );
}

/** A long press is a hold, and so is a press with Shift. */
function key(name, label, props) {
  const onpointerdown = () => {
    const hold = () => {
      press(name, true);
      holding.done = true;
    };
    holding = { timer: setTimeout(hold, HOLD_MS) };
  };
  const release = () => clearTimeout(holding?.timer);
  const onclick = (event) => {
    const wasHeld = holding?.done && event.detail > 0;
    if (!wasHeld) press(name, event.shiftKey);
  };
  const oncontextmenu = (event) => event.preventDefault();
  return button(label, onclick, {
    ...props,
    onpointerdown,
    onpointerup: release,
    onpointerleave: release,
    oncontextmenu,
  });
}

function press(button, held) {
  work("press", { button, held });
}

function turn(steps) {
  angle += steps * CLICK_DEGREES;
  work("turn", { steps });
  redraw();
}

function onwheel(event) {
  event.preventDefault();
  wheeled += event.deltaY;
  if (Math.abs(wheeled) < WHEEL_PER_CLICK) return;
  turn(Math.sign(wheeled));
  wheeled = 0;
}

export function onKey(event) {
  const { code, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !document.querySelector(".box")) return;
  if (
    target.closest("select, dialog") ||
    (code === "Enter" && target.closest("button, a, summary"))
  )
    return;
  if (code in TURNED_BY) {
    turn(TURNED_BY[code]);
    document.querySelector(".knob").focus({ preventScroll: true }); // so that Enter presses it
  } else if (event.repeat) return;
  else if (code in PRESSED_BY) press(PRESSED_BY[code], event.shiftKey);
  else if (code === "KeyT") deal();
  else return;
  event.preventDefault();
}
