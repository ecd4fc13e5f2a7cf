// Any move as a form. The box describes the fields, and again after each change.

import { call, request } from "../api.js";
import { dialog, goTo } from "../dialog.js";
import { form, h, redraw, spoken } from "../dom.js";
import { accept, live } from "../live.js";
import { toast } from "../toast.js";
import { field } from "./fields.js";

const PICKED_KINDS = ["who", "choice", "card"];
let open = null;

/** With `first`, only those fields and the required ones show until "More" is opened. */
export function openForm(name, given = {}, first = null) {
  open = { name, given, first, campaign: live.state.campaign.id, fields: null, asked: 0 };
  describe(open);
}

export function moveForm(state) {
  if (open && open.campaign !== state.campaign?.id) open = null;
  if (!open?.fields) return null;
  const draft = open;
  if (draft.seq !== state.seq && !draft.sending) describe(draft);
  const { label, help } = state.host.moves.find((move) => move.name === draft.name);
  const isFirst = (each) => !draft.first || each.required || draft.first.includes(each.name);
  const controls = (fields) =>
    h(
      ".fields",
      fields.map((each) => control(draft, each)),
    );
  const more = draft.fields.filter((each) => !isFirst(each));
  const odds = Object.entries(draft.odds).map(
    ([name, { percent }]) => `${spoken(name)} ${percent}`,
  );
  return dialog(
    label,
    () => (open = null),
    form(
      { class: "stack", novalidate: true },
      () => send(draft),
      h("p.muted", help),
      controls(draft.fields.filter(isFirst)),
      more.length > 0 && h("details", h("summary", "More"), controls(more)),
      h(
        ".submit",
        h("p", { class: draft.refused ? "problem" : "muted", role: "status" }, hint(draft)),
        odds.length > 0 && h("p.odds", odds.join(" · ")),
        h("button.primary", label),
      ),
    ),
  );
}

/** A form that has not been filled in yet is not scolded. */
function hint(draft) {
  const blank = draft.fields.some(
    (each) => each.required && !valueOf(draft, each) && each.kind === "name",
  );
  return draft.refused || (blank ? "" : draft.problem);
}

const valueOf = ({ given }, { name, value }) => (Object.hasOwn(given, name) ? given[name] : value);

function control(draft, each) {
  return field(each, valueOf(draft, each), (value) => {
    draft.given[each.name] = value;
    draft.refused = "";
    describe(draft);
  });
}

/** Only what was touched is sent, so the rest keep their defaults, whatever those are by then. */
function argsOf({ fields, given }) {
  const required = (fields ?? []).filter((each) => each.required);
  const args = { ...Object.fromEntries(required.map((each) => [each.name, each.value])), ...given };
  const filled = (value) => (Array.isArray(value) ? value.filter((entry) => entry !== "") : value);
  return Object.fromEntries(Object.entries(args).map(([name, value]) => [name, filled(value)]));
}

async function describe(draft) {
  const asked = ++draft.asked;
  draft.seq = live.state.seq;
  try {
    const described = await request("POST", `moves/${draft.name}/form`, { args: argsOf(draft) });
    if (asked !== draft.asked) return;
    Object.assign(draft, described);
    if (dropMisfits(draft)) describe(draft);
  } catch (error) {
    if (draft.fields) draft.problem = error.message;
    else toast(error.message);
  }
  redraw();
}

/** A pick that is no longer on offer, such as another character's skill, gives way. */
function dropMisfits({ fields, given }) {
  const misfits = fields.filter(({ name, kind, open, options }) => {
    const picked = PICKED_KINDS.includes(kind) && !open && given[name] != null;
    return picked && !Object.hasOwn(options, given[name]);
  });
  for (const { name } of misfits) delete given[name];
  return misfits.length > 0;
}

async function send(draft) {
  if (draft.sending) return;
  draft.sending = true;
  try {
    accept(await call("POST", `moves/${draft.name}`, { args: argsOf(draft) }));
    if (open === draft) open = null;
    if (live.state.asking) goTo("play");
    if (document.querySelector("main.play")) scrollTo(0, 0);
  } catch (error) {
    draft.refused = error.message;
  }
  draft.sending = false;
  redraw();
}
