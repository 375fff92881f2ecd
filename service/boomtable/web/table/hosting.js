// What the host can do. Each takes the table.

import { post, remove } from "../api.js";
import { botFor } from "../names.js";
import { notify } from "../notices.js";

/** The answer is the host's view, which may have no hand in it, so the table's own is fetched before going on. */
async function asHost({ path, hosting, feed }, send, route, body) {
  await send(`${path}/${route}`, hosting.token, body);
  await feed.catchUp();
}

export const fillSeat = (table, seat) =>
  asHost(table, post, `seats/${seat}/fill`, botFor(seat, table.hosting.botLevel));
export const dropSeat = (table, seat) => asHost(table, remove, `seats/${seat}`);
export const playOnWithout = (table, seat) => asHost(table, post, `seats/${seat}/resign`);
export const abort = (table) => asHost(table, post, "abort");

/** A guest who is removed still has the invite link, so that is replaced first. */
export async function clearSeat(table, seat) {
  if (table.game.seats[seat].kind === "player") {
    table.hosting.inviteCode = (await post(`${table.path}/invite-code`, table.hosting.token)).invite_code;
    notify("The old invite link no longer works. Send the new one to anybody who has yet to come.");
  }
  await asHost(table, post, `seats/${seat}/remove`);
}
