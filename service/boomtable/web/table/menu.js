// The bar above the table, and the dialogs that it opens.

import { button, h, titled } from "../dom.js";
import { closeDialog, openDialog } from "../notices.js";
import { addressOf } from "../places.js";
import { shareable } from "./lobby.js";

function showRules({ ruleset, game }) {
  const worded = (value) => ({ true: "Yes", false: "No" })[value] ?? titled(String(value));
  const inForce = ruleset.options.filter(({ name }) => game.options[name] !== null);
  const entry = ({ name, description }) => [
    h("dt", {}, `${titled(name)}: ${worded(game.options[name])}`),
    h("dd.quiet", {}, description),
  ];
  openDialog(
    ruleset.title,
    h("p", {}, ruleset.how_to_play),
    h("h3", {}, "At this table"),
    h("dl", {}, inForce.map(entry)),
  );
}

function showShare({ game }) {
  const link = shareable("Watching link", addressOf({ gameId: game.id }));
  openDialog("Let others watch", h("p", {}, "Whoever has this link sees the table, but nobody's hand."), link);
}

function showLeave({ game, place, leave, abort }) {
  const choice = (label, action) => button(label, () => (closeDialog(), action()));
  openDialog(
    "Leave the table?",
    h(
      "p",
      {},
      game.deal ? "A bot takes over your cards, and you cannot come back." : "Your seat opens for somebody else.",
    ),
    h("div.row", {}, choice("Give up my seat", leave), place.hostToken && choice("End the game for everyone", abort)),
  );
}

export function menu(table) {
  const { game, ruleset, isConnected } = table;
  const item = (label, show) => button(label, () => show(table), { class: "small" });
  return h(
    "header.menu",
    {},
    h("a.button.small", { href: "#", "aria-label": "All games" }, "‹"),
    h("h1", {}, ruleset.title),
    h("span.connection", { role: "status" }, !isConnected && "Reconnecting…"),
    item("Rules", showRules),
    item("Share", showShare),
    game.you && !game.end_reason && item("Leave", showLeave),
  );
}
