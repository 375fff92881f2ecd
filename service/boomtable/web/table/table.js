// One player's time at one table: hears the game, decides when to draw it, and sends what the player does.

import { get, post, Problem, remove, sendMove } from "../api.js";
import { h } from "../dom.js";
import { drawingOf } from "../drawings.js";
import { verdictOn, withEntropy, witness } from "../fairness.js";
import { Feed } from "../feed.js";
import { botFor, nameOf } from "../names.js";
import { complain, hush, notify } from "../notices.js";
import { addressOf, forget, keep, placesAt } from "../places.js";
import { Log, reworded } from "./log.js";
import { animate, measureHand } from "./motion.js";
import { drawTable } from "./view.js";

export class Table {
  /** The view on the screen, which may be behind the feed's while a trick is being read. */
  game = null;
  drawing = null;
  draft = {};
  hint = null;
  verdict = null;
  isBusy = false;
  isConnected = true;
  log = new Log();
  stage = h("main.stage", {}, h("p.prompt", {}, "Finding the table…"));
  element = h("div.room", {}, this.stage, this.log.element);
  #unshown = [];
  #opening = null;
  #hold = null;

  constructor(place, rulesets, signal) {
    Object.assign(this, { place, rulesets, signal, path: `/games/${place.gameId}` });
    this.feed = new Feed(place, this, signal);
    this.feed.connect();
  }

  get ruleset() {
    return this.rulesets.find(({ ruleset }) => ruleset === this.feed.game.ruleset);
  }

  onUpdate(game, events, isLive) {
    witness(this.place, game, events);
    const resumeAs = game.you && !game.end_reason && `${this.ruleset.title} as ${nameOf(game.seats[game.you.seat])}`;
    keep(Object.assign(this.place, { resumeAs }));
    this.#unshown.push(...events);
    this.#opening ??= this.#open(game.ruleset).catch(complain);
    if (this.drawing && !this.#hold) this.#show(isLive);
  }

  async #open(ruleset) {
    this.drawing = await drawingOf(ruleset);
    this.#show(false);
    const { game } = this;
    if (game.you && !game.deal && !game.end_reason) this.#attempt(() => this.#sitDown(game));
  }

  onConnection(isUp) {
    this.isConnected = isUp;
    this.draw();
  }

  onGone(problem) {
    const wasSeated = this.place.token && problem.status === 401;
    forget(this.place);
    notify(wasSeated ? "You no longer have a seat at this table." : problem.message);
    location.replace(wasSeated ? addressOf({ gameId: this.place.gameId }) : "#");
  }

  draw() {
    if (this.game && !this.signal.aborted) drawTable(this);
  }

  #show(isLive) {
    clearTimeout(this.#hold);
    const [before, game, events] = [this.game, this.feed.game, this.#unshown.splice(0)];
    const isMyTurn = (view) => view?.to_act.includes(view.you?.seat);
    if (isMyTurn(before) !== isMyTurn(game) && !this.draft.isOutOfTurn) this.draft = {};
    const hand = measureHand(this.stage);
    this.game = game;
    this.log.add(this, events, isLive);
    this.draw();
    if (isLive && !this.signal.aborted) animate(this, events, hand);
    const holdMs = isLive && Math.max(0, ...events.map(({ type }) => this.drawing.holdsMs[type] ?? 0));
    this.#hold = holdMs && setTimeout(() => this.#show(true), holdMs);
    if (game.end_reason && game.deal && !this.verdict) this.#checkDeal();
  }

  async #checkDeal() {
    this.verdict = { kind: "pending", text: "Checking the shuffle…" };
    this.verdict = await verdictOn(this.place).catch((error) => ({ kind: "unchecked", text: error.message }));
    this.draw();
  }

  /** Does one thing at a time, so that a double click is not two moves. */
  async #attempt(action) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.draw();
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      notify(reworded(error, this.game));
    } finally {
      this.isBusy = false;
      this.draw();
    }
  }

  async #sitDown(game) {
    const { place } = this;
    const isAlone = game.seats.every(({ seat, kind }) => seat === place.seat || kind === "bot");
    if (isAlone) return this.#deal();
    if (place.hostToken) place.inviteCode ??= (await get(this.path, place.hostToken)).invite_code;
    if (place.seen.commitment && !place.seen.entropy.length) await this.#stir(`seats/${place.seat}/entropy`);
  }

  #deal() {
    return this.#stir("deals");
  }

  async #stir(route) {
    try {
      this.feed.accept(await withEntropy(this.place, (body) => post(`${this.path}/${route}`, this.place.token, body)));
    } catch (error) {
      // Somebody else dealt first, which is as good.
      if (error.code !== "wrong_status") throw error;
    }
  }

  deal = () => this.#attempt(() => this.#deal());

  /** Acts on an intent from the game's offer. */
  choose = ({ move, draft }) => {
    hush();
    if (draft) {
      this.draft = draft;
      return this.draw();
    }
    return this.#attempt(async () => {
      const update = await sendMove(this.place, move, this.game.version);
      this.draft = {};
      this.feed.accept(update);
      // The player has evidently finished reading whatever was being held.
      if (this.game !== this.feed.game) this.#show(true);
    });
  };

  askForHint = () =>
    this.#attempt(async () => {
      this.hint = await get(`${this.path}/hint`, this.place.token);
    });

  // The answers to these are the host's view, with no hand in it. The seat's own comes by the feed.
  #asHost = (send, route, body) => send(`${this.path}/${route}`, this.place.hostToken, body).catch(complain);
  fillSeat = (seat) => this.#asHost(post, `seats/${seat}/fill`, botFor(seat));
  clearSeat = (seat) => this.#asHost(post, `seats/${seat}/remove`);
  dropSeat = (seat) => this.#asHost(remove, `seats/${seat}`);
  abort = () => this.#asHost(post, "abort");

  leave = () =>
    this.#attempt(async () => {
      await post(`${this.path}/seats/${this.place.seat}/leave`, this.place.token);
      forget(this.place);
      location.replace("#");
    });

  rematch = () =>
    this.#attempt(async () => {
      const { seat, token, hostToken } = this.place;
      const gameId = this.game.rematch_id ?? (await post(`${this.path}/rematch`, token)).id;
      const held = placesAt(gameId).find((place) => place.seat === seat);
      location.hash = addressOf(token && held ? held : keep({ gameId, seat, token, hostToken }));
    });
}
