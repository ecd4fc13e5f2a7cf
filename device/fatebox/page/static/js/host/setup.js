// The Set-up tab: campaigns, table options, the box's tools, and who may come in.

import { button, card, h } from "../dom.js";
import { act } from "../live.js";
import { access } from "./access.js";
import { backup } from "./backup.js";
import { campaigns } from "./campaigns.js";
import { moveButtons } from "./form.js";
import { doctor, seen } from "./health.js";
import { players } from "./players.js";
import { taught } from "./taught.js";
import { wifi } from "./wifi.js";

const SETUP_MOVES = ["option", "end-session", "start-session"];

export function setup(/** @type {State} */ state) {
  const moves = state.host.moves.filter(({ name }) => SETUP_MOVES.includes(name));
  const tool = ({ id, label }) => button(label, () => act(`tools/${id}`));
  const table = moves.length > 0 && card("This table", moveButtons(moves));
  const tools = card("The box", h(".tiles", state.host.tools.map(tool)));
  return [
    h(".column", campaigns(state), players(state), table, tools, seen(state)),
    h(".column", wifi(), backup(), taught(state), access(state)),
    h(".across", doctor(state)),
  ];
}
