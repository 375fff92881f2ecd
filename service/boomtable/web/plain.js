// The drawing of a game that brings none, made from the server's words alone. It also fills any gaps in one that does.

import { bySuit, cardFace, isCard, pile } from "./cards.js";
import { h, titled } from "./dom.js";
import { badge, CANCEL, labelled } from "./kit.js";

export const emblem = ["8C", "QH", "AS"];
export const order = bySuit;
export const holdsMs = {};
export const keepsTurn = [];
export const calls = {};
export const idleOptions = () => [];
export const scoreName = () => "Score";

const isAboutASeat = ({ phrase }) => /^fact\.(seat|hand)\b/.test(phrase.key);

const cardsIn = ({ phrase }) => Object.values(phrase.values).flat().filter(isCard);
const isStock = ({ phrase }) => phrase.key === "fact.stock" && Number.isInteger(phrase.values.count);
const hasPicture = (fact) => isStock(fact) || cardsIn(fact).length > 0;
const figure = (key, content, caption) => h("figure.fact", { key }, content, h("figcaption", {}, caption));

function pictured(fact) {
  const { label, value, phrase } = fact;
  if (isStock(fact)) return pile(phrase.values.count, `${label}: ${phrase.values.count}`);
  const faces = cardsIn(fact).map((card) => h("div.laid", { key: card }, cardFace(card)));
  // The value is said as well, unless the cards are all there is to it.
  return figure(label, h("div.row", {}, faces), Object.keys(phrase.values).length > 1 ? `${label}: ${value}` : label);
}

export function centre({ facts }) {
  const shown = facts.filter((fact) => !isAboutASeat(fact));
  const worded = shown
    .filter((fact) => !hasPicture(fact))
    .map(({ label, value }) => figure(label, h("b", {}, value), label));
  return [h("div.spread", {}, shown.filter(hasPicture).map(pictured)), h("div.spread", {}, worded)];
}

/** A seat's plate shows its number of cards already, so its fact is added only if that says more. */
export function badges({ facts }, seat) {
  const fact = facts.find((each) => isAboutASeat(each) && each.phrase.values.seat === seat);
  const saysMore = fact && Object.keys(fact.phrase.values).some((name) => name !== "seat" && name !== "cards");
  return saysMore && badge(fact.value);
}

/** The words that several labels begin with become the prompt, and leave the buttons short. */
function choiceAmong(choices) {
  const words = choices.map(([label]) => label.split(" "));
  const shared = words[0].findIndex((word, at) => words.some((other) => other[at] !== word || at === other.length - 1));
  const buttons = choices.map(([, intent], index) => [titled(words[index].slice(shared).join(" ")), intent]);
  return { prompt: `${words[0].slice(0, shared).join(" ") || "Choose"}…`, buttons: [...buttons, CANCEL] };
}

/** A move that names a card in the hand is made with that card, and any other has a button. */
export function offer(game, draft) {
  const [choices, { hand }] = [labelled(game), game.you];
  const using = (card) => choices.filter(([, { move }]) => move.card === card);
  const intentOf = (card) => (using(card).length > 1 ? { draft: { card } } : using(card)[0][1]);
  const cards = hand.filter((card) => using(card).length).map((card) => [card, intentOf(card)]);
  if (draft.card && using(draft.card).length) return { cards, ...choiceAmong(using(draft.card)) };
  return { cards, buttons: choices.filter(([, { move }]) => !hand.includes(move.card)) };
}
