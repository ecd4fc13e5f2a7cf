// Starting, renaming, going back to, putting away and deleting campaigns.

import { read } from "../api.js";
import { closeDialog, confirmFirst, goTo } from "../dialog.js";
import { card, fold, h, textBox } from "../dom.js";
import { games } from "../frame.js";
import { act } from "../live.js";
import { askName, dated, entry } from "./lists.js";

const LONGEST_NAME = 60;
let newName = "";

export function newCampaign() {
  const start = async (game) => {
    if (!(await act("campaigns", { game, name: newName }))) return;
    newName = "";
    goTo("play");
  };
  const box = textBox({ maxlength: LONGEST_NAME, value: newName }, (typed) => (newName = typed));
  return h(".stack", h("label", "A name for it, if you like", box), games(start));
}

export function campaigns(/** @type {State} */ { campaign, seq }) {
  const all = read("campaigns", [seq, campaign], { put_away: true }) ?? [];
  const line = (/** @type {Api.ListedCampaign} */ each) => stored(each, each.id === campaign?.id);
  const away = all.filter(({ put_away }) => put_away);
  return card(
    "Campaigns",
    h("ul", all.filter(({ put_away }) => !put_away).map(line)),
    away.length > 0 && fold(`Put away (${away.length})`, h("ul", away.map(line))),
    fold("New campaign", newCampaign()),
  );
}

function stored(/** @type {Api.ListedCampaign} */ campaign, isOpen) {
  const { id, name, game, players, session, played_at, put_away } = campaign;
  const known = read("games");
  const title =
    known && (known.find((each) => each.id === game)?.title ?? `Waits for its game, ${game}`);
  const about = [
    isOpen && "Open now",
    title,
    session ? `Session ${session}` : "Damaged",
    players.join(", "),
    dated("Last played", played_at),
  ];
  const resume = async () => (await act(`campaigns/${id}/resume`)) && goTo("play");
  const putAway = () => {
    closeDialog();
    act(`campaigns/${id}/put-away`);
  };
  const Delete = () =>
    confirmFirst(
      `Delete ${name}?`,
      "It leaves the box's lists and later backups. A copy stays on the card, in set-aside.",
      "Delete it",
      () => act(`campaigns/${id}`, null, "DELETE"),
    );
  const Rename = () =>
    askName("Name this campaign", { name, longest: LONGEST_NAME }, (given) =>
      act(`campaigns/${id}/rename`, { name: given }),
    );
  const note = h("p.muted", "It leaves the lists here and on the box, until you resume it.");
  const more = { Rename, ...(!put_away && { "Put away": putAway, note }), Delete };
  return entry(name, about, { Resume: !isOpen && resume }, more);
}
