// The set-up tool that is running, in step with the OLED.

import { address } from "../api.js";
import { dialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { act } from "../live.js";
import { cameraView } from "./camera.js";

export function tool(/** @type {State} */ { host: { prompt } }) {
  if (!prompt) return null;
  const { title, headline, text, options, progress, qr, taken } = prompt;
  const choice = (option, place) =>
    button(option, () => act("prompt", { option }), { class: place === 0 && "primary" });
  return dialog(
    title,
    () => act("prompt", null, "DELETE"),
    h(
      ".headline",
      { "aria-live": "polite" },
      headline && h("p.word.small", headline),
      h("p.detail", text),
    ),
    progress &&
      h("progress", { max: progress[1] || 1, value: progress[0], "aria-label": "Progress" }),
    qr && h("img.qr", { src: address("prompt/qr", { of: qr }), alt: "QR code" }),
    h(".row.joined.centred.lesson", !qr && cameraView(), taken && lastTaken(taken)),
    h(".row.choices", options.map(choice)),
  );
}

const lastTaken = ({ picture, name }) =>
  h("figure", h("img.seen", { src: picture, alt: "" }), h("figcaption.muted", `Taken: ${name}`));
