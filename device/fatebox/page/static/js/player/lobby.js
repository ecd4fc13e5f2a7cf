// What a phone sees until it has a seat. The table's QR code leads here with the code filled in.

import { attempt, call, request } from "../api.js";
import { button, form, h, redraw, textBox } from "../dom.js";
import { codeForm, welcome } from "../frame.js";
import { live } from "../live.js";
import { GUESS } from "../pair.js";
import { keep, kept } from "../storage.js";

const LOOK_MS = 1000;
const NO_CODE = 401;
let code = location.pathname.match(/^\/J(\d+)$/)?.[1] ?? "";
/** @type {Api.Lobby | null} */
let seen = null;
let problem = "";
let needsCode = false;
let hasAsked = false;
let isLooking = false;

export function lobby() {
  if (!isLooking) look();
  return welcome(
    seen?.campaign ?? "Join the table",
    seen && h("p.muted", seen.game),
    h("p.problem", { role: "alert" }, problem),
    needsCode && codeForm("Or type the code on the box", "Join", (given) => (code = given.code)),
    seen && (seen.status === "waiting" ? waiting() : seats(seen)),
    live.state?.player && h("a", { href: "#play" }, `Stay as ${live.state.player.name}`),
  );
}

/** There is no stream before there is a seat, so this asks again for as long as it is drawn. */
async function look() {
  const tried = code;
  isLooking = true;
  try {
    const found = await request("GET", "join", null, { code });
    if (!seen) [problem, needsCode] = ["", false];
    take(found);
  } catch (error) {
    if (tried || !needsCode) problem = error.message;
    [seen, needsCode] = [null, error.status === NO_CODE];
    // A wrong code is tried once. Asking with none finds a seat whose campaign is open again.
    if (needsCode && code === tried) code = "";
  }
  redraw();
  setTimeout(() => {
    isLooking = false;
    redraw();
  }, LOOK_MS);
}

function take(/** @type {Api.Lobby} */ found) {
  seen = found;
  if (found.status !== "in") return;
  if (!live.state) location.replace(`/player${location.search}`);
  else if (hasAsked) location.hash = "play";
  hasAsked = false;
}

function seats(/** @type {Api.Lobby} */ { free, status }) {
  const seat = (who) => button(who, () => knock(who, false), { key: who, class: "option" });
  const label = free.length > 0 ? "Or a new character's name" : "Your character's name";
  const name = textBox({ name: "who", maxlength: 40, required: true, autocapitalize: "words" });
  return [
    status === "refused" && h("p.problem", "The host said no. You can ask again."),
    free.length > 0 && h("h2", "Who are you?"),
    h(".row.choices", free.map(seat)),
    form(
      {},
      ({ who }) => knock(who, true),
      h("label", label, name),
      h("button.primary", "Make a character"),
    ),
  ];
}

function waiting() {
  return [
    h("h2", { role: "status" }, "Waiting for the host"),
    h("p.muted", `They let ${kept("name") ?? "you"} in with one press.`),
    button("Cancel", () => ask(() => call("DELETE", "join"))),
  ];
}

function knock(who, isNew) {
  keep("name", who);
  keep("making", null);
  ask(async () => {
    seen = await call("POST", "join", { who, new: isNew, code, device: GUESS });
    hasAsked = true;
  });
}

function ask(job) {
  problem = "";
  attempt(job, (why) => (problem = why));
}
