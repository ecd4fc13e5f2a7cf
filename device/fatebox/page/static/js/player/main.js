// A player's page: three tabs, and whatever form is open above them.

import { read } from "../api.js";
import { h } from "../dom.js";
import { tabbed, title, welcome } from "../frame.js";
import { moveForm } from "../host/form.js";
import { live, run } from "../live.js";
import { lobby } from "./lobby.js";
import { making } from "./making.js";
import { ABOVE, TABS } from "./sections.js";

const BUZZ_MS = 120;
let wasAwaited = false;

function page(/** @type {State} */ state) {
  if (state.host) return hosts();
  const { player, campaign, game, seq } = state;
  const mine = read("player", [campaign?.id, seq, player?.id]);
  if (location.hash === "#join" || !(player || mine?.making.length)) return lobby();
  if (!mine) return null;
  const heading = title(player?.name ?? "A new character", campaign.name, game);
  if (mine.making.length > 0) return [h("header.top", heading), making(state, mine)];
  const call = player.asked && !player.passed && h("span.up", "Your answer");
  const { tab, links } = tabbed(TABS, { play: call });
  const drawn = (sections) => sections.map((section) => section(state, mine));
  return [
    h("header.top.row.spread", heading, links),
    h(
      `main.player.${tab}`,
      { key: tab },
      drawn(ABOVE),
      TABS[tab].columns.map((sections) => h(".column", drawn(sections))),
    ),
    moveForm(state),
  ];
}

function hosts() {
  return welcome(
    "This device is the host's",
    h("p.muted", "To try a player's page here, make a link under Set-up, and open it."),
    h("a.button", { href: "/host#setup" }, "Open Set-up"),
  );
}

// Calls a player whose phone is awake. One that sleeps is called by the voice and the TV.
live.listeners.push(({ player, awaited }) => {
  const isAwaited = Boolean(player && awaited.includes(player.name));
  document.title = isAwaited ? "Your answer · Fatebox" : "Fatebox: your seat";
  if (isAwaited && !wasAwaited && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(BUZZ_MS);
  wasAwaited = isAwaited;
});
run(page, { door: lobby });
