// The whole table, drawn from one view of the game.

import { cardWord } from "../cards.js";
import { button, h, patch, say } from "../dom.js";
import { listed, namer } from "../names.js";
import { hand } from "./hand.js";
import { invitation, lobby } from "./lobby.js";
import { menu } from "./menu.js";
import { headline, result } from "./result.js";
import { deal, onlyBotsAreLeft } from "./seat.js";
import { seatsRound } from "./seats.js";

// What the keyboard goes to as soon as it appears: a seat to choose, or the card that a game says is urgent.
const WANTED = ".target, .held.urgent";

function offerAt({ game, drawing, draft }, who) {
  const isIn = game.you && game.deal && !game.end_reason && !game.seats[game.you.seat].out;
  const { prompt, cards, seats, buttons = [], focus } = isIn ? drawing.offer(game, draft, who) : {};
  return { prompt, cards: new Map(cards), seats: new Map(seats), buttons, focus };
}

function situation(game, who) {
  if (game.end_reason) return headline(game, who);
  if (game.status === "waiting") return "Waiting for the open seats to be taken.";
  if (game.status === "ready") return game.deal ? `Deal ${game.deal} is over.` : "Every seat is taken. Ready to deal.";
  return say`Waiting for ${listed(game.to_act.map((seat) => who(seat, "you")))}…`;
}

function advice({ type, card, ace, target, seat, sign }, who) {
  if (type === "play") return say`lay ${cardWord(card)}`;
  if (type === "missile") return say`fire ${cardWord(ace)} with ${cardWord(card)} at ${who(target)}`;
  if (type === "choose_starter") return say`start with ${who(seat, "yourself")}`;
  return [type, sign && ` ${sign}`, seat !== undefined && say` ${who(seat)}`];
}

function actions(table, offer) {
  const { game } = table;
  const offered = ([label, intent]) =>
    button(label, () => table.choose(intent), {
      key: intent.key ?? label,
      class: intent.move && "primary",
      "data-repeats": intent.repeats,
    });
  const mayDeal = (game.you || table.place.hostToken) && game.status === "ready" && !onlyBotsAreLeft(game);
  return h(
    "div.actions.row",
    {},
    mayDeal && button(game.deal ? "Deal again" : "Deal", table.tap(deal), { class: "primary" }),
    offer.buttons.map(offered),
    game.hints && game.to_act.includes(game.you?.seat) && button("Hint", table.askForHint),
  );
}

function tray(table, offer, hinted) {
  const { game } = table;
  if (game.end_reason) return result(table);
  if (!game.deal) return lobby(table);
  if (!game.you) return h("p.quiet", {}, "You are watching.");
  return game.seats[game.you.seat].out ? h("p.quiet", {}, "You are out, but can watch.") : hand(table, offer, hinted);
}

export function drawTable(table) {
  const { game, drawing, stage, hint } = table;
  const who = namer(game);
  const offer = offerAt(table, who);
  const hinted = hint?.version === game.version ? hint.move : null;
  const centre = game.deal ? drawing.centre(game, who) : invitation(table);
  const prompt = [
    offer.prompt ?? situation(game, who),
    hinted && h("span.hint", {}, say` Hint: ${advice(hinted, who)}.`),
  ];
  const [hadFocus, wasWanted] = [stage.contains(document.activeElement), stage.querySelector(WANTED)];

  Object.assign(stage.dataset, { ruleset: game.ruleset, status: game.status, version: game.version });
  stage.setAttribute("aria-busy", table.isBusy);
  patch(stage, [
    menu(table),
    h(
      "section.table",
      { class: game.seats.length > 8 && "crowded", "aria-label": "Table" },
      h("div.felt"),
      seatsRound(table, offer.seats),
      h("div.centre", {}, centre),
    ),
    h(
      "section.dock",
      { class: game.you && game.deal && !game.end_reason && "in-play", "aria-label": "Your move" },
      h("p.latest", { "aria-hidden": "true" }, !game.end_reason && table.log.latest()),
      h(
        "div.controls",
        {},
        h("p.prompt", { class: (offer.prompt || game.end_reason) && "urgent", role: "status", tabindex: -1 }, prompt),
        actions(table, offer),
      ),
      h("div.tray", {}, tray(table, offer, hinted)),
    ),
  ]);

  const wanted = stage.querySelector(WANTED);
  const isFree = hadFocus || document.activeElement === document.body;
  if (wanted && wanted !== wasWanted && isFree) wanted.focus({ preventScroll: true });
  else if (hadFocus && !stage.contains(document.activeElement))
    stage.querySelector(".prompt").focus({ preventScroll: true });
}
