// The game in words. It is in the past tense, so that one sentence serves for "You" and for a name.

import { cardWord } from "../cards.js";
import { h, say } from "../dom.js";
import { nameOf, namer } from "../names.js";
import { headline } from "./result.js";

const MOST_LINES = 200;

// These name whoever it was at the time, who may not be in the seat any more.
const then = (event) => h("bdi", {}, nameOf({ ...event, kind: "player" }));

const LINES = {
  seat_taken: (event) => say`${then(event)} sat down.`,
  seat_left: (event) => say`${then(event)} left${event.kind === "bot" && ", and a bot took over"}.`,
  deal_started: ({ seat, deal }, who) => say`Deal ${deal}: ${who(seat, "you")} dealt.`,
  card_played: ({ seat, card }, who) => say`${who(seat)} laid ${cardWord(card)}.`,
  passed: ({ seat }, who) => say`${who(seat)} passed.`,
  seat_out: ({ seat }, who) => say`${who(seat)} dropped out of the game.`,
  turn_timed_out: ({ seat }, who) => seat !== undefined && say`${who(seat)} ran out of time.`,
  game_finished: headline,
  game_aborted: headline,
  rematch_created: () => "A rematch is ready.",
};
const MINOR = ["card_played", "passed"];

export class Log {
  #lines = h("div.lines", { role: "log", "aria-label": "Table talk", tabindex: 0 });
  /** What happened last, for a screen with no room for the log. */
  latest = () => [];
  element = h("aside.log", {}, h("h2", {}, "Table talk"), this.#lines);

  /** An event of an unknown type is passed over. A screen reader is spared what happened before we came. */
  add({ game, drawing }, events, isLive) {
    const [lines, who, list] = [{ ...LINES, ...drawing.lines }, namer(game), this.#lines];
    const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    if (events.length) list.setAttribute("aria-live", isLive ? "polite" : "off");
    const told = events.filter((event) => lines[event.type]?.(event, who));
    const tell = (event) => lines[event.type](event, who);
    list.append(...told.map((event) => h("p", { class: MINOR.includes(event.type) && "quiet" }, tell(event))));
    const last = told.filter(({ version }) => version === told.at(-1).version).slice(-2);
    if (last.length) this.latest = () => last.map((event) => [tell(event), " "]);
    while (list.childElementCount > MOST_LINES) list.firstElementChild.remove();
    if (isAtEnd) requestAnimationFrame(() => list.scrollTo(0, list.scrollHeight));
  }
}

/** A refusal's `detail`, with cards for its card codes and names for its seat numbers. */
export function reworded({ code, detail }, game) {
  if (code === "stale_version") return "The game moved on before that arrived.";
  return detail.split(/\b([2-9TJQKA][CDHS]|X[12]|[Ss]eat \d+)\b/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.length === 2) return cardWord(part);
    const seat = game.seats[part.split(" ")[1]];
    return seat ? h("bdi", {}, nameOf(seat)) : part;
  });
}
