// Server-sent events, read with `fetch`: unlike an EventSource it can send a token, and so needs no ticket.

import { API, authorization } from "./api.js";

function parse(block) {
  const field = (name) => block.match(new RegExp(`^${name}: ?([^\n]*)`, "m"))?.[1];
  return { name: field("event") ?? "message", data: field("data") };
}

/** Yields each `{name, data}`, and simply ends when the stream does, for whatever reason. */
export async function* serverEvents(path, token, signal) {
  const response = await fetch(API + path, { headers: authorization(token), signal }).catch(() => null);
  if (response?.status !== 200) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const blocks = (unfinished + value).split("\n\n");
    unfinished = blocks.pop();
    for (const { name, data } of blocks.map(parse)) if (data) yield { name, data: JSON.parse(data) };
  }
}
