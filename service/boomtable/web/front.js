// The front page: pick a game, come back to one, or enter an invite code.

import { ROOT } from "./api.js";
import { cardFace } from "./cards.js";
import { button, h } from "./dom.js";
import { drawingOf } from "./drawings.js";
import { codeForm } from "./join.js";
import { botFor } from "./names.js";
import { complain } from "./notices.js";
import { addressOf, allPlaces, lastName } from "./places.js";
import { hostGame, openSetup, usualSeats } from "./setup.js";

const MOST_RESUMED = 4;

async function tile(ruleset) {
  const drawing = await drawingOf(ruleset.ruleset);
  const bots = Array.from({ length: usualSeats(ruleset) - 1 }, (_, index) => botFor(index + 1));
  const playBots = async ({ currentTarget }) => {
    currentTarget.disabled = true;
    await hostGame(ruleset, lastName(), bots, { hints: true }).catch(complain);
    currentTarget.disabled = false;
  };
  return h(
    "section.tile",
    { "data-ruleset": ruleset.ruleset, "aria-label": ruleset.title },
    h("div.emblem.felt", { "aria-hidden": "true" }, drawing.emblem.map(cardFace)),
    h("h2", {}, ruleset.title),
    h("p", {}, drawing.tagline),
    h("p.quiet", {}, `${ruleset.min_seats} to ${ruleset.max_seats} players`),
    button("Play the bots", playBots, { class: "primary" }),
    button("Set up a table", () => openSetup(ruleset, drawing)),
  );
}

function unfinished() {
  const places = allPlaces().filter((place) => place.resumeAs);
  const link = (place) => h("a.button", { href: addressOf(place) }, place.resumeAs);
  const links = places.slice(0, MOST_RESUMED).map(link);
  return links.length > 0 && h("nav.row", { "aria-label": "Your tables" }, "Back to", links);
}

export async function frontPage(rulesets) {
  return h(
    "main.front",
    {},
    h("header", {}, h("h1", {}, "Boomtable"), h("p.quiet", {}, "Pull up a chair. No account, nothing to install.")),
    unfinished(),
    h("div.tiles", {}, await Promise.all(rulesets.map(tile))),
    codeForm(),
    h("footer.quiet", {}, "This table uses only the public API. ", h("a", { href: `${ROOT}docs` }, "Build your own")),
  );
}
