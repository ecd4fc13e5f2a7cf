// What a player's page holds. A section is a function of the state and of `GET player`, and may
// give nothing. To add one, list it here.

import { card } from "../dom.js";
import { takenBack } from "../host/taking-back.js";
import { glance } from "../show/glance.js";
import { lookUpButton } from "../show/lookup.js";
import { board } from "../show/sheet.js";
import { story, storySoFar } from "../show/story.js";
import { newWhispers, whispers } from "../show/whispers.js";
import { advancing, checkButtons, moves, openOwn, requests, rollThis } from "./moves.js";
import { boxRolls, errands, secretThrow } from "./secrets.js";
import { anotherSeat, others, ownFace, ownSheet } from "./sheet.js";
import { playersStage } from "./stage.js";

const whisper = () => openOwn("whisper");

function ownStory(state) {
  const { moves, earlier } = storySoFar(state);
  return card("The story so far", story(moves), earlier);
}

/** At the top of every tab. */
export const ABOVE = [takenBack, (state) => newWhispers(state, whisper), requests];

export const TABS = {
  play: {
    label: "Play",
    columns: [
      [ownFace, errands, playersStage, checkButtons, rollThis],
      [
        (state) => board(state),
        glance,
        lookUpButton,
        secretThrow,
        boxRolls,
        (state) => whispers(state, whisper),
        moves,
      ],
    ],
  },
  "own-sheet": {
    label: "Sheet",
    columns: [
      [ownSheet, advancing],
      [others, anotherSeat],
    ],
  },
  story: { label: "Story", columns: [[ownStory]] },
};
