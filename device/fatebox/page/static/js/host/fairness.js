// How often each face has come up, against how often a fair die would show it.

import { read } from "../api.js";
import { h, toggle } from "../dom.js";

const NAMES = { fudge: "Fudge dice", percentile: "Percentile die" };
let byPlayer = false;

export function fairness(seq) {
  const tests = read("fairness", seq, { by_player: byPlayer });
  return h(
    ".stack",
    toggle("By player", byPlayer, (on) => (byPlayer = on)),
    tests?.length === 0 && h("p.muted", "No dice have been thrown yet."),
    (tests ?? []).map(plot),
  );
}

/** @param {Api.Fairness} fairness */
function plot({ who, die, throws, faces, verdict, suspect, chi_squared, p }) {
  const top = Math.max(...faces.flatMap(({ count, expected }) => [count, expected]));
  const bar = (/** @type {Api.Face} */ { label, count, expected }) =>
    h(
      "li",
      {
        vars: { count: count / top, expected: expected / top },
        title: `${expected.toFixed(1)} expected`,
      },
      h("span.muted", count),
      h("span.bar"),
      h("span", label),
    );
  const figures =
    p != null && `χ² ${chi_squared.toFixed(1)}, p ${p < 0.001 ? "< 0.001" : p.toFixed(3)}. `;
  return h(
    "figure.tight.fine",
    h("h3", who && `${who}: `, NAMES[die] ?? die, h("small", ` · ${throws} thrown`)),
    h("ol.bars", faces.map(bar)),
    h(
      "figcaption",
      h("p", { class: suspect && "problem" }, verdict),
      h("p.muted", figures, "The lines mark a fair die's share."),
    ),
  );
}
