// What a player can start: the check buttons, "Roll this", their own moves, and requests.

import { closeDialog, goTo, openDialog } from "../dialog.js";
import { button, captioned, card, fold, foldedCard, h, notice } from "../dom.js";
import { openForm } from "../host/form.js";
import { act, live, make } from "../live.js";
import { keep, kept } from "../storage.js";

const MOST_ROLLS = 10; // until "More" is opened
const STATUS = { waiting: "Waiting for the host", allowed: "Allowed", refused: "Refused" };
const readAlready = kept("requests") ?? [];

/** A move's form, about this player's own character. */
export function openOwn(move, args = {}, first = null, folded = [], given = []) {
  const who = live.state.player.id;
  openForm(move, { ...args, who }, first, { folded, unshown: ["who", ...given] });
}

/** The form of a line that is the player's own. What the line settles already is not asked. */
export const openLine = (/** @type {Api.Call} */ { move, args }) =>
  openOwn(move, args, null, [], Object.keys(args));

async function start(/** @type {Api.Way} */ { move, args, ask }) {
  closeDialog();
  if (ask.length > 0) return openOwn(move, args, ask);
  if (!(await make(move, args))) return;
  goTo("play");
  scrollTo(0, 0);
}

const isFree = (/** @type {State} */ { asking }) => !asking || asking.optional;

export function checkButtons(/** @type {State} */ state, /** @type {Api.Player} */ { buttons }) {
  const row = (held) =>
    buttons
      .filter((way) => way.held === held)
      .map((way) => button(way.label, () => start(way), { class: !held && "primary" }));
  return isFree(state) && [h(".row.even.pressed", row(false)), h(".row.even", row(true))];
}

export function rollThis(/** @type {State} */ state, /** @type {Api.Player} */ { rolls }) {
  const roll = (/** @type {Api.Rollable} */ { label, ways }) => {
    const way = (/** @type {Api.Way} */ each) => button(each.label, () => start(each));
    const pick = () => openDialog(label, () => h(".tiles", ways.map(way)));
    return button(label, ways.length > 1 ? pick : () => start(ways[0]), {
      "aria-label": `Roll ${label}`,
    });
  };
  const [likely, more] = [rolls.slice(0, MOST_ROLLS), rolls.slice(MOST_ROLLS)];
  return (
    rolls.length > 0 &&
    isFree(state) &&
    card(
      "Roll this",
      h(".row.rolls", likely.map(roll)),
      more.length > 0 && fold("More", h(".row.rolls", more.map(roll))),
    )
  );
}

function moveButton(/** @type {Api.PlayersMove} */ { name, label, help, own, about, hosts }) {
  const open = () => {
    if (own && about) openOwn(name, {}, null, hosts);
    else openForm(name, about ? { who: live.state.player.id } : {});
  };
  return button(label, open, { title: help });
}

export function moves(_state, /** @type {Api.Player} */ mine) {
  const all = mine.moves.filter(({ advances }) => !advances);
  const theirs = all.filter(({ own }) => own);
  const asked = all.filter(({ own }) => !own).sort((one, other) => +other.about - +one.about);
  const folded = (title, list) =>
    list.length > 0 && foldedCard(title, h(".tiles", list.map(moveButton)));
  return [folded("Your moves", theirs), folded("Ask the host", asked)];
}

export function advancing(_state, /** @type {Api.Player} */ mine) {
  const ways = mine.moves.filter(({ advances, about }) => advances && about);
  return ways.length > 0 && card("Advance", h(".tiles", ways.map(moveButton)));
}

/** What they have asked of the host, until they have read the answer. */
export function requests(/** @type {State} */ { player }) {
  const mark = (/** @type {Api.Request} */ { id, title, detail }) => `${id} ${title} ${detail}`;
  const request = (/** @type {Api.Request} */ each) => {
    const { id, title, detail, status } = each;
    const putAway = () => {
      readAlready.push(mark(each));
      keep("requests", readAlready);
    };
    const takeBack = () => act(`requests/${id}`, null, "DELETE");
    const way = status === "waiting" ? button("Take back", takeBack) : button("OK", putAway);
    return notice({ key: id }, captioned(STATUS[status], title, detail), way);
  };
  const waiting = player.requests.filter(({ status }) => status === "waiting");
  const last = player.requests.filter(({ status }) => status !== "waiting").slice(-1);
  const news = last.filter((each) => !readAlready.includes(mark(each)));
  return h(".stack.across.requests", [...news, ...waiting].map(request));
}
