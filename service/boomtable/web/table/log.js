// The game in the server's words, and what the players say.

import { withCards } from "../cards.js";
import { h } from "../dom.js";
import { nameOf } from "../names.js";

const MOST_LINES = 200;
const UNTOLD = ["cards_dealt", "entropy_added"];
const MINOR = ["card_played", "passed"];
const ENDINGS = ["game_finished", "game_aborted"];

const isTold = ({ type }) => !UNTOLD.includes(type);

export const story = (events) =>
  events
    .filter(isTold)
    .map(({ text }) => text)
    .join(" ");

export class Log {
  #lines = h("div.lines", { role: "log", "aria-label": "Table talk", tabindex: 0 });
  element = h("aside.log", {}, h("h2", {}, "Table talk"), this.#lines);
  /** What happened last, for a screen with no room for the log. */
  latest = "";
  ending = null;

  addEvents(events, isLive) {
    const told = events.filter(isTold);
    this.latest = story(told.filter(({ version }) => version === told.at(-1).version).slice(-2)) || this.latest;
    this.ending ??= told.find(({ type }) => ENDINGS.includes(type))?.text;
    const line = ({ type, text }) => h("p", { class: MINOR.includes(type) && "quiet" }, withCards(text));
    this.#add(told.slice(-MOST_LINES).map(line), isLive);
  }

  addMessages(messages, isLive) {
    const line = ({ seat, name, text }) =>
      h("p.said", {}, h("bdi", {}, nameOf({ seat, name })), ": ", h("bdi.words", {}, text));
    this.#add(messages.map(line), isLive);
  }

  /** A screen reader is spared what happened before we came. */
  #add(lines, isLive) {
    if (!lines.length) return;
    const list = this.#lines;
    const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    list.setAttribute("aria-live", isLive ? "polite" : "off");
    list.append(...lines);
    while (list.childElementCount > MOST_LINES) list.firstElementChild.remove();
    if (isAtEnd) requestAnimationFrame(() => list.scrollTo(0, list.scrollHeight));
  }
}
