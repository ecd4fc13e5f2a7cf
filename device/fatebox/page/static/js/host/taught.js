// Taught dice and decks: their names, and taking them to or from another box.

import { address, call, forget, read } from "../api.js";
import { confirmFirst, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { toast } from "../toast.js";
import { askName, entry } from "./naming.js";
import { chooser, upload } from "./upload.js";

const KINDS = { deck: "Deck", die: "Die" };

export function taught({ host }) {
  const all = read("taught", [host.tool, host.faults]);
  return h(
    "section.card.stack",
    h("h2", "Taught dice and decks"),
    all?.length === 0 && h("p.muted", "None yet. Plain dice need no teaching."),
    h("ul.entries", (all ?? []).map(line)),
    chooser("Import a die or deck", nameImport),
  );
}

function line(each) {
  const { kind, name, about, in_use } = each;
  return entry(
    name,
    [KINDS[kind], in_use && "In use", about],
    button("More", () => more(each), { class: "quiet", "aria-label": `More for ${name}` }),
  );
}

function more({ kind, name }) {
  const rename = () =>
    askName(`Name this ${kind}`, { name }, (given) =>
      change("POST", `${kind}/rename`, name, { name: given }),
    );
  const remove = () =>
    confirmFirst(`Forget ${name}?`, "It would have to be taught again.", "Forget it", () =>
      change("DELETE", kind, name),
    );
  openDialog(name, () => [
    button("Rename", rename),
    h("a.button", { href: address(`taught/${kind}`, { name }), download: "" }, "Export"),
    button("Forget", remove),
  ]);
}

async function change(method, path, name, body = null) {
  try {
    await call(method, `taught/${path}`, body, { name });
    return true;
  } catch (error) {
    toast(error.message);
    return false;
  } finally {
    forget("taught");
  }
}

function nameImport(file) {
  // A phone may add .zip to the name of a file that it downloads.
  const [, name, kind] = file.name.match(/^(.*)\.(die|deck)(?:\.zip)?$/i) ?? [];
  if (!kind) return toast("Choose a file whose name ends in .die or .deck, from Export.");
  const send = async (given) => {
    await upload("Importing", "PUT", `taught/${kind.toLowerCase()}`, file, { name: given });
    forget("taught");
  };
  askName(`Import this ${kind.toLowerCase()}`, { name: name.slice(0, 40), label: "Import" }, send);
}
