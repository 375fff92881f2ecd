// The address picks the screen.

import { get, Problem } from "./api.js";
import { ignoreRepeats } from "./clicks.js";
import { button, h } from "./dom.js";
import { frontPage } from "./front/front.js";
import { arrivalPage } from "./front/profile.js";
import { seekPage } from "./front/seeking.js";
import { joinPage } from "./join.js";
import { closeDialog } from "./notices.js";
import { forgetOldPlaces, placeAt } from "./places.js";
import { replayPage } from "./table/replay.js";
import { Table } from "./table/table.js";

const screen = document.getElementById("screen");
let leaving = new AbortController();
let rulesets;

async function pageFor(address, signal) {
  rulesets ??= (await get("/rulesets")).rulesets;
  const id = (name) => encodeURIComponent(address.get(name));
  if (address.has("game")) return new Table(placeAt(id("game"), address.get("seat")), rulesets, signal).element;
  if (address.has("watch")) return new Table({ gameId: id("watch") }, rulesets, signal).element;
  if (address.has("replay")) return replayPage(placeAt(id("replay"), address.get("seat")), rulesets, signal);
  if (address.has("join")) return joinPage(address.get("join"), rulesets, signal);
  if (address.has("seek")) return seekPage(id("seek"), rulesets, signal);
  if (address.has("player")) return arrivalPage(id("player"));
  return frontPage(rulesets, signal);
}

function troublePage(problem) {
  const retry = problem.isPassing && button("Try again", () => location.reload());
  const ways = [retry, h("a.button", { href: "#" }, "Back to the games")];
  return h("main.sheet", {}, h("h1", {}, "That did not work"), h("p", {}, problem.message), h("div.row", {}, ways));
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
