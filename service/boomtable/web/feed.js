// Following one game: each event once and in order, and never an older view, whatever the connection does.

import { attempt, authorization, patienceMs, Problem } from "./api.js";
import { RECONNECTING, report } from "./connection.js";
import { serverEvents } from "./stream.js";

// A dead line looks like a quiet table, so after this long without news we ask.
const QUIET_IN_PLAY_MS = 4000;
const QUIET_MS = 20_000;
// A seat that asks less often than this is shown to the others as away.
const PRESENT_MS = 2000;
const LONGEST_WAIT_MS = 8000;

export class Feed {
  game = null;
  #cursor = 0;
  #messagesCursor = 0;
  #failures = 0;
  #asking = null;
  #streaming = null;
  #timer;

  /** `listener` has `onUpdate`, `onMessages`, `onPresence` and `onGone`. */
  constructor(place, listener, signal) {
    Object.assign(this, { path: `/games/${place.gameId}`, token: place.token, listener, signal });
    document.addEventListener("visibilitychange", () => this.reconnect(), { signal });
    addEventListener("online", () => this.reconnect(), { signal });
    addEventListener("offline", () => this.reconnect(), { signal });
    signal.addEventListener("abort", () => (this.#hangUp(), report(this)));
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

  reconnect() {
    this.#hangUp();
    return this.catchUp();
  }

  /** Asks for what the stream may have missed, and opens a new stream if there is none or it did miss something. */
  async catchUp() {
    if (this.signal.aborted) return;
    this.#asking?.abort();
    const { signal } = (this.#asking = new AbortController());
    try {
      const hadMissed = await this.#poll(signal);
      if (signal.aborted) return;
      report(this);
      if (document.hidden) this.#failures = 0;
      if (hadMissed || !this.#streaming) this.#listen();
      this.#askWhenQuiet();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (signal.aborted) return;
      this.#hangUp();
      report(this, error.isPassing && RECONNECTING);
      if (error.isPassing) this.#askSoon();
      else this.listener.onGone(error);
    }
  }

  async #poll(signal) {
    const request = { headers: authorization(this.token), signal };
    let hadMissed = false;
    do {
      const path = `${this.path}/updates?after=${this.#cursor}&describe=true`;
      const update = await attempt(path, request, patienceMs(this.#failures));
      hadMissed ||= update.cursor > this.#cursor;
      this.accept(update, false);
    } while (!signal.aborted && this.#cursor < this.game?.version);
    return hadMissed;
  }

  async #listen() {
    this.#streaming?.abort();
    this.#streaming = null;
    // A browser allows six connections to a host, so a tab that is out of sight only polls.
    if (document.hidden) return;
    const { signal } = (this.#streaming = new AbortController());
    const include = this.game.chat === "off" ? "presence" : `messages,presence&messages_after=${this.#messagesCursor}`;
    const path = `${this.path}/stream?after=${this.#cursor}&describe=true&include=${include}`;
    // A stream opens with the messages that were sent before.
    let isLive = false;
    for await (const { name, data } of serverEvents(path, this.token, signal)) {
      this.#failures = 0;
      if (name === "message") this.accept(data);
      if (name === "presence") this.listener.onPresence(data.seats);
      if (name === "messages") {
        this.#messagesCursor = data.cursor;
        this.listener.onMessages(data.messages, isLive);
        isLive = true;
      }
      this.#askWhenQuiet();
    }
    if (signal.aborted) return;
    this.#streaming = null;
    // A game that ended long ago has no stream.
    if (!this.game.end_reason) this.#askSoon();
  }

  #askWhenQuiet() {
    const { status, you, end_reason: isOver } = this.game;
    if (!document.hidden) this.#askIn(status === "playing" ? QUIET_IN_PLAY_MS : QUIET_MS);
    else if (you && !isOver) this.#askIn(PRESENT_MS);
  }

  #askSoon() {
    this.#askIn(Math.min(500 * 2 ** this.#failures++, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2));
  }

  #askIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.catchUp(), ms);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#asking?.abort();
    this.#streaming?.abort();
    this.#streaming = null;
  }
}
