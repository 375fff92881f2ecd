// A typed user of the TypeScript SDK. `typescript-player.js URL TASK` prints what it found, as JSON.

import assert from "node:assert/strict";
import type { Game, NewGame, NewSeat, Problem, paths } from "boomtable";
import createClient from "openapi-fetch";

const [baseUrl = "", task = ""] = process.argv.slice(2);
const anyone = createClient<paths>({ baseUrl });
const seats: NewSeat[] = [{ name: "North" }, { kind: "bot", level: "casual" }, { kind: "bot", level: "casual" }];
const tables: NewGame[] = [
  { ruleset: "go_boom", seats },
  { ruleset: "card_explosion", seats, options: { countdown: "untimed" } },
  { ruleset: "boink", seats },
];

async function ok<T>(request: Promise<{ data?: T; error?: Problem }>): Promise<T> {
  const { data, error } = await request;
  assert(data, JSON.stringify(error));
  return data;
}

async function sitDown(table: NewGame) {
  const body: NewGame = { ...table, seed: "sdk", bot_delay_ms: 0, visibility: "public" };
  const { game, seat_tokens } = await ok(anyone.POST("/v1/games", { body }));
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${seat_tokens[0]?.token}` } });
  return { api, path: { game_id: game.id } };
}

function narrowed(game: Game) {
  switch (game.ruleset) {
    case "go_boom":
      return { stock_count: game.table.stock_count satisfies number };
    case "card_explosion":
      return { stack_count: game.table.stack_count satisfies number };
    case "boink":
      return { pot: game.table.pot satisfies number };
  }
}

async function play(table: NewGame) {
  const { api, path } = await sitDown(table);
  const event_types: string[] = [];
  let game: Game = await ok(api.GET("/v1/games/{game_id}", { params: { path } }));
  let [cursor, moves] = [0, 0];
  while (!game.end_reason || cursor < game.version) {
    const move = game.you?.legal_moves[0];
    if (game.status === "ready") {
      await ok(api.POST("/v1/games/{game_id}/deals", { params: { path } }));
    } else if (move && game.to_act.includes(0)) {
      await ok(api.POST("/v1/games/{game_id}/moves", { params: { path }, body: { move } }));
      moves += 1;
    }
    const query = { after: cursor, wait: 20 };
    const update = await ok(api.GET("/v1/games/{game_id}/updates", { params: { path, query } }));
    ({ game, cursor } = update);
    event_types.push(...update.events.map((event) => event.type));
  }
  const { result } = await ok(api.GET("/v1/games/{game_id}/record", { params: { path } }));
  return { id: game.id, moves, event_types, table: narrowed(game), winners: result.winners };
}

async function beRefused() {
  const { api, path } = await sitDown({ ruleset: "go_boom", seats: [{}, {}], dealer: 1, auto_deal: true });
  const { error } = await api.POST("/v1/games/{game_id}/moves", {
    params: { path },
    body: { move: { type: "play", card: "X1" } },
  });
  assert(error);
  return { status: error.status, code: error.code, legal_moves: error.legal_moves?.length };
}

async function listAll() {
  await sitDown({ ruleset: "boink", seats });
  const { rulesets } = await ok(anyone.GET("/v1/rulesets"));
  const { games } = await ok(anyone.GET("/v1/games", { params: { query: { limit: 1 } } }));
  return { rulesets: rulesets.map((each) => each.ruleset), games: games.map((each) => each.ruleset) };
}

const table = tables.find((each) => each.ruleset === task);
console.log(JSON.stringify(await (table ? play(table) : task === "refusal" ? beRefused() : listAll())));
