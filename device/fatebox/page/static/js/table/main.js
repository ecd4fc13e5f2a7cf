// The table view, for a TV or the players' phones. It is sent no secrets, and can change nothing.

import { read } from "../api.js";
import { h } from "../dom.js";
import { run } from "../live.js";
import { glance } from "../show/glance.js";
import { chores, events, headline, story } from "../show/move.js";
import { seatFace } from "../show/seat.js";

const query = { view: "table" };
const RECENT = 9;
const LATEST_EVENTS = 14; // nobody scrolls a TV

function table(state) {
  if (!state.campaign) {
    return h("main.welcome", h("h1", "Fatebox"), h("p.muted", "Waiting for the host to begin."));
  }
  const recent = read("story", state.seq, { ...query, limit: RECENT }) ?? [];
  // After a move that was the host's secret, the one before it stays up.
  const move = state.move ?? (state.asking ? null : recent[0]);
  const earlier = recent.filter(({ id }) => id !== move?.id);
  return h(
    "main.table",
    h(
      "header",
      h("h1", state.campaign.name),
      h("p.muted", `${state.game} · Session ${state.session}`),
    ),
    h(
      "section.card.stage",
      headline({ ...state, move }),
      events(move, LATEST_EVENTS),
      chores(state.chores),
    ),
    h(
      "section.seats",
      state.seats.map((seat) => h(".card.seat", seatFace(state, seat))),
    ),
    h("aside", glance(state), story(earlier)),
  );
}

run(table, { query });
