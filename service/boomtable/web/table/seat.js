// What a seat can do besides moving. Each takes the table.

import { get, post } from "../api.js";
import { withEntropy } from "../fairness.js";
import { addressOf, forget, keep, placesAt } from "../places.js";

const BETWEEN_DEALS_MS = 1500;

async function stir({ path, place, feed }, route) {
  try {
    feed.accept(await withEntropy(place, (body) => post(`${path}/${route}`, place.token, body)));
  } catch (error) {
    // Somebody else dealt first, which is as good.
    if (error.code !== "wrong_status") throw error;
  }
}

export async function deal(table) {
  if (table.game.you) await stir(table, "deals");
  else table.feed.accept(await post(`${table.path}/deals`, table.place.token));
}

/** On first coming to a table: adds entropy, or deals at once if there is nobody to wait for. */
export async function sitDown(table) {
  const { game, place, path } = table;
  if (game.deal || game.end_reason) return;
  const isAlone = game.seats.every(({ seat, kind }) => seat === game.you?.seat || kind === "bot");
  if (game.you && isAlone) return deal(table);
  if (place.hostToken) {
    const hosted = await get(path, place.hostToken);
    keep(Object.assign(place, { inviteCode: hosted.invite_code, metadata: hosted.metadata }));
  }
  if (game.you && place.seen.commitment && !place.seen.entropy.length)
    await stir(table, `seats/${game.you.seat}/entropy`);
}

export const onlyBotsAreLeft = ({ seats }) => seats.every(({ kind, out }) => kind === "bot" || out);

/** The server waits for a person to deal, even one who is out of the game. */
export function dealForTheBots(table) {
  const { game, feed, signal } = table;
  if (!game.you || game.status !== "ready" || !onlyBotsAreLeft(game)) return;
  const dealIfStillDue = async () => feed.game === game && !signal.aborted && deal(table);
  setTimeout(() => table.perform(dealIfStillDue), Math.min(BETWEEN_DEALS_MS, 2 * game.bot_delay_ms));
}

/** A host stays on, with the controls and no seat. */
export async function leave({ game, path, place }) {
  const { gameId, hostToken } = place;
  await post(`${path}/seats/${game.you.seat}/leave`, place.token);
  forget(place);
  location.replace(hostToken ? addressOf(keep({ gameId, seat: "host", token: hostToken, hostToken })) : "#");
}

export async function rematch({ game, path, place: { seat, token, hostToken } }) {
  const gameId = game.rematch_id ?? (await post(`${path}/rematch`, token)).id;
  const held = placesAt(gameId).find((place) => place.seat === seat);
  location.hash = addressOf(token && held ? held : keep({ gameId, seat, token, hostToken }));
}
