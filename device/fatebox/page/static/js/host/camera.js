// The camera's view, fetched again and again for as long as it is on the page.

import { address } from "../api.js";
import { h } from "../dom.js";

const EVERY_MS = 400;
const WHILE_DARK_MS = 4000;

/** It takes no room until there is a picture. */
export function cameraView() {
  return h("img.camera", { alt: "The camera's view of the tray", made: follow });
}

function follow(image) {
  const load = () => {
    if (!image.isConnected) return;
    if (document.hidden) setTimeout(load, EVERY_MS);
    else image.src = address("camera", { at: Date.now() });
  };
  const again = (seen) => () => {
    image.hidden = !seen;
    setTimeout(load, seen ? EVERY_MS : WHILE_DARK_MS);
  };
  image.hidden = true;
  image.addEventListener("load", again(true));
  image.addEventListener("error", again(false));
  load();
}
