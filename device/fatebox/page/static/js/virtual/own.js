// The visitor's own dice: a photograph or a webcam takes the place of the drawn tray.

import { call } from "../api.js";
import { redraw } from "../dom.js";
import { send } from "../live.js";
import { wait } from "../taps.js";
import { toast } from "../toast.js";

const FRAME_MS = 120;
const WANTED = { width: { ideal: 1280 }, height: { ideal: 960 }, facingMode: "environment" };
let stream = null;
let filming = Promise.resolve();

export const webcamIsOn = () => Boolean(stream);

export async function sendPhoto(file) {
  if (!file) return;
  stopWebcam();
  await filming;
  send("virtual/photo", file);
}

export async function switchWebcam() {
  if (stream) {
    stopWebcam();
    await filming; // or a frame still on its way would cover the tray again
    return send("virtual/sweep");
  }
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
  } catch {
    const where = isSecureContext ? "Allow it in the browser." : "Open this page as localhost.";
    return toast(`No webcam could be opened. ${where}`);
  }
  redraw();
  filming = film(stream).catch((error) => {
    stopWebcam();
    toast(error.message);
  });
}

function stopWebcam() {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = null;
  redraw();
}

async function film(from) {
  const [video, canvas] = [document.createElement("video"), document.createElement("canvas")];
  await Object.assign(video, { srcObject: from, muted: true, playsInline: true }).play();
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
  while (stream === from) {
    const pause = wait(FRAME_MS);
    canvas.getContext("2d").drawImage(video, 0, 0);
    const frame = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
    if (stream === from) await call("POST", "virtual/photo", frame, { live: true });
    await pause;
  }
}
