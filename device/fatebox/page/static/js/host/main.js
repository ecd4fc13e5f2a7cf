// The host's page: its tabs, and whatever form or tool is open above them.

import { card, h } from "../dom.js";
import { tabbed, title } from "../frame.js";
import { run } from "../live.js";
import { newWhispers } from "../show/whispers.js";
import { newCampaign } from "./campaigns.js";
import { moveForm, openForm } from "./form.js";
import { faults } from "./health.js";
import { strip } from "./in-view.js";
import { play } from "./play.js";
import { requests } from "./players.js";
import { scenarioTab } from "./scenarios.js";
import { setup } from "./setup.js";
import { sheets } from "./sheets.js";
import { storyTab } from "./story.js";
import { takenBack, undoButtons } from "./taking-back.js";
import { tool } from "./tool.js";

const TABS = {
  play: { label: "Play", view: play },
  sheets: { label: "Sheets", view: sheets },
  scenario: { label: "Scenario", view: scenarioTab },
  story: { label: "Story", view: storyTab },
  setup: { label: "Set-up", view: setup },
};

const reply = (who) => openForm("whisper", { who });

function page(/** @type {State} */ state) {
  const { campaign, game, session, in_session } = state;
  const { tab, links } = tabbed(TABS);
  const view = campaign || tab === "setup" ? TABS[tab].view : start;
  const when = campaign && `Session ${session}${in_session ? "" : " is over"}`;
  return [
    h(
      "header.top.row.spread",
      title(campaign?.name ?? "Fatebox", campaign && game, when),
      links,
      undoButtons(state),
    ),
    h(
      `main.${tab}`,
      { key: tab },
      takenBack(state),
      requests(state),
      newWhispers(state, reply),
      view(state),
      strip(state, tab === "play"),
    ),
    moveForm(state),
    tool(state),
  ];
}

/** Where the saved data could not be opened, a new campaign is not the first thing to offer. */
function start(/** @type {State} */ state) {
  const unopened = state.host.fault_list.some(({ part }) => part === "store");
  return h(
    ".stack.across.alone",
    faults(state),
    !unopened && card("What are we playing?", newCampaign()),
  );
}

run(page, { hostOnly: true });
