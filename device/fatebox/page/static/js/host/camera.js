// The camera's view, fetched again and again for as long as it is on the page.

import { loadFrame } from "../api.js";
import { h } from "../dom.js";
import { wait } from "../taps.js";

const EVERY_MS = 400;
const WHILE_DARK_MS = 4000;

export function cameraView() {
  return h("img.camera", { alt: "The camera's view of the tray", made: follow });
}

async function follow(image) {
  image.hidden = true; // it takes no room until there is a picture
  while (image.isConnected) {
    image.hidden = !(await loadFrame(image, "camera"));
    await wait(image.hidden ? WHILE_DARK_MS : EVERY_MS);
  }
}
