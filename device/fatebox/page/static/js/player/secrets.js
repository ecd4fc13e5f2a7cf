// What waits for this player in private, and who throws their dice.

import { button, captioned, h, notice, toggle } from "../dom.js";
import { make } from "../live.js";
import { openLine, openOwn } from "./moves.js";
import { ownSeat } from "./sheet.js";

/** Each line of the board that is theirs to act on, such as a questionnaire. */
export function errands(/** @type {State} */ { board }, /** @type {Api.Player} */ { moves }) {
  const errand = (title, /** @type {Api.Line} */ { value, change }) => {
    const label = moves.find(({ name }) => name === change.move)?.label ?? "Open";
    const open = button(label, () => openLine(change));
    return notice({ class: "whispered", "aria-label": title }, captioned(title, value), open);
  };
  const own = (/** @type {Api.Section} */ { title, lines }) =>
    lines.filter(({ change }) => change).map((line) => errand(title, line));
  return h(".stack", board.map(own));
}

export function secretThrow() {
  const open = ({ target }) => {
    target.blur(); // else closing the form would scroll back here, away from the throw
    openOwn("throw", { secret: true }, ["against"]);
  };
  return button("Throw in secret", open);
}

export function boxRolls(/** @type {State} */ state) {
  const set = (on) => make("auto", { what: on ? "all" : "off" });
  return h(".card", toggle("The box rolls for me", ownSeat(state).auto !== "off", set));
}
