// The Set-up tab: campaigns, table options, the box's tools, and who may come in.

import { read } from "../api.js";
import { button, h, spoken } from "../dom.js";
import { act } from "../live.js";
import { access } from "./access.js";
import { campaigns } from "./campaigns.js";
import { moveButton } from "./moves.js";

const SETUP_MOVES = ["option", "end-session", "start-session"];

export function setup(state) {
  const { host } = state;
  const moves = host.moves.filter(({ name }) => SETUP_MOVES.includes(name));
  const tool = ({ id, label }) => button(label, () => act(`tools/${id}`));
  const findings = read("doctor", [host.faults, host.tool]) ?? [];
  return [
    h(
      ".column",
      campaigns(state),
      moves.length > 0 &&
        h(
          "section.card.stack",
          h("h2", "This table"),
          h(
            ".moves",
            moves.map((move) => moveButton(move)),
          ),
        ),
      h(
        "section.card.stack",
        h("h2", "The box"),
        h(".moves", host.tools.map(tool)),
        h("ul.findings", findings.map(finding)),
      ),
    ),
    h(".column", access(state)),
  ];
}

function finding({ part, state, text, advice }) {
  return h(
    "li",
    { "data-state": state },
    h("b", spoken(part), h("small", state)),
    h("span", text, advice && h("span.muted", ` ${advice}`)),
  );
}
