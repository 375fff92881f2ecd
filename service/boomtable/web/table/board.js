// The felt, with the seats round it and the game's own drawing in the middle.

import { h } from "../dom.js";
import { namer } from "../names.js";
import { seatsRound } from "./seats.js";

const MOST_SEATS_WITH_ROOM = 8;

/** `targets` maps the seats that can be chosen to their intents. `undealt` lies in the middle until the first deal. */
export function board(table, targets, undealt) {
  const { game, drawing } = table;
  return h(
    "section.table",
    { class: game.seats.length > MOST_SEATS_WITH_ROOM && "crowded", "aria-label": "Table" },
    h("div.felt"),
    seatsRound(table, targets),
    h("div.centre", {}, game.deal ? drawing.centre(game, namer(game)) : undealt),
  );
}
