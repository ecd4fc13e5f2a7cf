// Looking up a card, a sign, a condition or an outcome, on the host's page or a player's phone.

import { read } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, fold, h, textBox } from "../dom.js";

let search = "";

export function lookUpButton() {
  return button("Look up", () => {
    search = "";
    openDialog("Look up", lookUp);
  });
}

function lookUp(/** @type {State} */ { campaign, seq }) {
  const all = read("topics", campaign?.game) ?? [];
  const props = { "aria-label": "Search", placeholder: "A card, a condition, an outcome…" };
  const box = textBox({ ...props, value: search }, (typed) => (search = typed));
  return [box, search.trim() ? found(all) : browse(all, read("topics/at-hand", seq) ?? [])];
}

function browse(/** @type {Api.Topic[]} */ all, atHand) {
  const groups = [...new Set(all.map(({ group }) => group))];
  const folded = (name) => fold(name, entries(all.filter(({ group }) => group === name)));
  return h(".stack", { key: "browse" }, entries(atHand), groups.map(folded));
}

/** Names that match come before texts that do. */
function found(/** @type {Api.Topic[]} */ all) {
  const wanted = search.trim().toLowerCase();
  const mentions = all.filter(({ text }) => text.toLowerCase().includes(wanted));
  const named = read("topics/found", all.length, { name: wanted }) ?? [];
  const topics = [
    ...new Map([...named, ...mentions].map((topic) => [topic.title, topic])).values(),
  ];
  return topics.length ? entries(topics) : h("p.muted", "Nothing here has that name.");
}

function entries(/** @type {Api.Topic[]} */ topics) {
  const entry = ({ title, text }) => [h("dt.label.plain", title), h("dd", text)];
  return h("dl.topics", topics.map(entry));
}
