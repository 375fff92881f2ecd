// Calling the API. Every POST has an Idempotency-Key, so one whose answer is lost can simply be sent again.

/** The app's own address, with whatever path prefix it is mounted under. */
export const ROOT = new URL("..", import.meta.url).href;
export const API = `${ROOT}v1`;

const RETRY_WAITS_MS = [300, 1000, 2000, 4000];
const TIMEOUT_MS = 15_000;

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

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function attempt(path, request) {
  let response, answer;
  try {
    response = await fetch(API + path, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Problem({ status: 0, detail: "The server cannot be reached. Check your connection and try again." });
  }
  if (response.ok) return answer;
  throw new Problem({ ...answer, status: response.status, retryAfterMs: 1000 * response.headers.get("Retry-After") });
}

async function call(method, path, token, body) {
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json", "Idempotency-Key": randomText() }),
  };
  const request = { method, headers, body: body && JSON.stringify(body) };
  for (const waitMs of RETRY_WAITS_MS) {
    try {
      return await attempt(path, request);
    } catch (problem) {
      if (!problem.isPassing || problem.retryAfterMs > RETRY_WAITS_MS.at(-1)) throw problem;
      await sleep(Math.max(waitMs, problem.retryAfterMs ?? 0));
    }
  }
  return attempt(path, request);
}

export const get = (path, token) => call("GET", path, token);
export const post = (path, token, body = {}) => call("POST", path, token, body);
export const remove = (path, token) => call("DELETE", path, token);

const isSameMove = (legal, move) => Object.entries(legal).every(([name, value]) => move[name] === value);

/** A move that a change overtook, as the explosion may overtake the king, goes again if it is still legal. */
export async function sendMove({ gameId, token }, move, version) {
  try {
    return await post(`/games/${gameId}/moves`, token, { move, expected_version: version });
  } catch (problem) {
    const stillLegal = problem.code === "stale_version" && problem.legal_moves.some((legal) => isSameMove(legal, move));
    if (!stillLegal) throw problem;
    return sendMove({ gameId, token }, move, problem.version);
  }
}
