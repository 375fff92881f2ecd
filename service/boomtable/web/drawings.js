// A game's drawing comes from that game's own folder, and is loaded when it is first needed.

import { h } from "./dom.js";
import * as plain from "./plain.js";

/** The names of the files that each game brings. */
const FILES = JSON.parse(document.getElementById("drawings").textContent);
const loading = new Map();

export const brings = (ruleset, name) => FILES[ruleset]?.includes(name) ?? false;

const addStyles = (href) =>
  new Promise((onload, onerror) => document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })));

async function load(ruleset) {
  if (!brings(ruleset, "table.js")) return plain;
  const address = (name) => new URL(`games/${ruleset}/${name}`, import.meta.url).href;
  try {
    const styles = brings(ruleset, "table.css") && addStyles(address("table.css"));
    const [drawing] = await Promise.all([import(address("table.js")), styles]);
    return { ...plain, ...drawing };
  } catch (error) {
    // A drawing that cannot be loaded is no reason not to play.
    console.error(error);
    return plain;
  }
}

export function drawingOf(ruleset) {
  if (!loading.has(ruleset)) loading.set(ruleset, load(ruleset));
  return loading.get(ruleset);
}
