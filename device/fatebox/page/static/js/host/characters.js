// Saved characters and foes: bringing them in, saving them, and their file.

import { address, call, forget, read } from "../api.js";
import { closeDialog, confirmFirst, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { act } from "../live.js";
import { toast } from "../toast.js";
import { chooser } from "./upload.js";

const SAVED_ALREADY = 412;
const NUMBERS = [1, 2, 3, 4, 5, 6, 8, 10];
let number = 1;
let opened = 0; // the list is read afresh each time, since the panel saves too

/** Nothing where a player is seated, or the game has no party. */
export function readyPartyButton(state) {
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
  return h(
    "section.card.stack",
    h("h2", "Saved characters"),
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
  number = 1;
  openDialog(title, view);
}

function prepared({ campaign }) {
  return read("characters", [campaign.game, opened]) ?? [];
}

function row({ name, about, ready }, ...controls) {
  const note = [ready && "Ready", about].filter(Boolean).join(": ");
  return h(".saved", { key: name }, h("span.name", name, h("small.muted", note)), controls);
}

function bringRow(each) {
  const bring = async () => {
    const body = { who: each.name, number: each.npc ? number : 1 };
    if ((await act("characters/bring", body)) && each.npc) closeDialog();
  };
  return row(each, button("Add", bring, { "aria-label": `Add ${each.name}` }));
}

function foes(state) {
  const all = prepared(state).filter(({ npc }) => npc);
  const onchange = ({ target }) => (number = Number(target.value));
  const options = NUMBERS.map((value) => h("option", { value }, value));
  return all.length
    ? [h("label", "How many", h("select", { value: number, onchange }, options)), all.map(bringRow)]
    : h("p.muted", "No foe is saved yet. Seat one, and save it under Sheets.");
}

function everyone(state) {
  const here = ({ name }) => state.seats.some((seat) => seat.name === name);
  const players = prepared(state).filter(({ npc }) => !npc);
  return [
    players.map((each) => (here(each) ? row(each, h("span.muted", "Seated")) : bringRow(each))),
    h("h3", "Foes"),
    foes(state),
  ];
}

function seated({ seats }) {
  const save = ({ name: who }) =>
    button("Save", () => keep("characters", { who }, `Saved ${who}.`), {
      "aria-label": `Save ${who}`,
    });
  return seats.length
    ? seats.map((seat) => row(seat, save(seat)))
    : h("p.muted", "Nobody is seated.");
}

function files(state) {
  const all = prepared(state);
  const link = (label, query, name) =>
    h(
      "a.button",
      { href: address("characters/export", query), download: "", "aria-label": name },
      label,
    );
  const remove = ({ name }) =>
    confirmFirst(`Forget ${name}?`, "Campaigns that they are in keep them.", "Forget", () =>
      call("DELETE", "characters", null, { name }).catch((error) => toast(error.message)),
    );
  return [
    chooser("Import a file", (file) => keep("characters/import", file, `Imported ${file.name}.`)),
    all.some(({ ready }) => !ready) && link("Export all that are saved"),
    all.map((each) =>
      row(
        each,
        !each.ready &&
          button("Forget", () => remove(each), {
            class: "quiet",
            "aria-label": `Forget ${each.name}`,
          }),
        link("Export", { name: each.name }, `Export ${each.name}`),
      ),
    ),
  ];
}

/** Nothing that is saved is replaced unasked. */
async function keep(path, body, done, replace = false) {
  try {
    await call("POST", path, body, { replace });
    toast(done);
    forget("characters");
  } catch (error) {
    if (error.status !== SAVED_ALREADY) return toast(error.message);
    confirmFirst("Replace?", error.message, "Replace", () => keep(path, body, done, true));
  }
}
