// A table of players in order: a game's standings, or a leaderboard.

import { h } from "./dom.js";

const cells = (tag, contents) => contents.map((content) => h(tag, {}, content));

/** Each row is `{isMine, contents}`, with the place first and the name second. */
export function ranking(label, headings, rows) {
  const row = ({ isMine, contents }) => h("tr", { class: isMine && "mine" }, cells("td", contents));
  return h("table.ranking", { "aria-label": label }, h("tr", {}, cells("th", headings)), rows.map(row));
}
