// The players' phones: what they ask for, and who has which seat.

import { attempt, call, forget, read } from "../api.js";
import { confirmFirst, openDialog } from "../dialog.js";
import { button, captioned, card, h, menu, notice, primary, textBox } from "../dom.js";
import { act } from "../live.js";
import { dated, entry } from "./lists.js";

/** For the top of every tab. */
export function requests(/** @type {State} */ { host }) {
  const request = (/** @type {Api.Request} */ { id, title, detail, joining }) => {
    const settle = (allow) => () => act(`requests/${id}`, { allow });
    const [yes, no] = joining ? ["Let in", "Turn away"] : ["Allow", "Refuse"];
    const props = { key: id, "aria-label": title }; // keyed, so that no button changes hands
    return notice(
      props,
      captioned(title, detail),
      primary(yes, settle(true)),
      button(no, settle(false)),
    );
  };
  return h(".stack.across.requests", host.requests.map(request));
}

export const letInButton = () => button("Let players join", () => act("tools/join"));

export function players(/** @type {State} */ state) {
  if (!state.campaign) return null;
  const held = read("access/seats", [state.campaign.id, state.seq, state.host.phones]) ?? [];
  const phones = held.map((each) => phone(state, each));
  const link = () => openDialog("A link for one player", pickSeat);
  return card(
    "Players' phones",
    held.length ? h("ul", phones) : h("p.muted", "Nobody has a seat in this campaign yet."),
    h(".row.even", letInButton(), button("Make a link", link)),
  );
}

const characters = (/** @type {State} */ { seats }) =>
  seats.filter(({ npc }) => !npc).map(({ name }) => [name, name]);
const NEW = ["", "A new character"];

function phone(state, /** @type {Api.HeldSeat} */ { id, who, device, making, paired_at }) {
  const title = who ?? (making ? "Making a character" : "No character");
  const move = (name) => act(`access/seats/${id}`, { who: name || null }, "PUT");
  const Remove = () =>
    confirmFirst(
      `Remove ${device}?`,
      "It is shut out at once. The character stays.",
      "Remove",
      () => act(`access/seats/${id}`, null, "DELETE"),
    );
  const others = [[":", "Move…"], ...characters(state).filter(([name]) => name !== who), NEW];
  const mover = menu({ value: ":", "aria-label": `Move ${title}` }, others, move);
  return entry(title, [device, dated("Joined", paired_at)], { mover, Remove });
}

function pickSeat(state) {
  const pick = ([who, label]) => button(label, () => attempt(() => makeLink(who || null)));
  return [
    h("p.muted", "For someone who cannot scan the code, such as a player on a video call."),
    h(".tiles", [...characters(state), NEW].map(pick)),
  ];
}

async function makeLink(who) {
  const { url, remote_url } = await call("POST", "access/seats", { who });
  forget("access/seats");
  const onfocus = ({ target }) => target.select();
  const link = (label, value) =>
    value && h("label", label, textBox({ value, readonly: true, onfocus }));
  openDialog(who ?? NEW[1], () => [
    h("p.muted", "Whoever has this link has the seat. Copy it now: it is shown only once."),
    link("From afar", remote_url),
    link("On this network", url),
  ]);
}
