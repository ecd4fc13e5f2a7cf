// Which network the box is on, and moving it to another.

import { poll, request } from "../api.js";
import { closeDialog, confirmFirst, openDialog } from "../dialog.js";
import { button, card, form, h, menu, textBox } from "../dom.js";
import { act, live } from "../live.js";
import { toast } from "../toast.js";
import { entry } from "./lists.js";

const MODES = [
  ["auto", "Where it knows no network"],
  ["own", "Always"],
  ["off", "Never"],
];
const SECURITIES = { open: "Open", other: "Needs a user name" };

// Away from the internet, the box has no other clock.
live.listeners.push((_, first) => {
  if (first) request("PUT", "time", { now: Date.now() / 1000 }).catch(() => {});
});

export function wifi() {
  const status = poll("wifi");
  if (!status?.allowed) return null;
  const { link, name, own_name, own_password, failure, mode, nearby } = status;
  const where = {
    none: "The box is on no network.",
    changing: "The box is changing network…",
    own: "The box is making its own network.",
    joined: `The box is on ${name}.`,
    wired: "The box is on a cable.",
  };
  const Renew = () =>
    confirmFirst(
      "Make a new password?",
      "Every device must join the box's Wi-Fi again. Its screen shows the code, under Set-up, Wi-Fi.",
      "Make one",
      () => act("wifi/password"),
    );
  const own = entry(own_name, ["Its own", `Password ${own_password}`], { Renew });
  const others = nearby.map((network) => row(network, status));
  const modes = menu({ value: mode }, MODES, (chosen) => choose(chosen, status));
  return card(
    "Wi-Fi",
    h("p", where[link]),
    failure && h("p.problem", { role: "alert" }, failure),
    h("label", "It makes its own", modes),
    h("ul", own, others),
    h(
      ".row.even",
      button("Look again", () => act("wifi/scan")),
      button("Another network", () => askToJoin(null, status)),
    ),
  );
}

function choose(mode, /** @type {Api.WifiStatus} */ { link, own_name, own_password }) {
  const go = () => act("wifi/mode", { mode }, "PUT");
  if (mode === "own" && link === "joined") {
    const next = `Phones and the TV must then join ${own_name}, with the password ${own_password}.`;
    confirmFirst("Leave this network?", next, "Make its own", go);
  } else if (mode === "off" && link === "own") {
    const next =
      "Phones lose the box until it finds a known network, or Set-up, Wi-Fi at the panel brings this one back.";
    confirmFirst("Switch its Wi-Fi off?", next, "Switch it off", go);
  } else go();
}

function row(/** @type {Api.Nearby} */ network, /** @type {Api.WifiStatus} */ status) {
  const { name, strength, security, known, added } = network;
  const isOn = status.link === "joined" && status.name === name;
  const signal =
    strength > 60 ? "Strong" : strength > 30 ? "Fair" : strength ? "Weak" : "Not in sight";
  const drop = () =>
    confirmFirst(
      `Forget ${name}?`,
      isOn ? "The box leaves it at once." : "The box will need its password again.",
      "Forget it",
      () => act("wifi/forget", { name }),
    );
  const facts = [isOn && "In use", signal, known && "Known", SECURITIES[security]];
  const join = () => askToJoin(network, status);
  return entry(name, facts, { Forget: added && drop, Join: !isOn && security !== "other" && join });
}

function askToJoin(/** @type {Api.Nearby} */ network, /** @type {Api.WifiStatus} */ status) {
  const box = (label, props) =>
    h("label", label, textBox({ autocapitalize: "none", spellcheck: "false", ...props }));
  const join = async ({ name = network?.name, password = "" }) => {
    if (!(await act("wifi/join", { name, password }))) return;
    closeDialog();
    toast(`Now join ${name} with this phone too.`, "done");
  };
  const back = status.link === "joined" ? status.name : status.own_name;
  const password = network?.known ? "Its password, if that has changed" : "Its password";
  const warning = `Every phone and the TV must move to it too. If joining fails, the box comes back to ${back} and says why.`;
  const contents = [
    !network && box("Its name", { name: "name", maxlength: 32, required: true }),
    network?.security !== "open" && box(password, { name: "password", maxlength: 64 }),
    h("p.muted", warning),
    h("button.primary", "Join"),
  ];
  openDialog(network ? `Join ${network.name}` : "Join a network", () => form({}, join, contents));
}
