// A ruleset's options, in players' words.

import { titled } from "./dom.js";

export const labelOf = (option) => titled(option.name);

export const wordFor = (value) => ({ true: "Yes", false: "No" })[value] ?? titled(String(value));

/** A description names choices and other options by their codes, such as `lowest_wins`. */
export const inWords = (text) => text.replace(/\b[a-z]+(_[a-z]+)+\b/g, (code) => `“${titled(code)}”`);
