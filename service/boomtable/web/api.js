// Calling the API. Every POST has an Idempotency-Key, so one whose answer is lost can simply be sent again.

import { RECONNECTING, report, SENDING } from "./connection.js";

/** The app's own address, with whatever path prefix it is mounted under. */
export const ROOT = new URL("..", import.meta.url).href;
export const API = `${ROOT}v1`;

const SLOW_MS = 500;
const RETRY_WAITS_MS = [300, 1000, 2000, 4000];

/** An RFC 9457 error. `status` is 0 when the server could not be reached. */
export class Problem extends Error {
  constructor(body) {
    super(body.detail);
    Object.assign(this, body);
  }

  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** `crypto.randomUUID` is missing from plain-http pages, but `getRandomValues` is everywhere. */
export const randomText = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const authorization = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** A line that hangs is soon given up, and one that is only slow gets longer with each failure. */
export const patienceMs = (failures) => Math.min(3000 * (failures + 1), 15_000);

/** One try, which ends after `timeoutMs` or when `request.signal` aborts. */
export async function attempt(path, request, timeoutMs) {
  const ending = new AbortController();
  const timer = setTimeout(() => ending.abort(), timeoutMs);
  request.signal?.addEventListener("abort", () => ending.abort(), { signal: ending.signal });
  let response, answer;
  try {
    response = await fetch(API + path, { ...request, signal: ending.signal });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Problem({ status: 0, detail: "The server cannot be reached. Check your connection and try again." });
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  throw new Problem({ ...answer, status: response.status, retryAfterMs: 1000 * response.headers.get("Retry-After") });
}

async function persist(path, request, onFailure) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(path, request, patienceMs(failures));
    } catch (problem) {
      const waitMs = RETRY_WAITS_MS[failures];
      if (!problem.isPassing || !waitMs || problem.retryAfterMs > RETRY_WAITS_MS.at(-1)) throw problem;
      if (request.signal?.aborted) throw problem;
      onFailure();
      await sleep(Math.max(waitMs, problem.retryAfterMs ?? 0));
      if (request.signal?.aborted) throw problem;
    }
  }
}

async function call(method, path, token, body, signal) {
  const headers = {
    ...authorization(token),
    ...(body && { "Content-Type": "application/json" }),
    ...(method === "POST" && { "Idempotency-Key": randomText() }),
  };
  const request = { method, headers, signal, body: body && JSON.stringify(body) };
  const slow = method !== "GET" && setTimeout(() => report(request, SENDING), SLOW_MS);
  try {
    return await persist(path, request, () => (clearTimeout(slow), report(request, RECONNECTING)));
  } finally {
    clearTimeout(slow);
    report(request);
  }
}

export const get = (path, token, signal) => call("GET", path, token, undefined, signal);
export const post = (path, token, body = {}, signal) => call("POST", path, token, body, signal);
export const patch = (path, token, body) => call("PATCH", path, token, body);
export const remove = (path, token) => call("DELETE", path, token);
