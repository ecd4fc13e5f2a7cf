// What the pages are framed by: a title, tabs, and the screens that come before play.

import { read } from "./api.js";
import { button, captioned, form, h, redraw, textBox } from "./dom.js";

const ICON = { src: "/static/icon.svg", alt: "" };

export function title(heading, ...facts) {
  const line = h("p.muted", facts.filter(Boolean).join(" · "));
  return h(".row.joined.title", h("img.emblem", ICON), h("div", h("h1", heading), line));
}

/** The tab that the address names, and the links. A closed tab shows its one of `calls`, if any. */
export function tabbed(tabs, calls = {}) {
  const wanted = location.hash.slice(1);
  const tab = Object.hasOwn(tabs, wanted) ? wanted : "play";
  const link = ([id, { label }]) =>
    id === tab
      ? h("a", { href: `#${id}`, "aria-current": "page" }, label)
      : h("a", { href: `#${id}` }, calls[id] || label);
  return { tab, links: h("nav.tabs", Object.entries(tabs).map(link)) };
}

export const welcome = (heading, ...children) =>
  h("main.stack.centred.welcome", h("img.emblem", ICON), h("h1", heading), children);

/** For the six digits on the box's screen. */
export function codeForm(label, verb, submit) {
  const box = { name: "code", inputmode: "numeric", maxlength: 7, required: true, class: "code" };
  return form({}, submit, h("label", label, textBox(box)), h("button.primary", verb));
}

/** A button for each game, which calls `start` with its id. */
export function games(start) {
  const game = (/** @type {Api.Rules} */ { id, title, buttons }) =>
    button(captioned(title, ...buttons), () => start(id), { class: "game", "data-game": id });
  return h(".tiles.games", (read("games") ?? []).map(game));
}

addEventListener("hashchange", () => {
  scrollTo(0, 0);
  redraw();
});
