// Further sections of the host's page, under each tab's own. A section is a function from the
// state to a card, or to nothing.

import { h } from "../dom.js";
import { savedCharacters } from "./characters.js";
import { doctor } from "./doctor.js";

const SECTIONS = {
  play: [],
  sheets: [savedCharacters],
  story: [],
  setup: [doctor],
};

export function sections(tab, state) {
  const shown = state.campaign || tab === "setup" ? SECTIONS[tab] : [];
  return h(
    ".sections",
    shown.map((section) => section(state)),
  );
}
