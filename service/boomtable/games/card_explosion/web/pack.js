// What Card Explosion deals, so that a browser can redo its shuffles.

import { FULL_PACK } from "../../fair-deal.js";

const PACK = [...FULL_PACK.filter((card) => /^([2-9TJ].|KS|A[HS])$/.test(card)), "X1", "X2"];

export const dealing = (_options, seatCount) => ({ pack: PACK, handSize: Math.floor(PACK.length / seatCount) });
