// The virtual table. Its hands work the simulated hardware; the box finds out as a real one would.

import { read } from "../api.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, captioned, h, quiet } from "../dom.js";
import { games, title, welcome } from "../frame.js";
import { sceneCard } from "../host/scene.js";
import { act, live, run } from "../live.js";
import { seatFace } from "../show/seat.js";
import { events } from "../show/story.js";
import { listen, soundSwitch } from "../voice.js";
import { bowls } from "./bowls.js";
import { coach } from "./coach.js";
import { panel } from "./panel.js";
import { tray } from "./tray.js";
import { trouble } from "./trouble.js";

const LATEST_EVENTS = 8;

function table(/** @type {State} */ state) {
  const { hardware } = live;
  if (!hardware) return null;
  if (!state.campaign) return welcome("Fatebox", invitation(), newGame());
  const { text, next } = coach(state, hardware);
  const seat = (/** @type {Api.Seat} */ each) => h(".card.seat", seatFace(state, each, 2));
  return h(
    "main.virtual",
    header(state),
    h("p.coach", { role: "status" }, text),
    h(".stack.near", panel(state, hardware, next), bowls(state, hardware)),
    h(".stack.far", tray(state, hardware, next), h(".tiles.fine.seats", state.seats.map(seat))),
    sceneCard(state),
    recap(state),
    trouble(hardware),
  );
}

function invitation() {
  return [
    h(
      "p.lead",
      "A referee for the middle of your table. It reads real dice and tarot cards, weighs the token bowls, and says what happened.",
    ),
    h(
      "p.muted",
      "This is the box's own software on make-believe hardware. Pick a game, and a few characters sit down.",
    ),
  ];
}

function start(game, scenario = "") {
  closeDialog();
  act("campaigns", { game, scenario, sample: true });
}

/** The tour is the evening that comes with the first game, with its cast seated. */
function newGame() {
  const game = read("games")?.[0].id;
  const tour = read("scenarios")?.find((each) => each.shipped && each.game === game);
  const words = tour && captioned(`Take the tour: ${tour.title}`, tour.about);
  return [
    tour && button(words, () => start(game, tour.title), { class: "game tour" }),
    games(start),
  ];
}

function header(/** @type {State} */ { game }) {
  return h(
    "header.row",
    title("Fatebox", game),
    h(
      "nav.row.fine",
      soundSwitch(true),
      quiet("New game", () => openDialog("A new game", newGame)),
      h("a.button.quiet", { href: "/host", target: "_blank" }, "Host's page"),
      h("a.button.quiet", { href: "/table", target: "_blank" }, "Table view"),
    ),
  );
}

function recap(/** @type {State} */ { move, verdict, speech }) {
  const word = (verdict?.about || verdict?.result) && h(`b.verdict.${verdict.tone}`, verdict.word);
  return h(
    ".card.stage.recap",
    h("p.told", h("strong", move.title), word),
    events(move.events.slice(-LATEST_EVENTS)),
    speech?.words && h("q.spoken", speech.words),
  );
}

listen();
run(table, { path: "virtual/events", hostOnly: true });
