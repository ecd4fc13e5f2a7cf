// The Set-up tab: campaigns, table options, the box's tools, and who may come in.

import { address, forget, read } from "../api.js";
import { button, h, spoken } from "../dom.js";
import { act } from "../live.js";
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
    h(".column", access(read("access", host.prompt?.headline))),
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

async function change(path, method) {
  await act(`access/${path}`, null, method);
  forget("access");
}

function access(known) {
  if (!known) return null;
  const { network, pairings, table_key, table_url } = known;
  const pairing = ({ id, name }) =>
    h(
      "li.row.spread",
      h("span", h("bdi", name), h("small.muted", ` pairing ${id}`)),
      button("Revoke", () => change(`pairings/${id}`, "DELETE"), {
        "aria-label": `Revoke pairing ${id}`,
      }),
    );
  const qr = {
    src: address("access/table-qr", { of: table_key.slice(0, 4) }),
    alt: "The table view's QR code",
  };
  return [
    h(
      "section.card.stack",
      h("h2", "The table view"),
      h("p.muted", "For a TV or the players' phones. It shows no secrets and can change nothing."),
      network && h("img.qr", qr),
      h(
        ".row.even",
        h("a.button", { href: table_url, target: "_blank" }, "Open it"),
        button("Make a new key", () => change("table-key", "POST")),
      ),
    ),
    h(
      "section.card.stack",
      h("h2", "Paired phones"),
      !network &&
        h(
          "p.muted",
          "The page is closed to the network. To open it, run ",
          h("code", "fatebox settings set page.network true"),
          " and start the box again.",
        ),
      network && pairings.length === 0 && h("p.muted", "None yet."),
      h("ul.stack", pairings.map(pairing)),
    ),
  ];
}
