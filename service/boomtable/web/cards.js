// Cards, drawn as SVG from the artwork in templates/play.html.

import { h, svg } from "./dom.js";

export const RANKS = "23456789TJQKA";
const SUIT_NAMES = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
const SUIT_SIGNS = { S: "♠", H: "♥", C: "♣", D: "♦" };
const RANK_NAMES = { J: "jack", Q: "queen", K: "king", A: "ace" };

// The heights of the pips in the two side columns, and in the middle one.
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[30, 57, 83, 110], [70]],
  T: [
    [30, 57, 83, 110],
    [43, 97],
  ],
};

export const isCard = (value) => /^([2-9TJQKA][CDHS]|X[12])$/.test(value);
export const isJoker = (card) => card[0] === "X";
export const rankLabel = ([rank]) => (rank === "T" ? "10" : rank);
const rankName = ([rank]) => RANK_NAMES[rank] ?? rankLabel(rank);
export const cardName = (card) => (isJoker(card) ? "joker" : `${rankName(card)} of ${SUIT_NAMES[card[1]]}`);

const rankPlace = (card) => (RANKS + "X").indexOf(card[0]);
const suitPlace = (card) => Object.keys(SUIT_NAMES).indexOf(card[1]);
export const byRank = (a, b) => rankPlace(a) - rankPlace(b) || suitPlace(a) - suitPlace(b);
export const bySuit = (a, b) => suitPlace(a) - suitPlace(b) || rankPlace(a) - rankPlace(b);

const colourOf = (card) => ("HD1".includes(card[1]) ? "red" : "black");
const bothWaysUp = (draw) => [draw(), svg("g", { transform: "rotate(180 50 70)" }, draw())];

function pip(card, x, y, scale) {
  const transform = `translate(${x} ${y}) scale(${y > 70 ? -scale : scale})`;
  return svg("use", { href: `#suit-${isJoker(card) ? "X" : card[1]}`, transform });
}

function corner(card) {
  if (isJoker(card)) return [..."JOKER"].map((letter, row) => svg("text.small", { x: 13, y: 18 + 13 * row }, letter));
  const squeezed = card[0] === "T" && { textLength: 22, lengthAdjust: "spacingAndGlyphs" };
  return [svg("text", { x: 14, y: 25, ...squeezed }, rankLabel(card)), pip(card, 14, 37, 0.68)];
}

function middle(card) {
  if (card[0] === "A") return pip(card, 50, 70, 2.5);
  if (card[0] in PIPS) {
    const [sides, centre] = PIPS[card[0]];
    const columns = [
      [34, sides],
      [50, centre],
      [66, sides],
    ];
    return columns.map(([x, heights]) => heights.map((y) => pip(card, x, y, sides.length > 3 ? 0.84 : 0.95)));
  }
  const frame = svg("rect.frame", { x: 26, y: 12, width: 48, height: 116, rx: 3 });
  return [frame, bothWaysUp(() => svg("use", { href: `#figure-${card[0]}` }))];
}

export function cardFace(card) {
  const attributes = { key: card, class: colourOf(card), viewBox: "0 0 100 140", "data-card": card };
  const art = [middle(card), bothWaysUp(() => corner(card))];
  return svg("svg.card", { ...attributes, role: "img", "aria-label": cardName(card) }, art);
}

export const cardBack = () => h("span.card.back");

/** A card as a word in a sentence. */
export function cardWord(card) {
  const text = isJoker(card) ? "Joker" : rankLabel(card) + SUIT_SIGNS[card[1]];
  return h("span.card-word", { class: colourOf(card), role: "img", "aria-label": cardName(card) }, text);
}

const SPOKEN_RANKS = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const SPOKEN_CARD = new RegExp(
  `(\\b[Tt]he (?:${SPOKEN_RANKS.join("|")}) of (?:${Object.values(SUIT_NAMES).join("|")}))`,
);

/** One of the server's sentences, with a small card wherever it names one. */
export const withCards = (text) =>
  text.split(SPOKEN_CARD).map((part, index) => {
    const [, rank, , suit] = part.split(" ");
    return index % 2 ? cardWord(RANKS[SPOKEN_RANKS.indexOf(rank)] + suit[0].toUpperCase()) : part;
  });

/** A heap of `count` cards, face down but for `top`. Cards that are drawn or taken fly from it. */
export function pile(count, caption, top) {
  const backs = Array.from({ length: Math.min(count - (top ? 1 : 0), 3) }, cardBack);
  return h("figure.pile", {}, h("div.heap", {}, backs, top && cardFace(top)), h("figcaption", {}, caption));
}
