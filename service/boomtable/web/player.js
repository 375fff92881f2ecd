// The player that this browser is: `{id, name, token}`. It is made at the first game, so there is no signing up.

import { get, patch, post } from "./api.js";
import { storage } from "./storage.js";

const PLAYER = "boomtable:player";
const NAME_OF_AN_EARLIER_RELEASE = "boomtable:name";

export const NAME_LENGTH = 64;

export const me = () => JSON.parse(storage[PLAYER] ?? "null");

export const usualName = () =>
  me()?.name ?? [...(storage[NAME_OF_AN_EARLIER_RELEASE] ?? "")].slice(0, NAME_LENGTH).join("");

export function signIn({ id, name }, token) {
  storage[PLAYER] = JSON.stringify({ id, name, token });
  delete storage[NAME_OF_AN_EARLIER_RELEASE];
  return me();
}

/** Another tab may have become somebody else since, and that player stays. */
export function signOut(token) {
  if (me()?.token === token) delete storage[PLAYER];
}

/** The player's profile as the server has it, or null. A token that no longer works is forgotten. */
export async function profile() {
  const { token } = me() ?? {};
  try {
    const found = token && (await get("/players/me", token));
    if (found && me()?.token === token) signIn(found, token);
    return found ?? null;
  } catch (error) {
    if (error.status !== 401) throw error;
    signOut(token);
    return null;
  }
}

/** The player, made or renamed as need be. With no name it keeps the one that it has. */
export async function playerNamed(name) {
  if (!(await profile())) {
    const guest = `Guest ${100 + Math.floor(Math.random() * 900)}`;
    const { player, token } = await post("/players", null, { name: name || usualName().trim() || guest });
    if (!me()) return signIn(player, token);
  }
  const player = me();
  return name && name !== player.name
    ? signIn(await patch("/players/me", player.token, { name }), player.token)
    : player;
}
