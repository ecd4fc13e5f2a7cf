// How often each face has come up, against how often a fair die would show it.

import { h } from "../dom.js";

export function fairness(tests) {
  return h(
    ".stack",
    tests?.length === 0 && h("p.muted", "No dice have been thrown yet."),
    (tests ?? []).map(plot),
  );
}

function plot({ die, throws, faces, verdict, suspect, chi_squared, p }) {
  const top = Math.max(...faces.flatMap(({ count, expected }) => [count, expected]));
  const bar = ({ label, count, expected }) =>
    h(
      "li",
      {
        vars: { count: count / top, expected: expected / top },
        title: `${expected.toFixed(1)} expected`,
      },
      h("span.count", count),
      h("span.bar"),
      h("span.face", label),
    );
  const figures =
    p != null && `χ² ${chi_squared.toFixed(1)}, p ${p < 0.001 ? "< 0.001" : p.toFixed(3)}. `;
  return h(
    "figure.plot",
    h("h3", die === "fudge" ? "Fudge dice" : die, h("span.muted", ` · ${throws} thrown`)),
    h("ol.bars", faces.map(bar)),
    h(
      "figcaption",
      h("p", { class: suspect && "problem" }, verdict),
      h("p.muted", figures, "The lines mark a fair die's share."),
    ),
  );
}
