// The player's unfinished games, with "your turn" first.

import { get, Problem, sleep } from "../api.js";
import { h, patch } from "../dom.js";
import { addressOf, guestPlaces } from "../places.js";
import { me } from "../player.js";
import { serverEvents } from "../stream.js";
import { gameEntry } from "./entries.js";

const UNFINISHED = "/players/me/games?status=waiting&status=ready&status=playing&limit=50";
const REFRESH_MS = 10_000;
const STATES = { waiting: "Waiting for players", ready: "Ready to deal", playing: "Under way" };

const hasGivenUp = ({ seats, seat }) => seats[seat].forfeited;
const isMyTurn = (game) => game.to_act.includes(game.seat) && !hasGivenUp(game);
const stateOf = (game) => (hasGivenUp(game) ? "Gave up" : isMyTurn(game) ? "Your turn" : STATES[game.status]);
const byUrgency = (a, b) => isMyTurn(b) - isMyTurn(a) || b.changed_at.localeCompare(a.changed_at);

const guestEntry = (place) =>
  h("li", { key: addressOf(place) }, h("a.entry", { href: addressOf(place) }, h("b", {}, place.resumeAs)));

/** Yields the unfinished games whenever they change. A tab that is out of sight holds no stream, and only asks. */
async function* follow(token, onEnding, signal) {
  while (!signal.aborted) {
    try {
      const games = new Map((await get(UNFINISHED, token, signal)).games.map((game) => [game.id, game]));
      yield [...games.values()];
      for await (const { data } of document.hidden ? [] : serverEvents("/players/me/stream", token, signal)) {
        if (data.type === "gone") games.delete(data.gone);
        if (data.type === "game") games.set(data.game.id, data.game);
        if (data.game?.end_reason) onEnding();
        yield [...games.values()].filter((game) => !game.end_reason);
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!error.isPassing) return;
    }
    await sleep(REFRESH_MS);
  }
}

/** The section stays empty while it has nothing to list. */
export function gamesPanel(rulesets, onEnding, signal) {
  const element = h("section.panel", { "aria-label": "Your games" });
  let following;

  function draw(games) {
    const entries = [
      ...games.toSorted(byUrgency).map((game) => gameEntry(game, rulesets, stateOf(game), isMyTurn(game))),
      ...guestPlaces().flatMap((place) => (place.resumeAs ? guestEntry(place) : [])),
    ];
    patch(element, entries.length > 0 && [h("h2", {}, "Your games"), h("ul", {}, entries)]);
    if (!signal.aborted) document.title = `${games.some(isMyTurn) ? "Your turn · " : ""}Boomtable`;
  }

  async function restart() {
    following?.abort();
    following = new AbortController();
    if (me()) for await (const games of follow(me().token, onEnding, following.signal)) draw(games);
  }

  document.addEventListener("visibilitychange", restart, { signal });
  signal.addEventListener("abort", () => following.abort());
  draw([]);
  restart();
  return element;
}
