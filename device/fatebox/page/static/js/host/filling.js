// A form being filled in. The box works out what each change does to its draft (referee/forms.py).

import { request } from "../api.js";
import { redraw } from "../dom.js";
import { live } from "../live.js";
import { toast } from "../toast.js";
import { field } from "./fields.js";

/**
 * All that it takes to open the form again, as it stood.
 * @typedef {object} Begun
 * @property {number} campaign
 * @property {string} move
 * @property {string[] | null} first the fields to show until "More" is opened
 * @property {string[]} [folded] fields that wait under "More" in any case
 * @property {string[]} [unshown] fields that go without saying, such as a player's own name
 * @property {number} [step] the step of making a character that it is for
 * @property {Api.Draft} draft
 * @property {[string, unknown][]} changes that the box has not yet worked in
 */

export class Filling {
  /** @type {Api.Drafted | null} */
  form = null;
  refused = "";
  sending = false;
  #asked = 0;

  constructor(/** @type {Begun} */ begun) {
    this.begun = begun;
    this.describe();
  }

  get stranded() {
    return this.form.fields.find(({ name }) => name === this.form.stranded);
  }

  /** Whether `form` has all that was entered. */
  get settled() {
    return this.begun.changes.length === 0;
  }

  /** A pick that is taken back shows the default that stands in for it. */
  shown(/** @type {Api.Field} */ { name, value, kind }) {
    const { entered } = this.form;
    const isLeft = entered[name] === null && this.settled && kind !== "number";
    return Object.hasOwn(entered, name) && !isLeft ? entered[name] : value;
  }

  control(/** @type {Api.Field} */ spec) {
    return field(spec, this.shown(spec), (value) => this.change(spec, value));
  }

  change(/** @type {Api.Field} */ { name, resets }, /** @type {unknown} */ value) {
    const { changes } = this.begun;
    if (changes.at(-1)?.[0] === name) changes.pop();
    changes.push([name, value]);
    for (const other of resets) this.form.entered[other] = null; // blank until the box has replied
    this.form.entered[name] = value;
    this.refused = "";
    this.describe();
  }

  /** What to send, once the box has worked in all that was entered. */
  async args() {
    if (!this.settled) await this.describe();
    if (!this.settled) throw new Error(this.form.problem ?? "The form has changed. Send it again.");
    return /** @type {Api.Made["args"]} */ (this.form.args);
  }

  async describe() {
    const asked = ++this.#asked;
    const { move, step, draft, changes } = this.begun;
    this.seq = live.state.seq;
    try {
      const body = /** @type {Api.Drafting} */ ({ ...draft, changes });
      const form = await (step == null
        ? request("POST", `moves/${move}/draft`, body)
        : request("POST", `player/making/${step}/draft`, body));
      if (asked !== this.#asked) return;
      this.begun = { ...this.begun, draft: form.draft, changes: [] };
      this.form = form;
    } catch (error) {
      if (this.form) this.form.problem = error.message;
      else toast(error.message);
    }
    redraw();
  }
}
