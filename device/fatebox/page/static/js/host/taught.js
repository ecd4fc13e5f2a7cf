// Taught dice and decks: their names, and taking them to or from another box.

import { address, forget, read } from "../api.js";
import { confirmFirst } from "../dialog.js";
import { card, chooser, h } from "../dom.js";
import { act } from "../live.js";
import { toast } from "../toast.js";
import { askName, entry } from "./lists.js";
import { upload } from "./upload.js";

const KINDS = { deck: "Deck", die: "Die" };

export function taught(/** @type {State} */ { host }) {
  const all = read("taught", [host.tool, host.faults]);
  return card(
    "Taught dice and decks",
    all?.length === 0 && h("p.muted", "None yet. Plain dice need no teaching."),
    h("ul", (all ?? []).map(line)),
    chooser("Import a die or deck", nameImport),
  );
}

function line(/** @type {Api.Taught} */ { kind, name, about, in_use }) {
  const Rename = () =>
    askName(`Name this ${kind}`, { name }, (given) =>
      act(`taught/${kind}/rename`, { name: given }, "POST", { name }),
    );
  const Forget = () =>
    confirmFirst(`Forget ${name}?`, "It would have to be taught again.", "Forget it", () =>
      act(`taught/${kind}`, null, "DELETE", { name }),
    );
  const Export = address(`taught/${kind}`, { name });
  return entry(name, [KINDS[kind], in_use && "In use", about], {}, { Rename, Export, Forget });
}

function nameImport(file) {
  // A phone may add .zip to the name of a file that it downloads.
  const [, name, kind] = file.name.match(/^(.*)\.(die|deck)(?:\.zip)?$/i) ?? [];
  if (!kind) return toast("Choose a file whose name ends in .die or .deck, from Export.");
  const send = async (given) => {
    await upload("Importing", "PUT", `taught/${kind.toLowerCase()}`, file, { name: given });
    forget("taught");
  };
  askName(`Import this ${kind.toLowerCase()}`, { name: name.slice(0, 40), verb: "Import" }, send);
}
