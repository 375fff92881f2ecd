// What the host can do. Each takes the table.

import { post, remove } from "../api.js";
import { botFor } from "../names.js";

/** The answer is the host's view, which may have no hand in it, so the table's own is fetched before going on. */
async function asHost({ path, place, feed }, send, route, body) {
  const answer = await send(`${path}/${route}`, place.hostToken, body);
  await feed.catchUp();
  return answer;
}

export const fillSeat = (table, seat) =>
  asHost(table, post, `seats/${seat}/fill`, botFor(seat, table.place.metadata?.bot_level));

export const clearSeat = (table, seat) => asHost(table, post, `seats/${seat}/remove`);
export const dropSeat = (table, seat) => asHost(table, remove, `seats/${seat}`);
export const abort = (table) => asHost(table, post, "abort");
