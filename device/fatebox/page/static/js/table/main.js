// The table view, for a TV or the players' phones. It is sent no secrets, and can change nothing.

import { address, read } from "../api.js";
import { button, h } from "../dom.js";
import { welcome } from "../frame.js";
import { run } from "../live.js";
import { glance } from "../show/glance.js";
import { lookUpButton } from "../show/lookup.js";
import { seatFace } from "../show/seat.js";
import { board, openSheet } from "../show/sheet.js";
import { story } from "../show/story.js";
import { listen, soundSwitch } from "../voice.js";
import { momentOf, stage } from "./stage.js";
import "./fit.js";

const RECENT = 9;
const LAST_EVENTS = 3; // of each recent move
const ROOMY = 4; // seats
let shownAt = 0; // each showing may have another code, so its picture has another address

function table(/** @type {State} */ state) {
  if (!state.campaign) return welcome("Fatebox", h("p.muted", "Waiting for the host to begin."));
  shownAt = state.joining ? shownAt || Date.now() : 0;
  const recent = read("story", state.seq, { view: "table", limit: RECENT }) ?? [];
  const earlier = recent
    .filter(({ ref }) => ref !== state.move?.ref)
    .map((each) => ({ ...each, events: each.events.slice(-LAST_EVENTS) }));
  // One about a character is on their sheet.
  const warnings = state.warnings.filter(
    (text) => !state.seats.some((seat) => seat.warnings.includes(text)),
  );
  return h(
    "main.table",
    { class: state.seats.length === 0 && "unseated", "data-moment": momentOf(state) },
    h(
      "header.row",
      h("h1", state.campaign.name),
      h(
        "p.muted",
        [state.game, `Session ${state.session}`, state.scene].filter(Boolean).join(" · "),
      ),
      soundSwitch(),
      h(".in-hand", lookUpButton()),
    ),
    state.joining ? joining() : stage(state),
    seats(state),
    h(
      "aside.stack",
      h(".standing", { "data-fit": 0.75 }, glance({ ...state, warnings }), board(state)),
      h(".recent", { "data-fit": 1 }, story(earlier)),
    ),
  );
}

function joining() {
  return h(
    "section.card.stage.joining",
    { "data-fit": 0.62 },
    h(".headline", h("h2.word.small", "Scan to join")),
    h("img.qr", { src: address("join/qr", { at: shownAt }), alt: "The QR code for players" }),
  );
}

function seats(/** @type {State} */ state) {
  const seat = (/** @type {Api.Seat} */ each) =>
    button(seatFace(state, each), () => openSheet(each.name), {
      class: `card seat${state.up === each.name ? " is-up" : ""}`,
      title: "Open the sheet",
    });
  return h(
    "section.tiles.seats",
    {
      "aria-label": "The characters",
      "data-fit": 0.8,
      class: state.seats.length > ROOMY && "crowded",
    },
    state.seats.map(seat),
    state.seats.length > 0 && h("p.muted.in-hand", "Tap a character for the whole sheet."),
  );
}

listen();
run(table, { query: { view: "table" } });
