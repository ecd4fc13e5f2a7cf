// Calls to the box.

import { h, redraw } from "./dom.js";
import { keep, kept } from "./storage.js";
import { wait } from "./taps.js";
import { toast } from "./toast.js";

const KEY = new URLSearchParams(location.search).get("key");
const PATIENCE_MS = 15000;
const RETRY_MS = 3000;
const POLL_MS = 2000;
const RESEND_MS = 700;
const TRIES = 2;
const BUSY = 503;
const fetched = new Map();
const polled = new Set();
let shown; // the revision of the state on the page

export function address(/** @type {Api.Path} */ path, query = {}) {
  const given = Object.entries({ ...query, key: KEY }).filter(([, value]) => value != null);
  return `/api/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export function download(label, /** @type {Api.Path} */ path, query) {
  return h("a.button", { href: address(path, query), download: "" }, label);
}

/** @type {Api.Requesting} The reply's JSON. A refusal is thrown, with the box's own words and its `status`. */
export async function call(method, path, body, query) {
  if (method === "GET" || body instanceof Blob) return request(method, path, body, query);
  const signature = JSON.stringify([method, path, body, query]);
  const sent = { signature, key: keyFor(signature), shown };
  const headers = { "idempotency-key": sent.key };
  for (let tries = 1; ; tries++) {
    try {
      const data = await request(method, path, body, query, headers);
      keep("unanswered", null);
      return data;
    } catch (error) {
      const mayBeDone = !error.status || error.status === BUSY;
      keep("unanswered", mayBeDone ? sent : null);
      if (error.status || tries === TRIES) throw error;
      await wait(RESEND_MS);
    }
  }
}

export function nowShowing(revision) {
  shown = revision;
}

/** Once the page has shown what came of a change, the same press is a new one. A form that is still open is the old one. */
function dropSettledKey() {
  if (!shown || document.querySelector("dialog[open] .submit")) return;
  if (kept("unanswered")?.shown !== shown) keep("unanswered", null);
}
addEventListener("click", dropSettledKey, true); // before that click can open the form anew

/** A change whose reply was lost keeps its key, so the box applies it once however often it comes. */
function keyFor(signature) {
  dropSettledKey();
  const unanswered = kept("unanswered");
  if (unanswered?.signature === signature) return unanswered.key;
  return crypto.getRandomValues(new BigUint64Array(2)).join("-"); // randomUUID needs HTTPS
}

/** @type {Api.Requesting} One request, sent once and with no key: by itself, for those that change nothing. */
export async function request(method, path, body, query, headers = {}) {
  const isJson = body && !(body instanceof Blob);
  let reply, text;
  try {
    reply = await fetch(address(path, query), {
      method,
      headers: isJson ? { ...headers, "content-type": "application/json" } : headers,
      body: isJson ? JSON.stringify(body) : /** @type {Blob} */ (body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    text = await reply.text();
  } catch {
    throw new Error("The box is out of reach. Check that it is on, and the Wi-Fi.");
  }
  const data =
    text && reply.headers.get("content-type")?.includes("json") ? JSON.parse(text) : null;
  if (reply.ok) return data;
  const error = new Error(data?.error ?? "That went wrong inside the box. See its log.");
  throw Object.assign(error, { status: reply.status });
}

/** Resolves to what a job that calls the box gives, or to nothing after `tell` has said why not. */
export async function attempt(job, tell = toast) {
  try {
    return await job();
  } catch (error) {
    tell(error.message);
  } finally {
    redraw();
  }
}

/** For a view: what `load` last gave under this name. It is called again whenever `version` changes. */
export function cached(name, version, load) {
  const entry = fetched.get(name) ?? fetched.set(name, {}).get(name);
  const wanted = JSON.stringify(version);
  if (entry.wanted !== wanted) {
    entry.wanted = wanted;
    const take = (data) => {
      if (entry.wanted === wanted) entry.data = data;
      redraw();
    };
    load().then(take, () => setTimeout(() => forget(name), RETRY_MS));
  }
  return entry.data;
}

/** @type {Api.Fetching} For a view: what was last read from `path`. */
export const read = (path, version, query) =>
  cached(path, [version, query], () => request("GET", path, null, query));

/** @type {Api.Fetching} For what the box does not announce. The asking ends when the view is left. */
export function poll(path, version) {
  if (!polled.has(path)) setTimeout(() => polled.delete(path) && forget(path), POLL_MS);
  polled.add(path);
  return read(path, version);
}

/** Puts a camera's latest frame in an image. Resolves to whether there was one. */
export async function loadFrame(image, /** @type {Api.Path} */ path) {
  while (document.hidden) await wait(POLL_MS);
  image.src = address(path, { at: Date.now() });
  await new Promise((onload) => Object.assign(image, { onload, onerror: onload }));
  return image.naturalWidth > 0;
}

export function forget(path) {
  delete fetched.get(path)?.wanted;
  redraw();
}

export const forgetAll = () => fetched.clear();
