// The game's three buttons, and whose check it is. They behave as the box's own do.

import { call } from "../api.js";
import { act, live } from "../live.js";
import { openForm } from "./form.js";

let who = null;
let up = null;
let pressing = Promise.resolve();

const verb = (state, name) => state.host.moves.find((move) => move.name === name);
const takers = (state) => state.host.buttons.flatMap((each) => verb(state, each.move).who ?? []);

/** The open move can still be given to someone else, or have parts added. */
function adjustable({ host, move }) {
  return host.can_amend && host.buttons.some((each) => each.move === move.move);
}

export function picked(state) {
  const able = takers(state);
  if (adjustable(state) && state.move.args.who) who = state.move.args.who;
  else if (state.up !== up && able.includes(state.up)) who = state.up;
  else if (!state.seats.some((seat) => seat.name === who)) who = able[0] ?? null;
  up = state.up;
  return who;
}

export function pick(state, name) {
  who = name;
  if (adjustable(state) && state.move.args.who) amend(state, { who: name });
}

/** Presses are taken in turn, so that two quick ones add up. */
export function press(state, shortcut) {
  const subject = verb(state, shortcut.move).who ? { who: picked(state) } : {};
  scrollTo(0, 0);
  pressing = pressing.then(() => take(live.state, shortcut, subject));
}

async function take(state, { move, args, ask }, subject) {
  if (ask.length > 0) {
    const last = await call("GET", `moves/${move}/last`, null, subject).catch(() => ({}));
    const kept = Object.entries(last).filter(
      ([name, value]) => ask.includes(name) && value !== who,
    );
    openForm(move, { ...Object.fromEntries(kept), ...args, ...subject }, ask);
  } else if (state.host.can_amend && state.move.move === move) {
    const added = ([name, value]) => [
      name,
      typeof value === "number" ? (state.move.args[name] ?? 0) + value : value,
    ];
    await amend(state, Object.fromEntries(Object.entries(args).map(added)));
  } else {
    await act(`moves/${move}`, { args: { ...args, ...subject } });
  }
}

function amend({ move, seq }, changes) {
  return act("amend", { args: { ...move.args, ...changes }, seq });
}
