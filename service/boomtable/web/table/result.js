// After the game: who won, whether the deal was fair, and the way to a rematch.

import { API } from "../api.js";
import { button, h, say } from "../dom.js";
import { listed } from "../names.js";
import { rematch } from "./seat.js";

const ENDINGS = {
  host: "The host ended the game.",
  abandoned: "The game was abandoned.",
  idle: "The game lay idle for too long.",
  move_limit: "The game reached the limit on moves.",
};

/** Takes a game, or the event that ended it. */
export function headline({ winners, reason, end_reason: ending = reason }, who) {
  if (!winners?.length) return ENDINGS[ending] ?? "The game was given up.";
  const names = listed(winners.map((seat, index) => who(seat, index ? "you" : "You")));
  return say`${names} won${ending === "blocked" && " with the fewest cards"}!`;
}

export function result(table) {
  const { game, verdict } = table;
  const label = game.rematch_id ? `${game.you ? "Join" : "Watch"} the rematch` : game.you && "Rematch";
  const record = h("a", { href: `${API}/games/${game.id}/record`, download: `${game.id}.json` }, "Save the record");
  return h(
    "div.result",
    {},
    h(
      "div.row",
      {},
      label && button(label, table.tap(rematch), { key: "rematch", class: "primary" }),
      h("a.button", { href: "#" }, "Another game"),
    ),
    verdict && h("p.verdict", { class: verdict.kind, role: "status" }, verdict.text, " ", record),
  );
}
