// Prints a game's events as they happen. Given no game, it sets three bots playing.

import { parseArgs } from "node:util";
import type { Event, Game, paths } from "boomtable";
import createClient from "openapi-fetch";
import { follow, Refused } from "./follow.js";

const { values, positionals } = parseArgs({
  options: {
    url: { type: "string", default: "http://127.0.0.1:8000" },
    "bot-delay-ms": { type: "string", default: "900" },
  },
  allowPositionals: true,
});
const token = process.env["TOKEN"];
const api = createClient<paths>({ baseUrl: values.url, headers: token ? { Authorization: `Bearer ${token}` } : {} });

async function startBots(): Promise<string> {
  const seats = ["North", "East", "South"].map((name) => ({ kind: "bot" as const, name }));
  const { data, error } = await api.POST("/v1/games", {
    body: { ruleset: "go_boom", seats, bot_delay_ms: Number(values["bot-delay-ms"]) },
  });
  if (error) throw new Refused(error);
  return data.game.id;
}

function narrate(game: Game, event: Event): string {
  const who = event.seat === undefined ? "Table" : (game.seats[event.seat]?.name ?? `Seat ${event.seat}`);
  const cards = event.card ?? event.cards?.join(" ") ?? event.count ?? "";
  return `${event.version} ${event.type} (${who}) ${cards}`.trimEnd();
}

try {
  for await (const { game, events } of follow(api, positionals[0] ?? (await startBots()))) {
    for (const event of events) console.log(narrate(game, event));
  }
} catch (error) {
  console.error(error instanceof Refused ? error.message : `The server cannot be reached: ${error}`);
  process.exitCode = 1;
}
