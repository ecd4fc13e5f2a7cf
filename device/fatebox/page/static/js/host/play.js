// The Play tab: whose check it is, the open question or the verdict, and every move.

import { button, chips, group, h, notice, primary, quiet } from "../dom.js";
import { act, send } from "../live.js";
import { glance } from "../show/glance.js";
import { lookUpButton } from "../show/lookup.js";
import { board } from "../show/sheet.js";
import { whispers } from "../show/whispers.js";
import { answering, stage } from "./answer.js";
import { addFoeButton, readyPartyButton } from "./characters.js";
import { press } from "./checks.js";
import { moveButtons, openCall, openForm } from "./form.js";
import { faults } from "./health.js";
import { askName } from "./lists.js";
import { extrasInWords } from "./next-throw.js";
import { letInButton } from "./players.js";
import { sceneCard } from "./scene.js";
import { seats } from "./seats.js";
import { correct, drop } from "./taking-back.js";
import { throwPad } from "./throw-pad.js";

export function play(/** @type {State} */ state) {
  const { host, asking } = state;
  const canPlay = state.seats.length > 0 || state.any_handful;
  const free = !asking || asking.optional || (host.can_amend && !host.reading);
  const atHand = h(".row.even", addFoeButton(), lookUpButton());
  return [
    h(
      ".column",
      seats(state),
      host.notice && toSettle(host.notice),
      canPlay || asking ? hostsStage(state) : nobody(state),
      canPlay && free && checkButtons(state),
      state.any_handful && readyPartyButton(state),
      throwPad(state),
      canPlay && whispers(state, () => openForm("whisper")),
    ),
    h(
      ".column",
      sceneCard(state),
      board(state, openCall),
      glance(state),
      atHand,
      moves(state),
      faults(state),
    ),
  ];
}

/** Above them is all that a press takes with it, since the seats and the pad scroll away. */
function checkButtons(/** @type {State} */ { host, any_handful }) {
  const { buttons, picked } = host;
  const next = [picked ?? "The host", ...(any_handful ? extrasInWords(host) : [])].join(" · ");
  const pressed = (/** @type {Api.Shortcut} */ { label }, place) =>
    primary(label, () => press(place));
  const held = (/** @type {Api.Shortcut} */ { hold }, place) =>
    hold && button(hold.label, () => press(place, true));
  return [
    h(".row.dock", h("p.sent", `Next: ${next}`), buttons.map(pressed)),
    h(".row.even.held", buttons.map(held)),
  ];
}

function nobody(state) {
  return h(
    "section.card.stage",
    h(".headline", h("h2.word.small", "The table is empty")),
    primary("Seat a character", () => openForm("seat")),
    !state.host.scenario?.uncast.length && readyPartyButton(state),
    letInButton(),
  );
}

function hostsStage(/** @type {State} */ state) {
  const { move, asking, host } = state;
  const dropping = state.waiting.length > 0 ? "Leave it as it was" : "Drop this move";
  const mending = h(
    ".row.centred",
    whatFor(state),
    host.last_answer && quiet("Correct the last answer", () => correct(host.last_answer)),
    asking && host.would_change.length === 0 && quiet(dropping, () => drop(move)),
  );
  return stage(state, [host.aim && aim(host.aim), asking && answering(state)], mending);
}

/** Until the dice fall, a roll that one press began can be told what it is for. */
function whatFor(/** @type {State} */ { host, move, seq }) {
  const isRoll = host.moves.some(({ name, is_roll }) => name === move.move && is_roll);
  const save = (why) => act("amend", { args: /** @type {*} */ ({ ...move.args, why }), seq });
  const ask = () =>
    askName("What is it for?", { name: move.why, longest: 120, label: "For" }, save);
  return host.can_amend && isRoll && quiet("What for?", ask);
}

/** Whom a one-press attack is on, which can be changed until the throw. */
function aim(/** @type {Api.Aiming} */ { target, options }) {
  const pairs = options.map(({ id, label }) => [id, label]);
  const targets = chips(pairs, [target], (id) => send("aim", { target: id }));
  return group(".row.centred", "Target", targets);
}

function toSettle(/** @type {Api.Offering} */ { text, options }) {
  const choice = (option) => button(option, () => act("notice", { option }));
  return notice({}, h("p", text), options.map(choice));
}

function moves(/** @type {State} */ { campaign, up, host: { fight_group, moves, picked } }) {
  const groups = [...new Set(moves.map((move) => move.group))];
  const leading = up && groups.includes(fight_group) ? [fight_group] : [];
  const folded = (name) => {
    const open = name === groups[0] || leading.includes(name);
    const summary = h("summary", name === groups[0] ? "Moves" : name);
    const own = moves.filter((move) => move.group === name);
    return h(
      "details.card",
      { key: campaign.game + name, open },
      summary,
      moveButtons(own, picked),
    );
  };
  const all = [...new Set([...leading, ...groups])].map(folded);
  return h("section.stack", { "aria-label": "Moves" }, all);
}
