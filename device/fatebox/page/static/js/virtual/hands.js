// Hands on the simulated hardware. They do one thing at a time, in the order asked.

import { send } from "../live.js";

let last = Promise.resolve();

export function work(thing, how = {}) {
  last = last.then(() => send(`virtual/${thing}`, how));
  return last;
}
