// One module a game. Each exports:
//
//   tagline, emblem          a sentence and three cards, for the front page
//   order(a, b)              how a hand is sorted
//   centre(game, who)        what lies in the middle of the table
//   badges(game, seat)       what a seat shows beside its name
//   offer(game, draft, who)  what the player can do: `{prompt, cards, seats, buttons}`, of which any may be missing
//   lines                    for each event type, `(event, who)` gives a line of the log
//   calls                    for each event type, `(event)` gives `{text, seat}` to call out; with no seat, from the middle
//   holdsMs                  for each event type, how long the table then stays as it is, to be read
//
// An offer maps cards, seats and buttons' labels to intents. An intent is `{move}`, which is sent, or `{draft}`, a
// half-made move that comes back in the next call to `offer`. A draft is dropped when the player's turn begins or
// ends, unless it `isOutOfTurn`.

import * as boink from "./boink.js";
import * as cardExplosion from "./card-explosion.js";
import * as goBoom from "./go-boom.js";

export const GAMES = { go_boom: goBoom, card_explosion: cardExplosion, boink };
