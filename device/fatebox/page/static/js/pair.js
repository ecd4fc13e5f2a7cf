// What a device sees until it is paired. The QR code on the OLED leads here with the code filled in.

import { attempt, call } from "./api.js";
import { h } from "./dom.js";
import { codeForm, welcome } from "./frame.js";

// The first that the browser's description of itself matches.
const DEVICES = {
  TV: /TV|Web0S|Tizen|CrKey|AFT/,
  iPhone: /iPhone/,
  iPad: /iPad/,
  "Android phone": /Android.*Mobile/,
  "Android tablet": /Android/,
  "Windows computer": /Windows/,
  Mac: /Mac/,
  "Linux computer": /Linux|CrOS/,
  "A browser": /^/,
};
export const GUESS = Object.keys(DEVICES).find((name) => DEVICES[name].test(navigator.userAgent));
let scanned = location.pathname.match(/^\/P(\d+)$/)?.[1];
let problem = "";

export function pairing({ why }) {
  if (scanned) follow(scanned);
  scanned = null;
  const atHome = ["On its own machine, open the link that ", h("code", "fatebox run"), " printed."];
  return welcome(
    "Pair this device",
    h("p.muted", `${why} On the box, pick Pair a phone in the set-up menu.`),
    ["127.0.0.1", "localhost"].includes(location.hostname) && h("p.muted", atHome),
    h("p.problem", { role: "alert" }, problem),
    codeForm("The code on its screen", "Pair", pair),
    h("a", { href: "/player" }, "Join as a player instead"),
  );
}

async function pair({ code }) {
  const trade = () => call("POST", "pair", { code, name: GUESS });
  const paired = await attempt(trade, (why) => (problem = why));
  const isTable = paired?.role === "table" || location.pathname === "/table";
  if (paired) location.replace(isTable ? "/table" : "/host");
  return paired;
}

/** A link that is used up leaves a device that was paired as it was. */
async function follow(code) {
  if (await pair({ code })) return;
  const state = await call("GET", "state").catch(() => null);
  if (state) location.replace(state.host ? "/host" : "/");
}
