// What a seat can do besides moving. Each takes the table.

import { get, post } from "../api.js";
import { withEntropy } from "../fairness.js";
import { addressOf, forget, guestPlaces, keep } from "../places.js";

const BETWEEN_DEALS_MS = 1500;

async function stir({ path, place, feed }, route) {
  try {
    feed.accept(await withEntropy(place, (body) => post(`${path}/${route}?describe=true`, place.token, body)));
  } catch (error) {
    // Somebody else dealt first, which is as good.
    if (error.code !== "wrong_status") throw error;
  }
}

/** Only a seat that is playing may add entropy. */
export async function deal(table) {
  const { game, path, place, feed } = table;
  if (game.you) await stir(table, "deals");
  else feed.accept(await post(`${path}/deals?describe=true`, place.token));
}

/** On first coming to a table: adds entropy, or deals at once if there is nobody to wait for. */
export async function sitDown(table) {
  const { game, place, path } = table;
  if (place.hostToken) table.noteHosting(await get(path, place.hostToken), place.hostToken);
  if (!game.you || game.deal || game.end_reason) return;
  if (game.seats.every(({ seat, kind }) => seat === game.you.seat || kind === "bot")) return deal(table);
  if (place.seen.commitment && !place.seen.entropy.length) await stir(table, `seats/${game.you.seat}/entropy`);
}

export const onlyBotsAreLeft = ({ seats }) => seats.every(({ kind, out }) => kind === "bot" || out);

/** The server waits for a person to deal, even one who is out of the game. */
export function dealForTheBots(table) {
  const { game, feed, signal } = table;
  if (game.status !== "ready" || game.seats[game.you?.seat]?.kind !== "player" || !onlyBotsAreLeft(game)) return;
  const dealIfStillDue = async () => feed.game === game && !signal.aborted && deal(table);
  setTimeout(() => table.perform(dealIfStillDue), Math.min(BETWEEN_DEALS_MS, 2 * game.bot_delay_ms));
}

export async function resign({ game, path, place, feed }) {
  await post(`${path}/seats/${game.you.seat}/resign`, place.token);
  await feed.catchUp();
}

/** A host stays on, with the controls and no seat. */
export async function leave({ game, path, place, hosting, feed }) {
  const { gameId, token, hostToken } = place;
  await post(`${path}/seats/${game.you.seat}/leave`, token);
  if (hosting && !hostToken) return feed.reconnect();
  forget(place);
  location.replace(hostToken ? addressOf(keep({ gameId, seat: "host", token: hostToken, hostToken })) : "#");
}

/** Asking is also consenting, so everybody asks, whether or not the rematch has been made. */
export async function rematch({ path, place: { playerId, seat, token, hostToken } }) {
  const { id: gameId } = await post(`${path}/rematch`, token);
  const place = { gameId, playerId, seat, token, hostToken };
  if (!playerId && !guestPlaces(gameId).some((held) => held.seat === seat)) keep(place);
  location.hash = addressOf(place);
}
