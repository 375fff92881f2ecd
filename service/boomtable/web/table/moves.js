// Sending a move. It is for the table that was on the screen, and must never land on a turn that was not seen.

import { get, post } from "../api.js";

// People come and go without changing what lies on the table.
const COMINGS_AND_GOINGS = ["seat_taken", "seat_left", "seat_resigned", "entropy_added"];

/** Whether a turn is still the same one after these events. Any that we do not know is taken to have ended it. */
export const isSameTurn = (events, drawing) =>
  events.every(
    ({ type, timed_out: isLate }) => !isLate && [...COMINGS_AND_GOINGS, ...drawing.keepsTurn].includes(type),
  );

export const isSameMove = (legal, move) =>
  Object.entries(legal).every(([name, value]) => JSON.stringify(move[name]) === JSON.stringify(value));

/** Resolves to the move's Update. A stale move goes again only if nothing since has ended the turn. */
export async function sendMove({ path, place: { token }, drawing }, move, version, signal) {
  for (;;) {
    try {
      return await post(`${path}/moves?describe=true`, token, { move, expected_version: version }, signal);
    } catch (problem) {
      const isStillLegal =
        problem.code === "stale_version" && problem.legal_moves.some((each) => isSameMove(each, move));
      if (!isStillLegal) throw problem;
      const { events, cursor } = await get(`${path}/updates?after=${version}`, token, signal);
      if (cursor === version || !isSameTurn(events, drawing)) throw problem;
      version = cursor;
    }
  }
}
