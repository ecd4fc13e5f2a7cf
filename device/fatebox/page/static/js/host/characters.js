// Saved characters and foes: bringing them in, saving them, and their file.

import { address, call, download, forget, read } from "../api.js";
import { closeDialog, confirmFirst, openDialog } from "../dialog.js";
import { button, card, chooser, h, menu, toggle } from "../dom.js";
import { act } from "../live.js";
import { toast } from "../toast.js";
import { entry, saveOrAsk } from "./lists.js";

const NUMBERS = [1, 2, 3, 4, 5, 6, 8, 10];
let number = 1;
let hidden = false;
let opened = 0; // the list is read afresh each time, since the panel saves too

/** Nothing where a player is seated, or the game has no party. */
export function readyPartyButton(/** @type {State} */ state) {
  return (
    state.seats.every(({ npc }) => npc) &&
    prepared(state).some(({ ready, npc }) => ready && !npc) &&
    button("Seat the ready party", () => act("characters/party"))
  );
}

export function addFoeButton() {
  return button("Add a foe", () => show("Add a foe", foes));
}

export function savedCharacters(state) {
  return card(
    "Saved characters",
    h("p.muted", "Rested copies of characters and foes, for any campaign of this game."),
    h(
      ".row",
      readyPartyButton(state),
      button("Bring in", () => show("Bring in", everyone)),
      button("Save", () => show("Save a character", seated)),
      button("Export and import", () => show("Export and import", files)),
    ),
  );
}

function show(title, view) {
  opened += 1;
  [number, hidden] = [1, false];
  openDialog(title, view);
}

function prepared(/** @type {State} */ { campaign }) {
  return read("characters", [campaign.game, opened]) ?? [];
}

function row(/** @type {Partial<Api.Prepared>} */ { name, about, ready }, actions) {
  return entry(name, [ready && "Ready", about], actions);
}

function bringRow(/** @type {Api.Prepared} */ each) {
  const Add = async () => {
    const done = await act("characters/bring", {
      who: each.name,
      ...(each.npc && { number, hidden }),
    });
    if (done && each.npc) closeDialog();
  };
  return row(each, { Add });
}

function foes(state) {
  const all = prepared(state).filter(({ npc }) => npc);
  const options = NUMBERS.map((each) => [each, each]);
  const howMany = menu({ value: number }, options, (picked) => (number = Number(picked)));
  if (all.length === 0)
    return h("p.muted", "No foe is saved yet. Seat one, and save it under Sheets.");
  const backstage = toggle("Keep them backstage", hidden, (on) => (hidden = on));
  return [h("label", "How many", howMany), backstage, h("ul", all.map(bringRow))];
}

function everyone(/** @type {State} */ state) {
  const line = (/** @type {Api.Prepared} */ each) =>
    state.seats.some(({ name }) => name === each.name)
      ? row(each, { note: h("span.muted", "Seated") })
      : bringRow(each);
  const players = prepared(state).filter(({ npc }) => !npc);
  return [h("ul", players.map(line)), h("h3", "Foes"), foes(state)];
}

function seated(/** @type {State} */ { seats }) {
  const line = (/** @type {Api.Seat} */ { name: who }) =>
    entry(who, [], { Save: () => save("characters", { who }, `Saved ${who}.`) });
  return seats.length ? h("ul", seats.map(line)) : h("p.muted", "Nobody is seated.");
}

function files(state) {
  const all = prepared(state);
  const line = (/** @type {Api.Prepared} */ each) => {
    const { name, ready } = each;
    const remove = () =>
      confirmFirst(`Forget ${name}?`, "Campaigns that they are in keep them.", "Forget", () =>
        act("characters", null, "DELETE", { name }),
      );
    return row(each, { Forget: !ready && remove, Export: address("characters/export", { name }) });
  };
  return [
    chooser("Import a file", (file) => save("characters/import", file, `Imported ${file.name}.`)),
    all.some(({ ready }) => !ready) && download("Export all that are saved", "characters/export"),
    h("ul", all.map(line)),
  ];
}

function save(/** @type {"characters" | "characters/import"} */ path, body, done) {
  saveOrAsk(async (replace) => {
    await call("POST", path, body, { replace });
    toast(done, "done");
    forget("characters");
  });
}
