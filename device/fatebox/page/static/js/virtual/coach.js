// One line that says what to do next, and which control to light up for it.

export function coach({ asking, host, chores, seats }, hardware) {
  const say = (text, next) => ({ text, next });
  if (host.prompt) return say("Follow the screen. The knob picks, and Back leaves.", "knob");
  if (host.reading) {
    const why = `The box is not sure${host.reading.why && ` (${host.reading.why.toLowerCase()})`}`;
    return say(`${why}. Settle it with the knob, or tap the tray again.`, "knob");
  }
  if (asking && asking.kind !== "choice") {
    if (hardware.hand) return say("The camera waits for that hand to leave the tray.");
    if (hardware.plugged.camera === false) {
      return say("With no camera, play goes on: set the answer with the knob.", "knob");
    }
    if (!("camera" in hardware.plugged)) return say(`Now show the camera ${asking.wanted}.`);
    if (hardware.waking) return say("One moment: the camera is waking up, and learning its deck…");
    if (hardware.busy) return say("The camera waits for the tray to be still…");
    const job = asking.kind === "dice" ? `throw ${asking.wanted}` : "turn a card";
    return say(`Now ${job} for ${asking.who ?? "the host"}: tap the tray.`, "tray");
  }
  if (asking?.optional)
    return say("An offer. Choose with the knob, or go on to the next check.", "knob");
  if (asking) return say("A choice. Turn the knob, then press it.", "knob");
  if (seats.length === 0) return say("Nobody is seated. Press the knob for the menu.", "knob");
  const owed = chores.find((chore) => !chore.done);
  if (owed) return say(`${owed.text}. Move the tokens, and the scales tick it off.`);
  const [first, second, third] = host.buttons.map(({ label }) => label);
  const asksFirst = host.buttons[0].ask.length > 0;
  const then = asksFirst
    ? "Press it again once the numbers suit."
    : "The knob picks whose check it is.";
  return say(`Press ${first}, ${second} or ${third}. ${then}`, "buttons");
}
