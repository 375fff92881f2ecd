// Movement, added after the table is drawn: the page is always right without it.

import { cardBack } from "../cards.js";
import { h } from "../dom.js";

const FLIGHT = { duration: 420, easing: "cubic-bezier(.2, .8, .3, 1)", fill: "backwards" };
const MOST_FLYING = 6;
const CALL_MS = 1400;
const SPEECH_MS = 3500;
const CALLS = { passed: ({ seat }) => ({ seat, text: "Pass" }) };
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Where each held card is, taken before a redraw so that it can move from there. */
export const measureHand = (stage) =>
  new Map([...stage.querySelectorAll(".held")].map((held) => [held.dataset.key, middleOf(held)]));

function arrive(element, from, start = {}, delay = 0) {
  const to = middleOf(element);
  const translate = `${from.x - to.x}px ${from.y - to.y}px`;
  return element.animate([{ translate, offset: 0, ...start }], { ...FLIGHT, delay });
}

function overlay(element, { x, y }) {
  const spot = h("div.spot", { vars: { x: `${x}px`, y: `${y}px` } }, element);
  document.getElementById("effects").append(spot);
  return spot;
}

function flyBacks(count, from, to) {
  for (let index = 0; index < Math.min(count, MOST_FLYING); index++) {
    const spot = overlay(cardBack(), to);
    arrive(spot.firstChild, from, { scale: 1.6, rotate: "-40deg" }, index * 70).onfinish = () => spot.remove();
  }
}

function moveCards(stage, game, events, handBefore, seatAt) {
  const source = middleOf(stage.querySelector(".pile") ?? stage.querySelector(".centre"));
  for (const { type, seat, card, count, destination } of events) {
    const isMine = seat === game.you?.seat;
    const laid = type === "card_played" && [...stage.querySelectorAll(`.centre [data-card="${card}"]`)].at(-1);
    const from = laid && ((isMine && handBefore.get(card)) || seatAt(seat));
    if (laid) arrive(laid, from, { rotate: "-25deg", scale: isMine ? 1 : 0.4 });
    if (destination === "hand" && !isMine) flyBacks(count, source, seatAt(seat));
  }
  if (!events.some(({ seat }) => seat === game.you?.seat)) return;
  stage.querySelectorAll(".held").forEach((held, index) => {
    const before = handBefore.get(held.dataset.key);
    if (before) arrive(held, before);
    else arrive(held, source, { scale: 0.5, opacity: 0 }, Math.min(index * 30, 300));
  });
}

function callOut(element, at, ms) {
  const spot = overlay(element, at);
  setTimeout(() => spot.remove(), ms);
}

/** A message appears for a while beside the seat that sent it. */
export function speak(stage, { seat, text }) {
  const plate = stage.querySelector(`[data-seat="${seat}"]`);
  if (!plate) return;
  const { x, y } = middleOf(plate);
  callOut(h("b.bubble.speech", {}, text), { x: Math.min(Math.max(x, 90), innerWidth - 90), y }, SPEECH_MS);
}

export function animate({ stage, game, drawing }, events, handBefore) {
  const seatAt = (seat) => middleOf(stage.querySelector(`[data-seat="${seat}"]`));
  if (!prefersStillness.matches) moveCards(stage, game, events, handBefore, seatAt);
  const calls = { ...CALLS, ...drawing.calls };
  for (const { text, seat } of events.flatMap((event) => calls[event.type]?.(event) ?? [])) {
    const isForAll = seat === undefined;
    if (isForAll) document.querySelector("#effects .shout")?.remove();
    const at = isForAll ? middleOf(stage.querySelector(".centre")) : seatAt(seat);
    callOut(h(isForAll ? "b.shout" : "b.bubble", {}, text), at, CALL_MS);
  }
}
