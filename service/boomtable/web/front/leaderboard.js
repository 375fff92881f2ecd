// The best players of each game, and where this one stands.

import { get } from "../api.js";
import { h } from "../dom.js";
import { select } from "../forms.js";
import { complain } from "../notices.js";
import { me } from "../player.js";
import { ranking } from "../ranking.js";

const MOST_LISTED = 10;

/** A question mark says that a rating rests on few games. */
export const ratingOf = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

async function entriesOf(ruleset) {
  const { entries } = await get(`/leaderboards/${ruleset}?limit=${MOST_LISTED}`);
  const id = me()?.id;
  if (!id || entries.length < MOST_LISTED || entries.some(({ player }) => player.id === id)) return entries;
  // A player with no rating is not found.
  const around = await get(`/leaderboards/${ruleset}?around=${id}&limit=1`).catch(() => ({ entries: [] }));
  return [...entries, ...around.entries.filter(({ player }) => player.id === id)];
}

function board(entries) {
  if (!entries.length) return h("p.quiet", {}, "Nobody has a rating yet. Find a game to get one.");
  const row = (entry) => ({
    isMine: entry.player.id === me()?.id,
    contents: [entry.rank, h("bdi", {}, entry.player.name), entry.games, ratingOf(entry)],
  });
  return ranking("Best players", ["#", "Player", "Games", "Rating"], entries.map(row));
}

export function leaderboardPanel(rulesets) {
  const content = h("div");
  const show = async () => {
    const { value } = chosen;
    const entries = await entriesOf(value).catch(complain);
    if (entries && value === chosen.value) content.replaceChildren(board(entries));
  };
  const choices = rulesets.map(({ ruleset, title }) => [ruleset, title]);
  const chosen = select(choices, null, { "aria-label": "Game to rank", onchange: show });
  show();
  return h(
    "section.panel",
    { "aria-label": "Leaderboard" },
    h("header", {}, h("h2", {}, "Leaderboard"), chosen),
    content,
  );
}
