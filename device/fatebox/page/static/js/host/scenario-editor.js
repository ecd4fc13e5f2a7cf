// Writing a scenario on the page. The draft outlasts a reload, and the box checks it as it is saved.

import { call, forget, read } from "../api.js";
import { confirmFirst } from "../dialog.js";
import { button, fold, h, menu, primary, quiet, redraw, textBox, toggle } from "../dom.js";
import { act, live } from "../live.js";
import { keep, kept } from "../storage.js";
import { toast } from "../toast.js";
import { field, picking, remover } from "./fields.js";
import { saveOrAsk } from "./lists.js";

const MOST_EXTRAS = 12;

/** @type {Api.Scenario | null} */
let draft = kept("scenario");
let openScene = 0;
let problem = "";

export function edit(/** @type {Api.Scenario | null} */ scenario) {
  draft = JSON.parse(JSON.stringify(scenario));
  keep("scenario", draft);
  [openScene, problem] = [0, ""];
  scrollTo(0, 0);
  redraw();
}

const newScene = () => ({ title: "", notes: "", cues: [], checks: [] });

export function editNew(game) {
  const blank = { title: "", about: "", notes: "", questions: [], roles: [], foes: [] };
  edit({ game, ...blank, scenes: [newScene()] });
}

/** Null while nothing is being written. */
export function editor(/** @type {State} */ state) {
  if (!draft) return null;
  keep("scenario", draft);
  const makings = read("scenarios/makings", state.campaign.id, { game: draft.game });
  const discard = () =>
    confirmFirst("Discard your changes?", "What was saved stays.", "Discard", () => edit(null));
  const addScene = () => (openScene = draft.scenes.push(newScene()) - 1);
  return h(
    "section.card.stack.editor.across",
    { "aria-label": "The scenario being written" },
    h("h2", "Write a scenario"),
    text("Title", draft, "title"),
    text("About it, for everyone", draft, "about", 2),
    text("Notes for the host", draft, "notes", 5),
    lines("Questions for every player, one to a line", draft),
    makings && roles(makings),
    makings && draft.scenes.map((scene, place) => sceneEditor(scene, place, makings)),
    button("Add a scene", addScene),
    h("p.problem", { role: "status" }, problem),
    h(".row.even", button("Discard", discard), primary("Save", save)),
  );
}

function text(label, owner, key, rows = null) {
  const box = textBox({ value: owner[key] ?? "", rows }, (typed) => (owner[key] = typed));
  return h("label", label, box);
}

function lines(label, /** @type {{questions?: string[]}} */ owner) {
  const change = (typed) => (owner.questions = typed.split("\n").filter((each) => each.trim()));
  return h("label", label, textBox({ rows: 3, value: owner.questions.join("\n") }, change));
}

const nameOf = (/** @type {Api.Saved} */ { sheet }) => String(sheet.name);

/** A part of a list, with the button that takes it out. */
function part(list, item, title, ...children) {
  const cross = remover(title, () => list.splice(list.indexOf(item), 1));
  return h(".stack.part", h(".row.spread", h("h3.label", title), cross), children);
}

function adder(label, /** @type {Api.Saved[]} */ characters, add) {
  const options = characters.map((each) => [nameOf(each), nameOf(each)]);
  const picked = (name) => add(characters.find((each) => nameOf(each) === name));
  return picking(label, `${label}…`, options, picked);
}

function roles(/** @type {Api.Makings} */ { characters }) {
  const taken = draft.roles.map(({ character }) => nameOf(character));
  const free = characters.filter((each) => !each.sheet.npc && !taken.includes(nameOf(each)));
  const role = (/** @type {Api.Role} */ each) =>
    part(draft.roles, each, nameOf(each.character), lines("Their own questions", each));
  return fold(
    `Ready characters (${taken.length})`,
    h(
      ".stack",
      draft.roles.map(role),
      adder("Add a character", free, (character) => draft.roles.push({ character, questions: [] })),
      h("p.muted", "Characters and foes come from those that are saved, under Sheets."),
    ),
  );
}

function sceneEditor(/** @type {Api.Scene} */ scene, place, /** @type {Api.Makings} */ makings) {
  const title = `${place + 1}. ${scene.title || "A new scene"}`;
  const isOpen = place === openScene;
  const head = button(title, () => (openScene = isOpen ? -1 : place), { "aria-expanded": isOpen });
  return h(".stack.scene-editor", head, isOpen && sceneParts(scene, place, makings));
}

