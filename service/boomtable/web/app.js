// The address picks the screen: #game=ID&seat=N, #watch=ID, #join=CODE, or else the front page.

import { get, Problem } from "./api.js";
import { ignoreRepeats } from "./clicks.js";
import { button, h } from "./dom.js";
import { brings } from "./drawings.js";
import { frontPage } from "./front.js";
import { joinPage } from "./join.js";
import { closeDialog } from "./notices.js";
import { forgetOldPlaces, placesAt } from "./places.js";
import { Table } from "./table/table.js";

const screen = document.getElementById("screen");
let leaving = new AbortController();
let rulesets;

function placeFor(address) {
  const held = placesAt(address.get("game"));
  const named = held.find((place) => String(place.seat) === address.get("seat"));
  return named ?? held[0] ?? { gameId: encodeURIComponent(address.get("game") ?? address.get("watch")) };
}

async function pageFor(address, signal) {
  rulesets ??= (await get("/rulesets")).rulesets.filter(({ ruleset }) => brings(ruleset, "table.js"));
  if (address.has("join")) return joinPage(address.get("join"), rulesets, signal);
  if (address.has("game") || address.has("watch")) return new Table(placeFor(address), rulesets, signal).element;
  return frontPage(rulesets);
}

function troublePage(problem) {
  const retry = problem.isPassing && button("Try again", () => location.reload());
  const ways = [retry, h("a.button", { href: "#" }, "Back to the games")];
  return h("main.sheet", {}, h("h1", {}, "No table here"), h("p", {}, problem.message), h("div.row", {}, ways));
}

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  closeDialog();
  document.title = "Boomtable";
  const page = await pageFor(new URLSearchParams(location.hash.slice(1)), signal).catch((error) => {
    if (error instanceof Problem) return troublePage(error);
    throw error;
  });
  if (signal.aborted) return;
  screen.replaceChildren(page);
  page.querySelector("[autofocus]")?.focus();
  scrollTo(0, 0);
}

forgetOldPlaces();
ignoreRepeats();
addEventListener("hashchange", route);
route();
