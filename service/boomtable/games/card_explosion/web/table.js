// Card Explosion: the stack, the bomb and its count, missiles and fouls.

import {
  badge,
  buttonsFor,
  byRank,
  CANCEL,
  cardWord,
  countDown,
  h,
  isJoker,
  legal,
  listed,
  pile,
  plays,
  plural,
  rankLabel,
  RANKS,
  say,
  titled,
} from "../../kit.js";

export const tagline = "Lay a number within one, throw bombs, and answer them before the count runs out.";
export const emblem = ["5C", "X1", "AH"];
export const order = byRank;
// Nothing is held on the table, since a bomb may be counting.
export const holdsMs = {};
// The king still saves a seat once the bomb has gone off.
export const keepsTurn = ["bomb_exploded"];

// Fetched now, so that it is there when the count begins.
const BOMB = h("img", { src: new URL("bomb.svg", import.meta.url) });
const NUMBERS = RANKS.slice(0, 9);
const hasCount = (card) => "35T".includes(card[0]);
const defuses = (card) => NUMBERS.includes(card[0]) && !hasCount(card);

function withinOne(rank) {
  const place = NUMBERS.indexOf(rank);
  const ranks = [...NUMBERS.slice(Math.max(place - 1, 0), place + 2)].map(rankLabel);
  return `${ranks.slice(0, -1).join(", ")} or ${ranks.at(-1)}`;
}

function bombOn({ table: { bomb, phase }, deadline, dueAt }, who) {
  const caption = h("figcaption", {}, say`${bomb.missile ? "Missile at" : "On"} ${who(bomb.target, "you")}`);
  if (phase === "exploded") return h("figure.blast", {}, h("div.burst", {}, "Boom!"), caption);
  const count = deadline?.kind === "countdown" ? countDown(dueAt, bomb.pace_ms, 1) : rankLabel(bomb.card);
  const art = h("img", { src: BOMB.src, alt: "Bomb" });
  return h("figure.bomb", { vars: { pace: `${bomb.pace_ms}ms` } }, h("div.shell", {}, art, h("b", {}, count)), caption);
}

export function centre(game, who) {
  const { stack_count: count, top_card: top, rank_to_match: rank, bomb, phase, direction, stalled } = game.table;
  const isOpen = phase === "playing" || phase === "countdown";
  return [
    h("div.spread", {}, pile(count, `Stack: ${count}`, top), bomb && bombOn(game, who)),
    isOpen && h("p.wanted", {}, rank ? withinOne(rank) : "Any number"),
    h("p.aside", {}, direction === "clockwise" ? "↻ Clockwise" : "↺ Anticlockwise"),
    stalled && isOpen && h("p.aside", {}, "One more round of passes ends the game"),
  ];
}

export const badges = ({ table }, seat) => [
  table.bomb?.target === seat && badge("Bombed", "danger"),
  table.owes_skip[seat] && badge("Skips"),
  table.warned[seat] && badge("Warned"),
];

/** The table's own pace comes first. A slur is offered only where it would be accepted, and punished. */
function pacesAt({ options: { pace_ms: usual, min_pace_ms: fastest, fouls } }) {
  return [
    { name: "steady" },
    fastest < usual && { name: "fast", ms: fastest },
    usual <= 5000 && { name: "slow", ms: 2 * usual },
    fouls === "penalize" && { name: "slurred", ms: fastest - 1 },
  ].filter(Boolean);
}

function turnOffer(game, draft, paced) {
  const { phase, rank_to_match: rank } = game.table;
  const aces = legal(game, "missile").map(({ ace }) => [ace, { draft: { ...draft, ace } }]);
  const cards = [...plays(game).map(([card, { move }]) => [card, paced(move)]), ...aces];
  const buttons = buttonsFor(game, { pass: "Pass", take: "Take the stack" });
  const answers = plays(game).map(([card]) => card);
  const focus = game.table.bomb && (answers.toSorted(order).find(defuses) ?? answers.toSorted(order)[0]);
  if (phase === "exploded")
    return {
      prompt: `Boom! ${cards.length ? "Only your king can save you." : "The stack is yours."}`,
      cards,
      buttons,
      focus,
    };
  if (phase === "countdown")
    return { prompt: `Bombed! Lay ${withinOne(rank)}, the king or a bomb.`, cards, buttons, focus };
  return { prompt: `Your turn. ${cards.length ? "Lay a card, or pass." : "Nothing fits, so pass."}`, cards, buttons };
}

function missileOffer(missiles, draft, paced) {
  const loaded = missiles.filter(({ card }) => card === draft.card);
  return {
    prompt: loaded.length ? "Aim the missile: choose a seat." : "A missile! Choose the bomb that it carries.",
    cards: [...missiles.map(({ card }) => [card, { draft: { ...draft, card } }]), [draft.ace, { draft: {} }]],
    seats: loaded.map((move) => [move.target, { label: "Aim at", ...paced(move) }]),
    buttons: [CANCEL],
  };
}

