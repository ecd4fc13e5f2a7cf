// The game's three buttons, and whose check it is. The box decides what a press does.

import { call } from "../api.js";
import { accept, inTurn, live, send } from "../live.js";
import { pauseTaps } from "../taps.js";
import { giveUpEntry } from "./entering.js";
import { openForm } from "./form.js";
import { showStage } from "./in-view.js";
import { clearPad, extras } from "./next-throw.js";

export function pick(who) {
  inTurn(async () => {
    if (who !== live.state.host.picked) await giveUpEntry();
    await send("pick", { who });
  });
}

export function press(place, held = false) {
  if (held) pauseTaps(); // only the three buttons themselves add up
  inTurn(async () => {
    const { picked: who, buttons } = live.state.host;
    const { move } = (held && buttons[place].hold) || buttons[place];
    const args = move === "throw" ? extras() : {};
    const { form } = await call("POST", `buttons/${place}`, { held, who, args });
    if (move === "throw") clearPad();
    if (form) return openForm(form.move, form.args, form.ask);
    accept(await call("GET", "state")); // the stream may be a moment behind
    showStage();
  });
}
