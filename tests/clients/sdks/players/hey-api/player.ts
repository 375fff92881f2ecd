// A typed user of hey-api's SDK. `player.js URL TASK` prints what it found, as JSON.

import assert from "node:assert/strict";
import { client } from "../../sdks/hey-api/client.gen.js";
import * as sdk from "../../sdks/hey-api/index.js";

const [baseUrl = "", task = ""] = process.argv.slice(2);
client.setConfig({ baseUrl });
const seats: sdk.NewSeat[] = [{ name: "North" }, { kind: "bot", level: "casual" }, { kind: "bot", level: "casual" }];
const tables: sdk.NewGame[] = [
  { ruleset: "go_boom", seats },
  { ruleset: "card_explosion", seats, options: { countdown: "untimed" } },
  { ruleset: "boink", seats },
];
const throwOnError = true;

async function sitDown(table: sdk.NewGame) {
  const body: sdk.NewGame = { ...table, seed: "sdk", bot_delay_ms: 0, visibility: "public" };
  const { data } = await sdk.createGame({ body, throwOnError });
  return { path: { game_id: data.game.id }, auth: data.seat_tokens[0].token };
}

function narrowed(game: sdk.Game) {
  switch (game.ruleset) {
    case "go_boom":
      return { stock_count: game.table.stock_count satisfies number };
    case "card_explosion":
      return { stack_count: game.table.stack_count satisfies number };
    case "boink":
      return { pot: game.table.pot satisfies number };
  }
}

type North = Awaited<ReturnType<typeof sitDown>>;

async function* polled(north: North): AsyncGenerator<sdk.Update> {
  for (let after = 0, wait = 0; ; wait = 20) {
    const { data } = await sdk.getUpdates({ ...north, query: { after, wait }, throwOnError });
    after = data.cursor;
    yield data;
  }
}

async function* streamed(north: North): AsyncGenerator<sdk.Update> {
  const leaving = new AbortController();
  const { stream } = await sdk.streamUpdates({ ...north, signal: leaving.signal, sseMaxRetryAttempts: 1 });
  try {
    for await (const message of stream) if (message) yield message;
  } finally {
    leaving.abort();
  }
}

async function play(table: sdk.NewGame, follow: typeof polled) {
  const north = await sitDown(table);
  const event_types: string[] = [];
  let [moves, actedOn] = [0, -1];
  for await (const { game, events, cursor } of follow(north)) {
    event_types.push(...events.map((event) => event.type));
    if (game.end_reason && cursor === game.version) {
      const { data } = await sdk.getRecord({ ...north, throwOnError });
      return { id: game.id, moves, event_types, table: narrowed(game), winners: data.result.winners };
    }
    if (game.version <= actedOn) continue;
    actedOn = game.version;
    if (game.status === "ready") {
      await sdk.deal({ ...north, throwOnError });
    } else if (game.you && game.to_act.includes(0)) {
      await sdk.makeMove({ ...north, body: { move: game.you.legal_moves[0] }, throwOnError });
      moves += 1;
    }
  }
  throw new Error("The updates ended before the game did.");
}

async function beRefused() {
  const north = await sitDown({ ruleset: "go_boom", seats: [{}, {}], dealer: 1, auto_deal: true });
  const { error } = await sdk.makeMove({ ...north, body: { move: { type: "play", card: "X1" } } });
  assert(error);
  return { status: error.status, code: error.code, legal_moves: error.legal_moves?.length };
}

async function listAll() {
  await sitDown(tables[2]);
  const { rulesets } = (await sdk.listRulesets({ throwOnError })).data;
  const { games } = (await sdk.listGames({ query: { limit: 1 }, throwOnError })).data;
  return { rulesets: rulesets.map((each) => each.ruleset), games: games.map((each) => each.ruleset) };
}

const tasks: Record<string, () => Promise<object>> = {
  refusal: beRefused,
  listings: listAll,
  stream: () => play(tables[0], streamed),
  ...Object.fromEntries(tables.map((table) => [table.ruleset, () => play(table, polled)])),
};
console.log(JSON.stringify(await tasks[task]()));
