// The dice in the visitor's hand, for a game where any that are thrown count.

import { button, group } from "../dom.js";

const MOST = 10;
const BAG = {
  d4: ["d4"],
  d6: ["d6"],
  d8: ["d8"],
  d10: ["d10"],
  d12: ["d12"],
  d20: ["d20"],
  d100: ["percentile", "d10"],
  dF: ["fudge"],
};
let inHand = ["d20"];
let thrown = true;

/** The same handful is thrown again until a die is picked, which begins another. */
export function takeHandful() {
  thrown = true;
  return inHand.flatMap((name) => BAG[name]);
}

export function handfulInWords() {
  const counted = (name) => `${inHand.filter((each) => each === name).length} ${name}`;
  return [...new Set(inHand)].map(counted).join(" + ");
}

export function bag() {
  const add = (name) => {
    inHand = thrown ? [name] : [...inHand, name].slice(-MOST);
    thrown = false;
  };
  const die = (name) => button(name, () => add(name), { "aria-label": `Pick up a ${name}` });
  return group(".row.even", "The dice bag", Object.keys(BAG).map(die));
}
