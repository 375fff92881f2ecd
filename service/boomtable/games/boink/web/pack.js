// What Boink deals, so that a browser can redo its shuffles.

import { FULL_PACK } from "../../fair-deal.js";

export const dealing = () => ({ pack: FULL_PACK, handSize: 5, seatsGoOut: true });
