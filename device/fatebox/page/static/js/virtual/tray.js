// The tray, as the simulated camera films it.

import { loadFrame } from "../api.js";
import { button, chooser, h } from "../dom.js";
import { live, sendInTurn } from "../live.js";
import { wait } from "../taps.js";
import { bag, handfulInWords, takeHandful } from "./handful.js";
import { sendPhoto, switchWebcam, webcamIsOn } from "./own.js";
import { pickACard } from "./pick.js";
import { mischief } from "./trouble.js";

const MOVING_MS = 30;
const STILL_MS = 1500;
const WIDE = 1.7;
let refresh = () => {};
let seen = null;

/** Throw or turn whatever the box, or its lesson, is asking for. */
export function deal() {
  const { any_handful, asking } = live.state;
  const dice = any_handful && !asking ? takeHandful() : undefined;
  if (!webcamIsOn()) sendInTurn("virtual/throw", { ...mischief, dice });
}

export function tray(/** @type {State} */ state, /** @type {Api.Hardware} */ hardware, next) {
  const { asking } = state;
  const now = `${hardware.touched} ${hardware.busy}`;
  if (now !== seen) refresh();
  seen = now;
  const picture = h("span.felt", h("img", { alt: "", made: follow, draggable: "false" }));
  if (!("camera" in hardware.plugged)) return h(".tray", picture);
  const job = jobOf(state);
  const dropping = {
    ondragover: (event) => event.preventDefault(),
    ondrop: (event) => {
      event.preventDefault();
      sendPhoto(event.dataTransfer.files[0]);
    },
  };
  const ready = !webcamIsOn() && !hardware.busy && !hardware.waking;
  const label = h(
    "span.rim",
    ready && h("span", { class: next === "tray" && "primary next" }, job),
  );
  return [
    button([picture, label], deal, { class: "tray", "aria-label": job, ...dropping }),
    state.any_handful && bag(),
    h(
      ".row.even",
      asking?.kind === "card" && button("Pick a card", pickACard),
      button("Sweep", () => sendInTurn("virtual/sweep")),
      chooser("Use a photo", sendPhoto, "image/jpeg,image/png,image/webp"),
      button("Use a webcam", switchWebcam, { "aria-pressed": webcamIsOn() }),
    ),
  ];
}

function jobOf(/** @type {State} */ { asking, any_handful, host }) {
  const wanted = host.prompt?.wants;
  if (wanted) return `Put down the ${wanted.kind === "card" ? "card" : "dice"}`;
  if (asking?.kind === "card") return "Turn a card";
  if (asking?.kind === "dice") return `Throw ${asking.wanted}`;
  return any_handful ? `Throw ${handfulInWords()}` : "Throw some dice";
}

/** Frame after frame while something moves, and seldom otherwise. */
async function follow(image) {
  while (image.isConnected) {
    const touched = new Promise((done) => (refresh = () => done()));
    await loadFrame(image, "camera" in live.hardware.plugged ? "virtual/tray" : "camera");
    // The camera's wide frame has only table at its sides; a photograph of another shape is whole.
    image.classList.toggle("wide", image.naturalWidth / image.naturalHeight > WIDE);
    await Promise.race([touched, wait(live.hardware.busy ? MOVING_MS : STILL_MS)]);
  }
}
