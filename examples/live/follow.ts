// A game's updates as one unbroken sequence, however often the stream drops.

import { setTimeout as sleep } from "node:timers/promises";
import type { Problem, Update, paths } from "boomtable";
import { createParser } from "eventsource-parser";
import type { Client } from "openapi-fetch";

const RETRY_MS = 1000;
// The server sends a comment every 15 seconds, so a stream that is silent for this long is dead.
const SILENCE_MS = 45_000;

/** An answer that asking again would not change. */
export class Refused extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

/** Every update from the game's start to its end. */
export async function* follow(api: Client<paths>, gameId: string): AsyncGenerator<Update> {
  let cursor = 0;
  while (true) {
    try {
      for await (const update of listen(api, gameId, cursor)) {
        cursor = update.cursor;
        yield update;
        if (update.game.end_reason && cursor === update.game.version) return;
      }
    } catch (error) {
      if (error instanceof Refused) throw error;
    }
    console.error(`No stream. Resuming after version ${cursor}.`);
    await sleep(RETRY_MS);
  }
}

/** The updates that one connection brings. */
async function* listen(api: Client<paths>, gameId: string, after: number): AsyncGenerator<Update> {
  const connection = new AbortController();
  const watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
  try {
    const { data, error, response } = await api.GET("/v1/games/{game_id}/stream", {
      params: { path: { game_id: gameId }, query: { after } },
      parseAs: "stream",
      signal: connection.signal,
    });
    if (error && response.status < 500 && response.status !== 429) throw new Refused(error);
    const heard: Update[] = [];
    const parser = createParser({ onEvent: (message) => heard.push(JSON.parse(message.data) as Update) });
    for await (const text of data?.pipeThrough(new TextDecoderStream()) ?? []) {
      watchdog.refresh();
      parser.feed(text);
      yield* heard.splice(0);
    }
  } finally {
    clearTimeout(watchdog);
    connection.abort();
  }
}
