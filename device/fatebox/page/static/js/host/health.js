// How the box is doing: its faults, the doctor's findings, and how the camera has fared.

import { download, poll, read } from "../api.js";
import { card, h, primary, spoken } from "../dom.js";
import { act } from "../live.js";

const TONES = { ok: "good", warning: "warning", fault: "bad" };

/** With the way to the saved data, where that is what is wrong. */
export function faults(/** @type {State} */ { host: { fault_list, tools } }) {
  if (fault_list.length === 0) return null;
  const recovery = tools.find(({ id }) => id === "recovery");
  const texts = fault_list.map(({ text }) => h("p.problem", text));
  return h(
    ".card.stack.fine",
    texts,
    recovery && primary(recovery.label, () => act("tools/recovery")),
  );
}

export function doctor(/** @type {State} */ { host }) {
  const findings = poll("doctor", [host.faults, host.tool]) ?? [];
  return card("The doctor", h("ul.findings.fine", findings.map(finding)));
}

function finding(/** @type {Api.Finding} */ { part, state, text, advice, cause }) {
  const heading = h("b", spoken(part), h("br"), h("small", { class: TONES[state] }, state));
  const more = h("span.muted", advice && ` ${advice}`, cause && ` (${cause})`);
  return h("li.entry", heading, h("span", text, more));
}

const some = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function seen(/** @type {State} */ { seq, host }) {
  const kept = read("seen", [seq, host.tool]);
  return card(
    "The camera's record",
    kept && [
      h("p", kept.text),
      h(
        "p.muted",
        `${some(kept.pictures, "picture")} and ${some(kept.clips, "clip")} take `,
        `${kept.megabytes} of ${kept.most_megabytes} MB. `,
        kept.on ? "Stop or forget them" : "No more are being kept; start again",
        " under What it saw.",
      ),
    ],
    download("Download a report", "report"),
    h(
      "p.muted",
      "It holds the clips of doubted and corrected throws, the settings, the doctor's findings and the log, and no campaign text or key. The box sends it nowhere.",
    ),
  );
}
