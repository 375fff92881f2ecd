// All that a game's drawing may import. docs/reference-client.md says what a drawing exports.

import { h } from "./dom.js";

export * from "./cards.js";
export { countDown } from "./countdown.js";
export { h, plural, say, svg, titled } from "./dom.js";
export { listed } from "./names.js";

export const legal = (game, type) => game.you.legal_moves.filter((move) => move.type === type);

/** Pairs for an offer's `cards`. */
export const plays = (game) => legal(game, "play").map((move) => [move.card, { move }]);

/** Pairs for an offer's `buttons`, from labels by move type. */
export const buttonsFor = (game, labels) =>
  game.you.legal_moves.filter((move) => move.type in labels).map((move) => [labels[move.type], { move }]);

export const CANCEL = ["Cancel", { draft: {} }];

export const badge = (text, kind) => h("span.badge", { class: kind }, text);
