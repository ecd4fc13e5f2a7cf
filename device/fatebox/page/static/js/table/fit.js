// Nobody scrolls a TV, so each panel is made to hold what it is given.

import { afterEachDraw } from "../dom.js";

const LEAST_STEP = 0.95;
const SMALLEST = 0.3;

const rankOf = (spare) => Number(spare.dataset.spare);
const overflows = (panel) =>
  panel.scrollHeight > panel.clientHeight + 1 || panel.scrollWidth > panel.clientWidth + 1;

/**
 * A panel with `data-fit` shrinks its type as far as that share. Then it does without whatever has
 * `data-spare`, the lowest number first, and only then shrinks further.
 */
function fit(panel) {
  const holding = `${panel.clientWidth} ${panel.clientHeight} ${panel.textContent}`;
  if (panel.fitted === holding && !overflows(panel)) return;
  panel.fitted = holding;
  for (const each of panel.querySelectorAll("[data-spared]")) delete each.dataset.spared;
  shrink(panel, 1, Number(panel.dataset.fit));
  if (!overflows(panel)) return;
  doWithout(panel, [...panel.querySelectorAll("[data-spare]")]);
  shrink(panel, 1, SMALLEST);
}

function shrink(panel, scale, least) {
  panel.style.setProperty("--fit", scale);
  if (scale <= least || !overflows(panel)) return;
  // Text that wraps takes room by the square of its size.
  const step = Math.min(LEAST_STEP, Math.sqrt(panel.clientHeight / panel.scrollHeight));
  shrink(panel, Math.max(least, scale * step), least);
}

function doWithout(panel, spares) {
  for (const rank of [...new Set(spares.map(rankOf))].sort((one, other) => one - other)) {
    if (!overflows(panel)) return;
    for (const each of spares) if (rankOf(each) === rank) each.dataset.spared = "";
  }
}

function fitAll() {
  const isTV = getComputedStyle(document.body).getPropertyValue("--tv");
  if (isTV) document.querySelectorAll("[data-fit]").forEach(fit);
}

afterEachDraw(fitAll);
addEventListener("resize", fitAll);
