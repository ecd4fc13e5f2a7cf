// The box's state, kept up to date. Each event is the whole state, so reconnecting catches up.

import { address, attempt, call, forget, forgetAll, nowShowing } from "./api.js";
import { followTheBox, swapKeys } from "./carry.js";
import { closeDialog, openedDialog } from "./dialog.js";
import { h, mount, redraw } from "./dom.js";
import { pairing } from "./pair.js";
import { pauseTaps } from "./taps.js";
import { toast } from "./toast.js";

const SILENCE_MS = 35000; // the box pings every 15 s
const RETRY_MS = 1000;

export const live = {
  /** @type {State} */ state: null,
  /** @type {Api.Hardware} */ hardware: null, // of the virtual table
  /** @type {((state: State, first: boolean) => void)[]} */ listeners: [],
  /** @type {((state: State) => void)[]} */ onOwnChange: [],
  online: true,
  refusal: null,
};
let source, timer, options, acting;
/** @type {Promise<*>} */
let queue = Promise.resolve();

/** Show `view` for as long as this device is let in, and otherwise the `door`. */
export function run(view, { path = "events", query = {}, hostOnly = false, door = pairing } = {}) {
  options = { path, query, hostOnly };
  mount(() => {
    if (live.refusal) return door(live.refusal);
    const lost = !live.online && h(".offline", { role: "alert" }, "Looking for the box…");
    return [lost, live.state && openedDialog(live.state), live.state && view(live.state)];
  });
  // A browser allows a host six connections, so a tab that nobody sees gives its own up.
  document.addEventListener("visibilitychange", connect);
  if (/^\/[PJ]\d+$/.test(location.pathname)) refuse("");
  else connect();
  swapKeys();
}

/** @type {Api.Acting} Do something to the box. Resolves to whether it was done; a refusal is shown. */
export function act(path, body, method, query) {
  const signature = JSON.stringify([method, path, body, query]);
  if (acting?.signature !== signature) {
    const done = send(path, body, method, query).finally(() => {
      if (acting?.done === done) acting = null;
    });
    acting = { signature, done };
    pauseTaps(done);
  }
  return acting.done;
}

/** @type {Api.Acting} As `act`, for the few controls where two quick taps mean twice. */
export async function send(path, body, method, query) {
  const done = await attempt(async () => {
    const before = live.state?.seq;
    const reply = /** @type {State} */ (await call(method ?? "POST", path, body, query));
    accept(reply);
    if (reply?.seq > before) for (const listener of live.onOwnChange) listener(reply);
    return true;
  });
  forget(path.split("/")[0]); // the list that it may have changed, such as the campaigns
  return Boolean(done);
}

export const make = (move, /** @type {*} */ args = {}, seq = null) =>
  act(`moves/${move}`, { args, seq });

/** For taps whose order matters: each waits for the reply to the one before. */
export const inTurn = (job) => (queue = queue.then(() => attempt(job)));

/** @type {Api.Acting} As `send`, in the order asked. */
export const sendInTurn = (path, body) => inTurn(() => send(path, body));

/** A reply and the stream may cross; the newer state stands. */
export function accept(/** @type {State} */ state, first = false) {
  if (!state?.revision || (!first && state.revision < live.state.revision)) return;
  const message = state.host?.message;
  if (!first && message && message.number !== live.state.host?.message?.number) {
    toast(message.text, message.done ? "done" : "problem");
  }
  if (live.state && state.campaign?.id !== live.state.campaign?.id) leaveCampaign();
  live.state = state;
  nowShowing(state.revision);
  for (const listener of live.listeners) listener(state, first);
  redraw();
}

/** Nothing that was read or opened for one campaign is shown with the next. */
function leaveCampaign() {
  forgetAll();
  closeDialog();
}

function connect() {
  source?.close();
  clearTimeout(timer);
  if (live.refusal || (document.hidden && live.state)) return;
  source = new EventSource(address(options.path, options.query));
  let first = true;
  listen("state", (/** @type {State} */ state) => {
    if (options.hostOnly && !state.host) return mayOnlyWatch(state.player ? "player" : "table");
    accept(state, first);
    first = false;
  });
  listen("ping", () => {});
  listen("hardware", (hardware) => (live.hardware = hardware));
  source.onerror = lose;
  timer = setTimeout(lose, SILENCE_MS);
}

function listen(name, take) {
  source.addEventListener(name, (event) => {
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_MS);
    live.online = true;
    take(JSON.parse(event.data));
    redraw();
  });
}

async function lose() {
  source.close();
  clearTimeout(timer);
  try {
    await call("GET", options.hostOnly ? "games" : "state"); // a stream hides why it failed
  } catch (error) {
    if (error.status === 403) return options.hostOnly ? mayOnlyWatch() : refuse(error.message);
    if (error.status === 401) return refuse("This device is not paired.");
  }
  live.online = false;
  redraw();
  followTheBox();
  timer = setTimeout(connect, RETRY_MS);
}

/** A TV or a player at the bare address gets their own page; only /host offers to pair it as the host. */
function mayOnlyWatch(page = "table") {
  if (location.pathname === "/") location.replace(`/${page}${location.search}`);
  else refuse("This device may only watch.");
}

function refuse(why) {
  source?.close();
  clearTimeout(timer);
  Object.assign(live, { state: null, refusal: { why } });
  redraw();
}
