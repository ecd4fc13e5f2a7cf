// The whispers between the host and each seat. One that has not been answered or put away is new.

import { button, foldedCard, h, notice } from "../dom.js";
import { keep, kept } from "../storage.js";

/** By campaign and seat: the last whisper that was read. Its text tells it from an undone one. */
const read = kept("whispers") ?? {};
const mark = (/** @type {Api.Whisper} */ { number, text }) => `${number} ${text}`;
const keyOf = (/** @type {State} */ { campaign, seats }, who) =>
  `${campaign.id} ${seats.find(({ name }) => name === who)?.id ?? who}`;
const isMine = (/** @type {State} */ { host }, /** @type {Api.Whisper} */ { to_host }) =>
  to_host !== Boolean(host);

function unread(/** @type {State} */ state, who) {
  const lines = state.whispers.filter((each) => each.who === who);
  const settled = lines.map(
    (each) => isMine(state, each) || mark(each) === read[keyOf(state, who)],
  );
  return lines.slice(settled.lastIndexOf(true) + 1);
}

function thread(/** @type {State} */ state, /** @type {Api.Whisper[]} */ lines) {
  const line = (/** @type {Api.Whisper} */ whisper) => {
    const from = isMine(state, whisper) ? "You" : state.host ? whisper.who : "The host";
    const to = state.host && !whisper.to_host ? ` to ${whisper.who}` : "";
    return h("li", { class: isMine(state, whisper) && "mine" }, h("small", from, to), whisper.text);
  };
  return h("ul.tight.whispers", lines.map(line));
}

/** Those that have just come, for the top of every tab. `reply` opens a whisper about that seat. */
export function newWhispers(/** @type {State} */ state, reply) {
  const from = (who) => {
    const fresh = unread(state, who);
    if (fresh.length === 0) return null;
    const putAway = () => {
      read[keyOf(state, who)] = mark(fresh.at(-1));
      keep("whispers", read);
    };
    const ways = [button("Reply", () => reply(who)), button("Got it", putAway)];
    return notice(
      { class: "whispered", "aria-label": "A new whisper" },
      thread(state, fresh),
      ways,
    );
  };
  return h(".stack.across", [...new Set(state.whispers.map(({ who }) => who))].map(from));
}

/** All that are at hand, folded away from a neighbour's eyes. */
export function whispers(/** @type {State} */ state, begin) {
  const start = button(state.host ? "Whisper to a player" : "Whisper to the host", () => begin());
  return foldedCard("Whispers", h(".stack", thread(state, state.whispers), start));
}
