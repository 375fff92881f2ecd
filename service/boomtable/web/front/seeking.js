// Finding a game among strangers.

import { attempt, authorization, get, post, Problem, remove, sleep } from "../api.js";
import { RECONNECTING, report } from "../connection.js";
import { duration, h } from "../dom.js";
import { field, form, nameInput, select } from "../forms.js";
import { titleOf } from "../names.js";
import { notify, openDialog } from "../notices.js";
import { me, playerNamed } from "../player.js";

const MOST_SEATS_OFFERED = 3;
const WAIT_S = 10;
const PATIENCES = [
  [20_000, "After 20 seconds"],
  [60_000, "After a minute"],
  ["", "Never"],
];

export function openSeek(ruleset) {
  // Few sizes are offered, so that those who are looking meet each other.
  const sizes = Array.from({ length: MOST_SEATS_OFFERED }, (_, index) => ruleset.min_seats + index);
  const seats = select(sizes.filter((size) => size <= ruleset.max_seats).map((size) => [size, size]));
  const [name, patience] = [nameInput(), select(PATIENCES)];
  const send = async () => {
    const { token } = await playerNamed(name.value.trim());
    const wish = {
      ruleset: ruleset.ruleset,
      seats: Number(seats.value),
      bots_after_ms: Number(patience.value) || undefined,
    };
    location.hash = `seek=${(await post("/players/me/seeks", token, wish)).id}`;
  };
  const fields = [
    field("Your name", name),
    field("Players", seats),
    field("Let bots fill in", patience, "A game with no bots counts towards your rating."),
  ];
  openDialog(`Find a game of ${ruleset.title}`, form("Start looking", send, fields));
}

/** A seek lives only while somebody asks after it. Resolves to the seek once it has ended, or to nothing. */
async function waitForEnd(path, token, signal) {
  while (!signal.aborted) {
    try {
      const seek = await attempt(
        `${path}?wait=${WAIT_S}`,
        { headers: authorization(token), signal },
        (WAIT_S + 4) * 1000,
      );
      report(signal);
      if (seek.status !== "waiting") return seek;
    } catch (problem) {
      if (!problem.isPassing) return;
      report(signal, RECONNECTING);
      await sleep(1000);
    }
  }
}

async function seat(path, token, signal) {
  // Whoever leaves this page is not to be dealt in. Should that request be lost, the seek expires by itself.
  const cancel = () => remove(path, token).catch(() => {});
  signal.addEventListener("abort", cancel);
  const seek = await waitForEnd(path, token, signal);
  report(signal);
  if (signal.aborted) return;
  signal.removeEventListener("abort", cancel);
  if (!seek?.game_id) notify("The search has ended without a game.");
  location.replace(seek?.game_id ? `#game=${seek.game_id}` : "#");
}

export async function seekPage(id, rulesets, signal) {
  if (!me()) throw new Problem({ detail: "This search belongs to another browser." });
  const [path, { token }] = [`/players/me/seeks/${id}`, me()];
  const seek = await get(path, token);
  seat(path, token, signal);
  return h(
    "main.sheet",
    {},
    h("h1", {}, titleOf(seek.ruleset, rulesets)),
    h("p.seeking", { role: "status" }, `Looking for a table of ${seek.seats}…`),
    seek.bots_after_ms && h("p.quiet", {}, `Bots fill in after ${duration(seek.bots_after_ms)}.`),
    h("p.quiet", {}, `The game has a turn clock of ${duration(seek.turn_timeout_ms)}.`),
    h("a.button", { href: "#" }, "Stop looking"),
  );
}
