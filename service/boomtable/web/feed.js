// Following one game: each event once and in order, and never an older view, whatever the connection does.

import { API, get, post, Problem } from "./api.js";

const LONGEST_WAIT_MS = 10_000;
// An EventSource hides heartbeats, so a dead line looks like a quiet table. Reconnecting tells them apart.
const QUIET_MS = 45_000;

export class Feed {
  game = null;
  #cursor = 0;
  #failures = 0;
  #attempt = 0;
  #source;
  #timer;

  /** `listener` has `onUpdate(game, events, isLive)`, `onConnection(isUp)` and `onGone(problem)`. */
  constructor(place, listener, signal) {
    Object.assign(this, { path: `/games/${place.gameId}`, token: place.token, listener, signal });
    // A browser allows six connections to a host, so a tab that is out of sight gives its own back.
    document.addEventListener("visibilitychange", () => this.connect(), { signal });
    addEventListener("online", () => this.connect(), { signal });
    addEventListener("offline", () => this.#retry(), { signal });
    signal.addEventListener("abort", () => this.#hangUp());
  }

  /** Takes an Update from anywhere: the stream, a poll, or the answer to a move. */
  accept({ game, events, after, cursor }, isLive = true) {
    if (this.signal.aborted) return;
    const follows = after <= this.#cursor;
    const unheard = follows ? events.filter((event) => event.version > this.#cursor) : [];
    if (follows) this.#cursor = Math.max(this.#cursor, cursor);
    const isNewer = !this.game || game.version > this.game.version;
    if (isNewer) this.game = { ...game, dueAt: game.deadline && performance.now() + game.deadline.remaining_ms };
    if (isNewer || unheard.length) this.listener.onUpdate(this.game, unheard, isLive);
  }

  async connect() {
    const attempt = this.#hangUp();
    if (this.signal.aborted || (document.hidden && this.game)) return;
    try {
      do this.accept(await get(`${this.path}/updates?after=${this.#cursor}`, this.token), false);
      while (attempt === this.#attempt && this.#cursor < this.game.version);
      const ticket = this.token && (await post(`${this.path}/tickets`, this.token)).ticket;
      if (attempt === this.#attempt) this.#listen(ticket);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (attempt !== this.#attempt) return;
      if (error.isPassing) this.#retry();
      else this.listener.onGone(error);
    }
  }

  #listen(ticket) {
    this.listener.onConnection(true);
    if (this.game.rematch_id || document.hidden) return;
    const query = new URLSearchParams({ after: this.#cursor, ...(ticket && { ticket }) });
    let wasHeard = false;
    this.#source = new EventSource(`${API}${this.path}/stream?${query}`);
    this.#connectIn(QUIET_MS);
    this.#source.onmessage = ({ data }) => {
      wasHeard = true;
      this.#failures = 0;
      this.#connectIn(QUIET_MS);
      this.accept(JSON.parse(data));
      if (this.game.rematch_id) this.#hangUp();
    };
    // An EventSource gives up on any status but 200, and its ticket expires, so we do the reconnecting.
    // A game that ended long ago has no stream at all.
    this.#source.onerror = () => (this.game.end_reason && !wasHeard ? this.#hangUp() : this.#retry());
  }

  #retry() {
    this.#hangUp();
    this.listener.onConnection(false);
    this.#connectIn(Math.min(500 * 2 ** this.#failures++, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2));
  }

  #connectIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.connect(), ms);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#source?.close();
    return ++this.#attempt;
  }
}