function sceneParts(/** @type {Api.Scene} */ scene, place, /** @type {Api.Makings} */ makings) {
  const { scenes } = draft;
  const add = (kind, name = "") => scene.cues.push({ kind, name, text: "", number: 0 });
  if (!scene.cues.some(({ kind }) => kind === "read")) add("read", "Read aloud");
  const isNew = (/** @type {Api.Saved} */ foe) => !draft.foes.map(nameOf).includes(nameOf(foe));
  const foes = [...draft.foes, ...makings.characters.filter((e) => e.sheet.npc && isNew(e))];
  const addFoe = (/** @type {Api.Saved} */ foe) => {
    if (isNew(foe)) draft.foes.push(foe);
    add("foe", nameOf(foe));
  };
  const addCheck = () => scene.checks.push({ why: "", move: makings.rolls[0].move, args: {} });
  const moveTo = (to) => {
    scenes.splice(to, 0, ...scenes.splice(place, 1));
    openScene = to;
  };
  const shift = (label, to) => quiet(label, () => moveTo(to), { disabled: !scenes[to] });
  const remove = () =>
    confirmFirst("Remove this scene?", scene.title, "Remove", () => scenes.splice(place, 1));
  const reading = scene.cues.find(({ kind }) => kind === "read");
  return [
    text("Scene title", scene, "title"),
    text("To read aloud", reading, "text", 5),
    text("The scene's notes", scene, "notes", 4),
    scene.cues.filter((cue) => cue !== reading).map((cue) => cueEditor(scene, cue)),
    scene.checks.map((check) => checkEditor(scene, check, makings)),
    h(
      ".row.even",
      button("Add a clue", () => add("clue")),
      button("Add an aspect", () => add("aspect")),
      button("Add a check", addCheck),
    ),
    adder("Add a foe", foes, addFoe),
    h(".row.even", shift("Earlier", place - 1), shift("Later", place + 1), quiet("Remove", remove)),
  ];
}

function cueEditor(/** @type {Api.Scene} */ { cues }, /** @type {Api.Cue} */ cue) {
  if (cue.kind === "aspect") return part(cues, cue, "Aspect", text("Aspect", cue, "name"));
  if (cue.kind === "clue") {
    return part(cues, cue, "Clue", text("Name", cue, "name"), text("What it says", cue, "text", 3));
  }
  const numbers = Array.from({ length: MOST_EXTRAS }, (_, less) => [less + 1, `${less + 1} new`]);
  const options = [[0, "The same one in each scene"], ...numbers];
  const props = { "aria-label": `How many ${cue.name}`, value: cue.number };
  const howMany = menu(props, options, (picked) => (cue.number = Number(picked)));
  return part(cues, cue, `Foe: ${cue.name}`, howMany);
}

function checkEditor(
  /** @type {Api.Scene} */ { checks },
  /** @type {Api.Check} */ check,
  /** @type {Api.Makings} */ { rolls },
) {
  const roll = rolls.find(({ move }) => move === check.move);
  const give = (name, value) => {
    if (value == null || value === "" || value === false) delete check.args[name];
    else check.args[name] = value;
  };
  const control = (/** @type {Api.Field} */ each) =>
    field(each, check.args[each.name] ?? null, (value) => give(each.name, value));
  const options = rolls.map(({ move, label }) => [move, label]);
  const change = (move) => Object.assign(check, { move, args: {} });
  const forAll = (on) => give("who", on && "everyone");
  return part(
    checks,
    check,
    "Check",
    text("What it is for", check, "why"),
    menu({ "aria-label": "Roll", value: check.move }, options, change),
    h(".fields", roll?.fields.map(control)),
    roll?.for_everyone && toggle("For everyone", check.args.who === "everyone", forAll),
    text("On a success", check, "success", 2),
    text("On a failure", check, "failure", 2),
  );
}

/** A campaign that is running it gets the new text too, and goes on where it was. */
function save() {
  const store = async (replace) => {
    const { title } = await call("POST", "scenarios", draft, { replace });
    edit(null);
    forget("scenarios");
    toast(`Saved ${title}.`, "done");
    if (live.state.host.scenario?.title === title) await act("scenario", { title });
  };
  saveOrAsk(store, (why) => (problem = why));
}
