// What Go Boom deals, so that a browser can redo its shuffles.

import { FULL_PACK } from "../../fair-deal.js";

export const dealing = (options) => ({
  pack: options.packs === 2 ? [...FULL_PACK, ...FULL_PACK] : FULL_PACK,
  handSize: options.hand_size,
});
