// Starting, renaming and going back to campaigns.

import { read } from "../api.js";
import { button, form, h } from "../dom.js";
import { act } from "../live.js";

const NAME = { name: "name", maxlength: 60, autocomplete: "off" };

async function go(path, body) {
  if (await act(path, body)) location.hash = "play";
}

export function newCampaign() {
  const game = ({ id, title, buttons }) =>
    h("button.game", { "data-game": id }, h("b", title), h("small", buttons.join(" · ")));
  return form(
    { class: "stack" },
    ({ name }, { submitter }) => go("campaigns", { game: submitter.dataset.game, name }),
    h("button", { disabled: true, hidden: true }), // so that Enter in the name picks no game
    h("label", "A name for it, if you like", h("input", NAME)),
    h(".games", (read("games") ?? []).map(game)),
  );
}

export function campaigns({ campaign, seq }) {
  const titles = new Map((read("games") ?? []).map(({ id, title }) => [id, title]));
  const others = (read("campaigns", seq) ?? []).filter(({ id }) => id !== campaign?.id);
  const other = ({ id, name, game }) =>
    h(
      "li.row.spread",
      h("span", h("bdi", name), h("small.muted", ` ${titles.get(game) ?? game}`)),
      button("Resume", () => go(`campaigns/${id}/resume`), { "aria-label": `Resume ${name}` }),
    );
  const current = { ...NAME, "aria-label": "The campaign's name", key: campaign?.name };
  return h(
    "section.card.stack",
    h("h2", "Campaigns"),
    campaign &&
      form(
        { class: "row joined" },
        (given) => act("rename", given),
        h("input", { ...current, made: (box) => (box.value = campaign.name) }),
        h("button", "Rename"),
      ),
    h("ul.stack", others.map(other)),
    h("details", h("summary", "New campaign"), newCampaign()),
  );
}
