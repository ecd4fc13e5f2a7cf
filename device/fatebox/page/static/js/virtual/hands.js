// Hands on the simulated hardware. They do one thing at a time, in the order asked.

import { act } from "../live.js";

let last = Promise.resolve();

export function work(thing, how = {}) {
  last = last.then(() => act(`virtual/${thing}`, how));
  return last;
}
