// How this browser comes to each game. The address names the game, and the tokens stay here.
//
// A place is `{gameId, token}`, with what fairness.js has seen from it. Most are the player's, and have its `playerId`.
// A guest's has a `seat` and that seat's token instead, and perhaps a `hostToken`: a second seat at one table is
// held in that way, and so is every seat from before there were players. With no token, it is a spectator's.

import { me } from "./player.js";
import { storage } from "./storage.js";

const PREFIX = "boomtable:place:";
const KEPT_MS = 30 * 24 * 3600 * 1000;

const keyOf = ({ gameId, playerId, seat }) => `${PREFIX}${gameId}:${playerId ?? seat}`;

/** A player's token is kept in one place only, so that signing out leaves no copy. */
export function keep(place) {
  const token = place.playerId ? undefined : place.token;
  if (place.token) storage[keyOf(place)] = JSON.stringify({ ...place, token, keptAt: Date.now() });
  return place;
}

/** Another tab may have taken the same seat since, under a new token, and that place stays. */
export function forget(place) {
  if (place.playerId || storage[keyOf(place)]?.includes(place.token)) delete storage[keyOf(place)];
  delete place.token;
}

function allPlaces() {
  const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => JSON.parse(storage[key])).sort((a, b) => b.keptAt - a.keptAt);
}

/** The latest used comes first. */
export const guestPlaces = (gameId) =>
  allPlaces().filter((place) => !place.playerId && (!gameId || place.gameId === gameId));

export function playerPlace(gameId, { id: playerId, token }) {
  return { ...JSON.parse(storage[keyOf({ gameId, playerId })] ?? "{}"), gameId, playerId, token };
}

/** The guest's seat that the address names, or else the player's place, or else a spectator's. */
export function placeAt(gameId, seat) {
  const guest = guestPlaces(gameId).find((place) => String(place.seat) === seat);
  return guest ?? (me() && playerPlace(gameId, me())) ?? guestPlaces(gameId)[0] ?? { gameId };
}

export function forgetOldPlaces() {
  for (const place of allPlaces()) if (Date.now() - place.keptAt > KEPT_MS) forget(place);
}

/** The same place is also the way into that game's replay. */
export function addressOf({ gameId, playerId, seat, token }, screen = token ? "game" : "watch") {
  return `#${screen}=${gameId}${token && !playerId ? `&seat=${seat}` : ""}`;
}
