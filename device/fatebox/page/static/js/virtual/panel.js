// The box's face: the OLED, three check buttons, Back and the knob.

import { button, h, redraw } from "../dom.js";
import { live, sendInTurn } from "../live.js";
import { oled } from "./oled.js";
import { deal } from "./tray.js";

const CHECKS = ["left", "middle", "right"];
const CLICK_DEGREES = 18;
const WHEEL_PER_CLICK = 60;
const presser = (name) => (held) => press(name, held);
const ACTIONS = {
  Digit1: presser("left"),
  Digit2: presser("middle"),
  Digit3: presser("right"),
  Backspace: presser("back"),
  Enter: presser("knob"),
  NumpadEnter: presser("knob"),
  ArrowLeft: () => turn(-1),
  ArrowRight: () => turn(1),
  KeyT: () => deal(),
};
let angle = 0;
let wheeled = 0;
let holding = null;
let tabbed = false; // the focus is where Tab put it, and not where a click left it

export function panel(/** @type {State} */ { host }, /** @type {Api.Hardware} */ hardware, next) {
  const check = (/** @type {Api.Shortcut} */ { label, hold }, place) =>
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
    { "aria-label": "The box", vars: { hold: `${hardware.hold_s}s` } },
    oled(hardware),
    h(
      ".row.controls",
      h(".row.even.checks", host.buttons.map(check)),
      h(".control", key("back", "Back", { class: "back" }), h("small", "hold: drop")),
      h(
        ".control.knob-control",
        h(".row.joined", turner("‹", -1, "left"), key("knob", "", knob), turner("›", 1, "right")),
        h("small", "turn and press"),
      ),
    ),
  );
}

/** A press as long as the box's own hold is one, and so is a press with Shift. */
function key(name, label, props) {
  const onpointerdown = () => {
    const hold = () => {
      press(name, true);
      holding.done = true;
    };
    holding = { timer: setTimeout(hold, live.hardware.hold_s * 1000) };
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
  sendInTurn("virtual/press", { button, held });
}

function turn(steps) {
  angle += steps * CLICK_DEGREES;
  sendInTurn("virtual/turn", { steps });
  redraw();
}

function onwheel(event) {
  event.preventDefault();
  wheeled += event.deltaY;
  if (Math.abs(wheeled) < WHEEL_PER_CLICK) return;
  turn(Math.sign(wheeled));
  wheeled = 0;
}

function onKey(event) {
  const { code, target } = event;
  if (code === "Tab") tabbed = true;
  if (event.ctrlKey || event.metaKey || event.altKey || !document.querySelector(".box")) return;
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Enter" && tabbed && target.closest("button, a")) return;
  const action = ACTIONS[code];
  if (!action) return;
  event.preventDefault();
  tabbed = false;
  if (!event.repeat || code.startsWith("Arrow")) action(event.shiftKey);
}

addEventListener("keydown", onKey);
addEventListener("pointerdown", () => (tabbed = false));
