// The seats that this browser holds. A place is `{gameId, seat, token, hostToken, inviteCode, ...}`, together with what
// fairness.js has seen from it. The address names a game and a seat, and the tokens stay here.

const PREFIX = "boomtable:place:";
const NAME = "boomtable:name";
const KEPT_MS = 30 * 24 * 3600 * 1000;

const storage = (() => {
  try {
    return localStorage ?? {};
  } catch {
    // Storage is blocked, so a seat lasts as long as the page.
    return {};
  }
})();

const keyOf = ({ gameId, seat }) => `${PREFIX}${gameId}:${seat}`;

export function keep(place) {
  if (place.token) storage[keyOf(place)] = JSON.stringify({ ...place, keptAt: Date.now() });
  return place;
}

/** Another tab may have taken the same seat since, under a new token, and that place stays. */
export function forget(place) {
  if (storage[keyOf(place)]?.includes(place.token)) delete storage[keyOf(place)];
  delete place.token;
}

/** The latest used comes first. */
export function allPlaces() {
  const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => JSON.parse(storage[key])).sort((a, b) => b.keptAt - a.keptAt);
}

export const placesAt = (gameId) => allPlaces().filter((place) => place.gameId === gameId);

export function forgetOldPlaces() {
  for (const place of allPlaces()) if (Date.now() - place.keptAt > KEPT_MS) forget(place);
}

export const addressOf = ({ gameId, seat, token }) => (token ? `#game=${gameId}&seat=${seat}` : `#watch=${gameId}`);

export const NAME_LENGTH = 64;

/** An earlier release kept whatever was typed, however long. */
export const lastName = () => [...(storage[NAME] ?? "")].slice(0, NAME_LENGTH).join("");

export function keepName(name) {
  storage[NAME] = name;
}
