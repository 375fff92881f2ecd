// The bar above the table, and the dialogs that it opens.

import { button, duration, h } from "../dom.js";
import { closeDialog, openDialog } from "../notices.js";
import { inWords, labelOf, wordFor } from "../options.js";
import { addressOf } from "../places.js";
import { abort } from "./hosting.js";
import { shareable } from "./lobby.js";
import { leave } from "./seat.js";

function showRules({ ruleset, drawing, game }) {
  const idle = drawing.idleOptions(game.options);
  const inForce = ruleset.options.filter(({ name }) => game.options[name] !== null && !idle.includes(name));
  const entry = (term, meaning) => [h("dt", {}, term), h("dd.quiet", {}, meaning)];
  const rules = [
    inForce.map((option) =>
      entry(`${labelOf(option)}: ${wordFor(game.options[option.name])}`, inWords(option.description)),
    ),
    game.turn_timeout_ms &&
      entry(`Turn clock: ${duration(game.turn_timeout_ms)}`, "After that, a move is made for you."),
  ];
  openDialog(ruleset.title, h("p", {}, ruleset.how_to_play), h("h3", {}, "At this table"), h("dl", {}, rules));
}

function showShare({ game }) {
  const link = shareable("Watching link", addressOf({ gameId: game.id }));
  openDialog("Let others watch", h("p", {}, "Whoever has this link sees the table, but nobody's hand."), link);
}

function showLeave(table) {
  const { game, place } = table;
  const choice = (label, action) => button(label, () => (closeDialog(), table.perform(action)));
  const outcome = game.deal
    ? "A bot takes over your cards, and you cannot come back."
    : "Your seat opens for somebody else.";
  const choices = [
    game.you && choice("Give up my seat", leave),
    place.hostToken && choice("End the game for everyone", abort),
  ];
  openDialog("Leave the table?", game.you && h("p", {}, outcome), h("div.row", {}, choices));
}

export function menu(table) {
  const { game, place, ruleset } = table;
  const item = (label, show) => button(label, () => show(table), { class: "small" });
  return h(
    "header.menu",
    {},
    h("a.button.small", { href: "#", "aria-label": "All games" }, "‹"),
    h("h1", {}, ruleset.title),
    item("Rules", showRules),
    item("Share", showShare),
    (game.you || place.hostToken) && !game.end_reason && item("Leave", showLeave),
  );
}
