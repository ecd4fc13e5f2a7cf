// The Play tab: whose check it is, the open question or the verdict, and every move.

import { button, h } from "../dom.js";
import { act } from "../live.js";
import { glance } from "../show/glance.js";
import { chores, events, headline } from "../show/move.js";
import { seatFace } from "../show/seat.js";
import { answering, correctLast } from "./answer.js";
import { pick, press } from "./checks.js";
import { openForm } from "./form.js";
import { moveButton } from "./moves.js";

export function play(state) {
  const { host, asking } = state;
  const free = !asking || asking.optional || (host.can_amend && !host.reading);
  return [
    h(
      ".column",
      seats(state),
      host.notice && notice(host.notice),
      state.seats.length || asking ? stage(state) : nobody(),
      free &&
        state.seats.length > 0 &&
        h(
          ".dock",
          host.buttons.map(({ label }, place) =>
            button(label, () => press(place), { class: "primary" }),
          ),
        ),
      free &&
        state.seats.length > 0 &&
        h(
          ".row.held",
          host.buttons.map(
            ({ hold }, place) => hold && button(hold.label, () => press(place, true)),
          ),
        ),
    ),
    h(".column", glance(state), moves(state), faults(host)),
  ];
}

function seats(state) {
  const who = state.host.picked;
  const seat = (each) =>
    button(seatFace(state, each, 2), () => pick(each.name), {
      class: "seat",
      "aria-pressed": each.name === who,
    });
  return h(".seats", { role: "group", "aria-label": "Whose check" }, state.seats.map(seat));
}

function nobody() {
  return h(
    "section.card.stage",
    h(".headline", h("h2.word.small", "The table is empty")),
    button("Seat a character", () => openForm("seat"), { class: "primary" }),
  );
}

function stage(state) {
  const { move, asking, seq } = state;
  const answered = move.answers.some(({ value }) => value != null);
  return h(
    "section.card.stage",
    { "aria-label": "The move" },
    headline(state),
    asking && answering(state),
    events(move),
    chores(state.chores),
    h(
      ".row.centred",
      answered && button("Correct the last answer", () => correctLast(state), { class: "quiet" }),
      asking && button("Drop this move", () => act("cancel", { seq }), { class: "quiet" }),
    ),
  );
}

function notice({ text, options }) {
  const choice = (option) => button(option, () => act("notice", { option }));
  return h(".card.notice", { role: "status" }, h("p", text), h(".row", options.map(choice)));
}

function moves(state) {
  const groups = [...new Set(state.host.moves.map((move) => move.group))];
  const group = (name, place) =>
    h(
      "details.card",
      { key: state.campaign.game, open: place === 0 },
      h("summary", place === 0 ? "Moves" : name),
      h(
        ".moves",
        state.host.moves
          .filter((move) => move.group === name)
          .map((move) => moveButton(move, state.host.picked)),
      ),
    );
  return h("section.stack", { "aria-label": "Moves" }, groups.map(group));
}

function faults({ faults }) {
  const lines = Object.values(faults);
  return (
    lines.length > 0 &&
    h(
      ".card.faults",
      lines.map((line) => h("p.problem", line)),
    )
  );
}
