// A session looked back on: as it ends, and as the next one opens.

import { h } from "../dom.js";

export function recap(/** @type {Api.Recap} */ looking) {
  const { session, previously, lived, died, moments, scenes } = looking;
  const names = (label, tone, list) =>
    list.length > 0 && h("div", h("p.label", label), h(`p.${tone}`, list.join(", ")));
  const moment = (text, place) => h("li", { "data-spare": place > 0 ? place : null }, text);
  return h(
    ".stack.centred.looking-back",
    h(
      ".headline",
      h("p.eyebrow", previously ? `In session ${session}` : "Looking back"),
      h("h2.word.small", previously ? "Previously" : `Session ${session} ends`),
    ),
    h(
      ".row.centred.fates",
      previously ? names("Last scene", "plain", scenes.slice(-1)) : names("Lived", "good", lived),
      names("Died", "bad", died),
    ),
    h("ul", { "aria-label": "Great moments" }, moments.map(moment)),
  );
}