function playOffer(game, draft) {
  const paces = pacesAt(game);
  const { pace = 0 } = draft;
  const paced = (move) => ({ move: hasCount(move.card) ? { ...move, pace_ms: paces[pace].ms } : move });
  const missiles = legal(game, "missile").filter(({ ace }) => ace === draft.ace);
  const offered = missiles.length ? missileOffer(missiles, draft, paced) : turnOffer(game, draft, paced);
  if (game.options.countdown === "timed" && offered.cards.some(([card]) => hasCount(card))) {
    const next = { draft: { ...draft, pace: (pace + 1) % paces.length }, key: "pace", repeats: true };
    offered.buttons.push([`Count: ${paces[pace].name}`, next]);
  }
  return offered;
}

/** At a `penalize` table a slip of the finger would cost the whole stack, so a foul is confirmed first. */
function withFouls(game, draft, offered) {
  const isFoul = (card) => !offered.cards?.some(([each]) => each === card);
  const fouls = game.you.hand.filter(isFoul);
  const cards = [...(offered.cards ?? []), ...fouls.map((foul) => [foul, { draft: { foul }, isDiscouraged: true }])];
  if (!fouls.includes(draft.foul)) return { ...offered, cards };
  const prompt = say`Laying ${cardWord(draft.foul)} now is a foul: you would take the stack and miss a turn.`;
  return { prompt, cards, buttons: [CANCEL, ["Lay it anyway", { move: { type: "play", card: draft.foul } }]] };
}

export function offer(game, draft) {
  const { phase, bomb } = game.table;
  const [throws, starters] = [legal(game, "throw"), legal(game, "choose_starter")];
  if (throws.length) {
    const buttons = throws.map((move) => [titled(move.sign), { move }]);
    return { prompt: "You hold a joker. Throw for the right to pick who starts.", buttons };
  }
  if (starters.length) {
    const seats = starters.map((move) => [move.seat, { label: "Start with", move }]);
    return { prompt: "You pick who starts. Choose a seat.", seats };
  }
  const offered = game.you.legal_moves.length ? playOffer(game, draft) : {};
  const isSafe = ["throwing", "choosing"].includes(phase) || (phase === "exploded" && bomb.target === game.you.seat);
  return game.options.fouls === "penalize" && !isSafe ? withFouls(game, draft, offered) : offered;
}

const FOULS = {
  not_your_turn: "it was out of turn",
  not_within_one: "the number was not within one",
  jack_on_bomb: "a jack cannot go on a bomb",
  shield_needs_bomb: "the king is only for a bomb",
  lone_ace: "an ace cannot go alone",
};

export const lines = {
  throw_called: ({ seats }, who) => say`The jokers are with ${listed(seats.map((seat) => who(seat, "you")))}.`,
  throws_revealed: ({ seats, signs, seat }, who) => [
    seats.map((each, index) => say`${who(each)} threw ${signs[index]}. `),
    seat === undefined && "A tie: again!",
  ],
  starter_chosen: ({ seat, target }, who) =>
    seat === target ? say`${who(seat)} chose to start.` : say`${who(seat)} chose ${who(target, "you")} to start.`,
  direction_reversed: () => "The jack reversed the play.",
  bomb_thrown: ({ seat, target, card, missile }, who) =>
    say`${who(seat)} ${missile ? "fired a missile at" : isJoker(card) ? "nuked" : "bombed"} ${who(target, "you")}!`,
  bomb_defused: ({ seat }, who) => say`${who(seat)} defused the bomb.`,
  bomb_blocked: ({ seat }, who) => say`${who(seat)} blocked it with the king.`,
  bomb_countered: ({ seat }, who) => say`${who(seat)} countered.`,
  bomb_exploded: ({ seat }, who) => say`Boom! It went off on ${who(seat, "you")}.`,
  bomb_cleared: () => "The foul cleared the bomb.",
  stack_taken: ({ seat, count }, who) => say`${who(seat)} took the stack of ${plural(count, "card")}.`,
  foul: ({ seat, reason }, who) => say`Foul by ${who(seat, "you")}: ${FOULS[reason] ?? "that card was not allowed"}.`,
  count_slurred: ({ seat, reason }, who) =>
    say`${who(seat)} slurred the count: a dud, and ${reason === "warning" ? "a warning" : "expulsion"}.`,
  skip_owed: ({ seat }, who) => say`${who(seat)} will miss a turn.`,
  turn_skipped: ({ seat }, who) => say`${who(seat)} missed a turn.`,
  all_passed: () => "Everyone passed, so any number will do.",
};

const bySeat =
  (text) =>
  ({ seat }) => ({ seat, text });

export const calls = {
  throws_revealed: ({ signs }) => ({ text: signs.map(titled).join(" v ") }),
  direction_reversed: bySeat("Reverse!"),
  bomb_defused: bySeat("Defused!"),
  bomb_blocked: bySeat("Blocked!"),
  bomb_countered: bySeat("Countered!"),
  count_slurred: bySeat("A dud!"),
  turn_skipped: bySeat("Skipped"),
  stack_taken: ({ seat, count }) => ({ seat, text: `+${count}` }),
  foul: () => ({ text: "Foul!" }),
};
