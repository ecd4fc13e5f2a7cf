// Calls to the box.

import { redraw } from "./dom.js";

const KEY = new URLSearchParams(location.search).get("key");
const PATIENCE_MS = 15000;
const RETRY_MS = 3000;
const fetched = new Map();

export function address(path, query = {}) {
  const given = Object.entries({ ...query, key: KEY }).filter(([, value]) => value != null);
  return `/api/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** The reply's JSON. A refusal is thrown, with the box's own words and its `status`. */
export async function call(method, path, body, query) {
  const isJson = body && !(body instanceof Blob);
  let reply;
  try {
    reply = await fetch(address(path, query), {
      method,
      headers: isJson ? { "content-type": "application/json" } : {},
      body: isJson ? JSON.stringify(body) : body,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
  } catch {
    throw new Error("The box is out of reach. Check that it is on, and the Wi-Fi.");
  }
  const data = await reply.json().catch(() => null);
  if (reply.ok) return data;
  const error = new Error(data?.error ?? "That went wrong inside the box. See its log.");
  throw Object.assign(error, { status: reply.status });
}

/** For a view: what was last read from `path`, read again whenever `version` changes. */
export function read(path, version, query) {
  const entry = fetched.get(path) ?? fetched.set(path, {}).get(path);
  const wanted = JSON.stringify([version, query]);
  if (entry.wanted !== wanted) {
    entry.wanted = wanted;
    call("GET", path, null, query).then(
      (data) => {
        if (entry.wanted === wanted) entry.data = data;
        redraw();
      },
      () => setTimeout(() => forget(path), RETRY_MS),
    );
  }
  return entry.data;
}

export function forget(path) {
  delete fetched.get(path)?.wanted;
  redraw();
}
