// Creating a game. The form for its options is drawn from GET /v1/rulesets.

import { post } from "./api.js";
import { h, titled } from "./dom.js";
import { field, form, nameField, select } from "./forms.js";
import { botFor } from "./names.js";
import { openDialog } from "./notices.js";
import { addressOf, keep, lastName } from "./places.js";

const LEVELS = [
  ["random", "Clueless"],
  ["casual", "Casual"],
  ["expert", "Expert"],
];
const BOT_DELAYS = [
  [1800, "Leisurely"],
  [1000, "Steady"],
  [400, "Brisk"],
  [0, "Instant"],
];
const CLOCKS = [
  ["", "None"],
  [15_000, "15 seconds"],
  [30_000, "30 seconds"],
  [120_000, "2 minutes"],
];
const USUAL_BOT_DELAY_MS = 1000;

/** Takes seat 0. There is no `auto_deal`, since the players must see the commitment before they send entropy. */
export async function hostGame({ ruleset }, others, settings) {
  const seats = [{ name: lastName() }, ...others];
  const body = { ruleset, seats, dealer: seats.length - 1, bot_delay_ms: USUAL_BOT_DELAY_MS, ...settings };
  const {
    game,
    host_token: hostToken,
    seat_tokens: [{ seat, token }],
  } = await post("/games", null, body);
  location.hash = addressOf(keep({ gameId: game.id, seat, token, hostToken }));
}

const checkbox = (checked) => h("input", { type: "checkbox", checked });
const number = (min, max, value, more) => h("input", { type: "number", min, max, value, ...more });

function controlFor(option) {
  if (option.type === "boolean") return checkbox(option.default);
  if (option.type === "choice")
    return select(
      option.choices.map((choice) => [choice, titled(choice)]),
      option.default,
    );
  return number(option.minimum, option.maximum, option.default, { placeholder: "Automatic" });
}

/** An empty control gives undefined, which JSON leaves out, so the server's default holds. */
function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  if (control.value === "") return undefined;
  return Number.isNaN(Number(control.value)) ? control.value : Number(control.value);
}

export function openSetup(ruleset) {
  const [friends, bots] = [1, 1].map((count) => number(0, ruleset.max_seats - 1, count, { required: true }));
  const [level, delay, clock] = [select(LEVELS, "casual"), select(BOT_DELAYS, USUAL_BOT_DELAY_MS), select(CLOCKS, "")];
  const hints = checkbox(true);
  const options = ruleset.options.map((option) => [option, controlFor(option)]);

  const send = () => {
    const open = Array.from({ length: valueOf(friends) }, () => ({ kind: "open" }));
    const filled = Array.from({ length: valueOf(bots) }, (_, index) => botFor(1 + open.length + index, level.value));
    return hostGame(ruleset, [...open, ...filled], {
      options: Object.fromEntries(options.map(([{ name }, control]) => [name, valueOf(control)])),
      bot_delay_ms: valueOf(delay),
      turn_timeout_ms: valueOf(clock),
      hints: valueOf(hints),
    });
  };
  const houseRules = options.map(([{ name, description }, control]) => field(titled(name), control, description));
  openDialog(
    `A table for ${ruleset.title}`,
    form(
      "Open the table",
      send,
      nameField(),
      field("Friends to invite", friends),
      field("Bots", bots),
      field("Bot skill", level),
      field("Bot speed", delay),
      field("Turn clock", clock),
      field("Allow hints", hints),
      h("details", {}, h("summary", {}, "House rules"), h("div.fields", {}, houseRules)),
    ),
  );
}
