// Go Boom: a stock, a trick, and the trick before.

import {
  badge,
  buttonsFor,
  bySuit,
  cardFace,
  cardWord,
  h,
  listed,
  pile,
  plays,
  plural,
  rankName,
  say,
  SUIT_NAMES,
} from "../../kit.js";

export const tagline = "Follow the suit or the rank, or draw until you can. Empty your hand and go boom.";
export const emblem = ["6S", "6D", "KS"];
export const order = bySuit;
export const holdsMs = { trick_won: 1500 };
export const idleOptions = ({ scoring }) => (scoring === "none" ? ["target_score", "ace_points"] : []);

export function centre({ table, options }, who) {
  const isWon = !table.trick.length && table.last_trick.length > 0;
  const shown = isWon ? table.last_trick : table.trick;
  const laid = ({ seat, card }, index) => {
    const won = isWon && seat === table.last_trick_winner;
    const tag = won ? h("b.tag", {}, "Wins") : !isWon && index === 0 && h("b.tag", {}, "Lead");
    const caption = h("figcaption", {}, who(seat));
    return h("figure.laid", { key: `${seat}${card}`, class: won && "won" }, cardFace(card), tag, caption);
  };
  const before = !isWon && table.last_trick.map(({ card }) => [" ", cardWord(card)]);
  return [
    h(
      "div.spread",
      {},
      pile(table.stock_count, `Stock: ${table.stock_count}`),
      h("div.trick", { class: shown.length > 4 && "long", role: "group", "aria-label": "Trick" }, shown.map(laid)),
    ),
    before.length > 0 && h("p.aside.last-trick", {}, "Last trick:", before),
    options.scoring !== "none" &&
      h("p.aside", {}, `${options.scoring === "lowest_wins" ? "Lowest wins at" : "First to"} ${options.target_score}`),
  ];
}

export const badges = ({ table, options }, seat) =>
  options.scoring !== "none" && badge(plural(table.scores[seat], "pt"));

export function offer(game) {
  if (!game.you.legal_moves.length) return {};
  const [cards, lead] = [plays(game), game.table.trick[0]?.card];
  const wanted = lead && `${SUIT_NAMES[lead[1]]} or ${rankName(lead)}s`;
  const task = cards.length ? `Follow with ${wanted}.` : `You have no ${wanted}.`;
  const buttons = buttonsFor(game, { draw: "Draw", pass: "Pass" });
  return { prompt: `Your turn. ${lead ? task : "Lead any card."}`, cards, buttons };
}

export const lines = {
  cards_drawn: ({ seat, count }, who) => say`${who(seat)} drew ${plural(count, "card")}.`,
  trick_won: ({ seat, card }, who) => say`${who(seat)} won the trick with ${cardWord(card)}.`,
  deal_ended: ({ seat, points }, who) => {
    const scored = points.flatMap((count, each) => (count ? [say`${who(each, "you")} ${count}`] : []));
    return [say`${who(seat)} went boom!`, scored.length > 0 && say` Points: ${listed(scored)}.`];
  },
};

export const calls = {
  cards_drawn: ({ seat, count }) => ({ seat, text: `+${count}` }),
  deal_ended: () => ({ text: "Boom!" }),
};
