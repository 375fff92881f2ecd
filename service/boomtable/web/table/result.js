// After the game: the standings, whether the deal was fair, and the ways to a rematch and a replay.

import { API } from "../api.js";
import { button, h, ordinal } from "../dom.js";
import { namer } from "../names.js";
import { addressOf } from "../places.js";
import { ranking } from "../ranking.js";
import { rematch } from "./sitting.js";

function standings({ game, drawing }) {
  const who = namer(game);
  const row = ({ seat, place, score, forfeited }) => ({
    isMine: seat === game.you?.seat,
    contents: [ordinal(place), who(seat), forfeited ? "Gave up" : score.toLocaleString("en")],
  });
  return ranking("Standings", ["Place", "Player", drawing.scoreName(game.options)], game.standings.map(row));
}

function rematchButton(table) {
  const { game } = table;
  const label = game.rematch_id ? "Join the rematch" : "Rematch";
  if (game.you) return button(label, table.tap(rematch), { key: "rematch", class: "primary" });
  const place = { ...table.place, gameId: game.rematch_id };
  return game.rematch_id && button("Watch the rematch", () => (location.hash = addressOf(place, "watch")));
}

export function result(table) {
  const { game, place, verdict } = table;
  const record = h("a", { href: `${API}/games/${game.id}/record`, download: `${game.id}.json` }, "Save the record");
  const ways = [
    rematchButton(table),
    game.deal > 0 && h("a.button", { href: addressOf(place, "replay") }, "Replay"),
    h("a.button", { href: "#" }, "Another game"),
  ];
  return h(
    "div.result",
    {},
    h("div.row", {}, ways),
    game.standings && standings(table),
    verdict && h("p.verdict", { class: verdict.kind, role: "status" }, verdict.text, " ", record),
  );
}
