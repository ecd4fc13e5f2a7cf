// Nobody scrolls a TV, so each panel is made to hold what it is given.

import { afterEachDraw } from "../dom.js";

const STEP = 0.93;
const SMALLEST = 0.3;

const rankOf = (spare) => Number(spare.dataset.spare);
const overflows = (panel) =>
  panel.scrollHeight > panel.clientHeight + 1 || panel.scrollWidth > panel.clientWidth + 1;

/**
 * A panel with `data-fit` shrinks its type as far as that share. Then it does without whatever has
 * `data-spare`, the lowest number first, and only then shrinks further.
 */
function fit(panel) {
  const spares = [...panel.querySelectorAll("[data-spare]")];
  const ranks = [...new Set(spares.map(rankOf))].sort((one, other) => one - other);
  for (const each of panel.querySelectorAll(".spared")) each.classList.remove("spared");
  let scale = 1;
  const shrinkTo = (least) => {
    panel.style.setProperty("--fit", scale);
    while (overflows(panel) && scale * STEP >= least)
      panel.style.setProperty("--fit", (scale *= STEP));
  };
  shrinkTo(Number(panel.dataset.fit));
  while (overflows(panel) && ranks.length > 0) {
    const rank = ranks.shift();
    for (const each of spares) if (rankOf(each) === rank) each.classList.add("spared");
  }
  shrinkTo(SMALLEST);
}

function fitAll() {
  const isTV = getComputedStyle(document.body).getPropertyValue("--tv");
  if (isTV) document.querySelectorAll("[data-fit]").forEach(fit);
}

afterEachDraw(fitAll);
addEventListener("resize", fitAll);
