// What the lists of campaigns, characters, scenarios, phones, networks and taught dice share.

import { attempt } from "../api.js";
import { closeDialog, confirmFirst, openDialog } from "../dialog.js";
import { button, captioned, form, h, quiet, textBox } from "../dom.js";
import { toast } from "../toast.js";

const EARLIEST_YEAR = 2024; // a box that has never had the time says 1970
const SAVED_ALREADY = 412;

/**
 * A line of a list. Each of `actions` is by its verb: a function is a button, an address is a
 * download, and anything else is shown as it is. Those in `more` wait in a dialog.
 */
export function entry(name, facts, actions, more = null) {
  const open = () => openDialog(name, () => controls(more, ""));
  const others = more && quiet("More", open, { "aria-label": `More for ${name}` });
  const all = h(".row.fine", controls(actions, ` ${name}`), others);
  return h("li.row.entry", { key: name }, captioned(name, ...facts), all);
}

function controls(actions, of) {
  return Object.entries(actions).map(([verb, action]) => {
    const named = { "aria-label": verb + of };
    if (action instanceof Function) return button(verb, action, named);
    const isAddress = action && typeof action === "string";
    return isAddress ? h("a.button", { href: action, download: "", ...named }, verb) : action;
  });
}

/** `save(name)` resolves to whether the name was taken. */
export function askName(title, { name = "", longest = 40, verb = "Save", label = "Name" }, save) {
  const made = (input) => (input.value = name);
  const box = h(
    "label",
    label,
    textBox({ name: "name", maxlength: longest, required: true, made }),
  );
  const submit = async (given) => (await save(given.name)) && closeDialog();
  openDialog(title, () => form({}, submit, box, h("button.primary", verb)));
}

/** Calls `save(replace)`, so that nothing that is saved already is replaced unasked. */
export function saveOrAsk(save, tell = toast) {
  const ask = (error) => {
    if (error.status !== SAVED_ALREADY) throw error;
    confirmFirst("Replace?", error.message, "Replace", () => attempt(() => save(true), tell));
  };
  attempt(() => save(false).catch(ask), tell);
}

/** "Paired 3 May 2026" in the reader's own words, or nothing where the box cannot have known the day. */
export function dated(what, time) {
  const date = new Date(time ?? 0);
  const day = date.toLocaleDateString(undefined, { dateStyle: "medium" });
  return date.getFullYear() >= EARLIEST_YEAR && `${what} ${day}`;
}
