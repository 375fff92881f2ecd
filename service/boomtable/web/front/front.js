// The front page: the player's games, the games to start, and the leaderboard.

import { ROOT } from "../api.js";
import { h } from "../dom.js";
import { codeForm } from "../join.js";
import { notify } from "../notices.js";
import { me, profile } from "../player.js";
import { gamesPanel } from "./games.js";
import { historyPanel } from "./history.js";
import { leaderboardPanel } from "./leaderboard.js";
import { profilePanel } from "./profile.js";
import { tile } from "./tiles.js";

/** The player is looked up first, so that nothing else is asked with a token that no longer works. */
export async function frontPage(rulesets, signal) {
  const wasKnown = me();
  const [player, tiles] = await Promise.all([profile(), Promise.all(rulesets.map(tile))]);
  if (wasKnown && !player) notify("This device has been signed out. Your next game makes you a new player.");
  const history = historyPanel(rulesets);
  return h(
    "main.front",
    {},
    h("header", {}, h("h1", {}, "Boomtable"), h("p.quiet", {}, "Pull up a chair. No password, nothing to install.")),
    gamesPanel(rulesets, history.refresh, signal),
    h("div.tiles", {}, tiles),
    codeForm(),
    h("div.panels", {}, player && profilePanel(player, rulesets), history.element, leaderboardPanel(rulesets)),
    h("footer.quiet", {}, "This table uses only the public API. ", h("a", { href: `${ROOT}docs` }, "Build your own")),
  );
}
