// What seats and games are called.

import { h } from "./dom.js";

const BOTS = "Fuse Spark Ember Flint Fizz Cinder Rocket Pepper Comet Blaze Tinder Zap Dynamo Nova Pop".split(" ");

export const botFor = (seat, level) => ({ kind: "bot", name: BOTS[seat % BOTS.length], level });

export function nameOf({ seat, kind, name, held }) {
  return kind === "open" && !held ? "Open seat" : (name ?? `${kind === "bot" ? "Bot" : "Player"} ${seat + 1}`);
}

/** Gives `who(seat)`, a seat's name for use in a sentence. `bdi` keeps a right-to-left name from reordering it. */
export function namer(game) {
  return (seat, you = "You") =>
    h("bdi", {}, seat === game.you?.seat ? you : nameOf(game.seats[seat] ?? { seat, kind: "player" }));
}

export const titleOf = (name, rulesets) => rulesets.find(({ ruleset }) => ruleset === name)?.title ?? name;

export const listed = (parts) =>
  parts.map((part, index) => [index > 0 && (index < parts.length - 1 ? ", " : " and "), part]);
