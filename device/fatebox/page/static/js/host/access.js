// Who may come in: the table view's key, and the paired phones.

import { address, read } from "../api.js";
import { confirmFirst } from "../dialog.js";
import { button, card, h } from "../dom.js";
import { act } from "../live.js";
import { askName, dated, entry } from "./lists.js";

export function access(/** @type {State} */ { host }) {
  const known = read("access", [host.prompt?.headline, host.faults]);
  return known && [known.table_key && tableView(known), phones(known)];
}

function tableView(/** @type {Api.Access} */ { network, table_key, table_url }) {
  const src = address("access/table-qr", { of: table_key.slice(0, 4) });
  const renew = () =>
    confirmFirst(
      "Make a new key?",
      "Every TV is shut out until it gets the new one.",
      "Shut them out",
      () => act("access/table-key"),
    );
  return card(
    "The table view",
    h(
      "p.muted",
      "For a TV, or anyone who only watches. It shows no secrets and can change nothing.",
    ),
    network && h("img.qr", { src, alt: "The table view's QR code" }),
    h(
      ".row.even",
      h("a.button", { href: table_url, target: "_blank" }, "Open it"),
      button("Make a new key", renew),
    ),
  );
}

function phones(/** @type {Api.Access} */ { network, pairings, this_pairing }) {
  const command = h("code", "fatebox settings set page.network true");
  const closed = [
    "The page is closed to the network. To open it, run ",
    command,
    " and start the box again.",
  ];
  const all = pairings.map((pairing) => phone(pairing, pairing.id === this_pairing));
  const note = network ? all.length === 0 && "None yet." : closed;
  return card("Paired phones", h("p.muted", note), h("ul", all));
}

function phone(/** @type {Api.Pairing} */ { id, name, paired_at }, isThis) {
  const Rename = () =>
    askName("Name this phone", { name }, (given) =>
      act(`access/pairings/${id}`, { name: given }, "PUT"),
    );
  const Revoke = () =>
    confirmFirst(
      `Revoke ${name}?`,
      `${isThis ? "That is this phone. " : ""}It is shut out at once, until it is paired again.`,
      "Shut it out",
      () => act(`access/pairings/${id}`, null, "DELETE"),
    );
  return entry(name, [isThis && "This phone", dated("Paired", paired_at)], { Rename, Revoke });
}
