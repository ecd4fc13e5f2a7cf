// The Scenario tab: the campaign's own, to read ahead and go to any scene; and the shelf of them.

import { address, attempt, call, forget, read } from "../api.js";
import { confirmFirst, goTo } from "../dialog.js";
import { button, card, chooser, fold, h, quiet } from "../dom.js";
import { act, make } from "../live.js";
import { toast } from "../toast.js";
import { openForm } from "./form.js";
import { entry, saveOrAsk } from "./lists.js";
import { edit, editNew, editor } from "./scenario-editor.js";
import { cast, checkRow, cueText, notes } from "./scene.js";

export function scenarioTab(/** @type {State} */ state) {
  return editor(state) ?? [running(state), shelf(state)];
}

function running(/** @type {State} */ state) {
  const now = state.host.scenario;
  const ownScene = button("A scene of your own", () => openForm("scene", { title: "" }));
  if (!now) {
    const about = "Load one, and its scenes wait on the Play tab. Scenes are the story's headings.";
    return card("No scenario is loaded", h("p.muted", about), h(".row", ownScene));
  }
  const whole = read("scenario", [state.campaign.id, now.edition]);
  const putAway = () =>
    confirmFirst("Go on without it?", "What was revealed stays in the story.", "Put it away", () =>
      act("scenario", null, "DELETE"),
    );
  return h(
    "section.card.stack.scene",
    h("h2", now.title),
    cast(state),
    whole?.notes && fold("Notes for the host", notes(whole.notes)),
    whole?.scenes.map((scene, place) => sceneFold(state, scene, place)),
    h(".row", ownScene, whole && quiet("Edit", () => edit(whole)), quiet("Put it away", putAway)),
  );
}

function sceneFold(/** @type {State} */ state, /** @type {Api.Scene} */ scene, place) {
  const { title, cues, checks } = scene;
  const isOn = title === state.scene;
  const mark = isOn ? "on now" : state.host.scenario.played.includes(title) && "played";
  const go = async () => (isOn || (await make("scene", { title }))) && goTo("play");
  return h(
    "details",
    { key: title },
    h("summary", h("span", `${place + 1}. ${title}`, mark && h("small.label", mark))),
    h(
      ".stack",
      button(isOn ? "Back to it" : "Go to this scene", go, { "aria-label": `Go to ${title}` }),
      notes(scene.notes),
      cues.map((cue) => cueText(cue)),
      checks.map((check) => checkRow(check)),
    ),
  );
}

function shelf(/** @type {State} */ state) {
  const all = read("scenarios", state.campaign.id) ?? [];
  const own = all.filter(({ game }) => [state.campaign.game, ""].includes(game));
  return card(
    `For ${state.game}`,
    h("ul", own.map(shelved)),
    h(
      ".row",
      button("Write a new one", () => editNew(state.campaign.game)),
      chooser("Import a file", importFile),
    ),
  );
}

function shelved(/** @type {Api.Shelved} */ { title, game, about, shipped }) {
  const load = async () => (await act("scenario", { title })) && goTo("play");
  const open = () =>
    attempt(async () => edit(await call("GET", "scenarios/whole", null, { title })));
  const remove = () =>
    confirmFirst(`Forget ${title}?`, "Campaigns keep their own copies.", "Forget", () =>
      act("scenarios", null, "DELETE", { title }),
    );
  const Export = address("scenarios/export", { title });
  return entry(title, [about], {
    Load: game && load,
    Edit: game && open,
    Export,
    Forget: !shipped && remove,
  });
}

function importFile(/** @type {Blob} */ file) {
  saveOrAsk(async (replace) => {
    const { title, game } = await call("POST", "scenarios/import", file, { replace });
    toast(`Kept ${title}, for ${game}.`, "done");
    forget("scenarios");
  });
}
