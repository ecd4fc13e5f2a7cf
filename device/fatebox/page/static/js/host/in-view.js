// Keeping the open question, or the verdict, on the screen. The host's own change scrolls to it.
// Someone else's must not move the page under a thumb, so a strip at the screen's edge says it.

import { afterEachDraw, h, redraw } from "../dom.js";
import { live } from "../live.js";

const MARGIN = 8;
let wanted = false;
let lies = ""; // "above" or "below" the screen
let bars = 0; // the height of what is fixed to its foot

const headline = () => document.querySelector(".stage .headline");

/** Once whatever dialog is open has closed. */
export function showStage() {
  wanted = true;
  redraw();
}

/** Where the page ends, above the buttons and tabs that lie over it. */
function floor() {
  const both = [...document.querySelectorAll(".dock, .tabs")];
  const fixed = both.filter((bar) => getComputedStyle(bar).position === "fixed");
  return Math.min(innerHeight, ...fixed.map((bar) => bar.getBoundingClientRect().top));
}

/** As little as it takes. While a check can still go to another seat, the seats matter more than its keys. */
function scrollToStage() {
  const { top, bottom } = headline().getBoundingClientRect();
  const keys = document.querySelector(".stage .pad, .stage .choices .option")?.parentElement;
  const end = keys && !live.state.host?.can_amend ? keys.getBoundingClientRect().bottom : bottom;
  if (top >= 0 && end <= floor()) return;
  scrollTo(0, scrollY + Math.min(top - MARGIN, end + MARGIN - floor()));
}

function look() {
  if (wanted && !document.querySelector("dialog[open]")) {
    wanted = false;
    if (headline()) scrollToStage();
  }
  const box = headline()?.getBoundingClientRect();
  const now = !box ? "" : box.top < -1 ? "above" : box.bottom > floor() + 1 ? "below" : "";
  if (now !== lies || bars !== innerHeight - floor()) redraw();
  [lies, bars] = [now, innerHeight - floor()];
}

/** On the other tabs it shows only a question that holds up play. */
export function strip(/** @type {State} */ { asking, move, verdict }, isPlay) {
  const waits = asking && !asking.optional;
  if (isPlay ? !lies || !move : !waits) return null;
  const job = asking?.kind === "choice" ? "" : ` · ${asking?.wanted}`;
  const [small, large] =
    waits || (asking && !verdict?.result)
      ? [asking.who ?? "The host", asking.label + job]
      : [verdict?.about ?? move.title, verdict?.word];
  const vars = { bars: `${bars}px` };
  const props = { href: "#play", class: lies || "below", vars, onclick: showStage };
  return h("a.row.centred.strip", props, h("span", small), h("b", large));
}

// A tick of a clock or a seat's move up the list leaves the page where it is.
live.onOwnChange.push(({ change }) => {
  if (change.kind !== "aside" || document.querySelector("dialog[open]")) showStage();
});
afterEachDraw(look);
addEventListener("scroll", look);
addEventListener("resize", look);
addEventListener("toggle", look, true);
