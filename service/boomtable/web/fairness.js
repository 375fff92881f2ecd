// A fair deal, from the player's side: note the commitment, only then send entropy, and check it all at the end.

import { get, randomText } from "./api.js";
import { plural } from "./dom.js";
import { checkDeals } from "./fair-deal.js";
import { keep } from "./places.js";

/** Notes the first commitment and hands that this place is shown. Nothing that comes later replaces them. */
export function witness(place, game, events = []) {
  place.seen ??= { commitment: game.shuffle.commitment, entropy: [], hands: {} };
  for (const event of events) {
    if (event.type === "deal_started") place.seen.deal = event.deal;
    if (event.type === "cards_dealt" && event.cards) place.seen.hands[place.seen.deal] ??= event.cards;
  }
}

/** Calls `send` with fresh entropy, if the game takes any, and notes it once the server has accepted it. */
export async function withEntropy(place, send) {
  if (!place.seen.commitment) return send({});
  const entropy = randomText();
  const answer = await send({ entropy });
  place.seen.entropy.push(entropy);
  keep(place);
  return answer;
}

/** Resolves to `{kind, text}`, where the kind is "fair", "unfair" or "unchecked". */
export async function verdictOn(place) {
  const { commitment, entropy, hands } = place.seen;
  const unchecked = (text) => ({ kind: "unchecked", text });
  const unfair = (problem) => ({ kind: "unfair", text: `This deal does not check out. ${problem}` });
  if (!commitment) return unchecked("The host chose the cards for this game, so there is no shuffle to check.");
  if (!crypto.subtle) return unchecked("A browser can redo the shuffle only on an https or localhost page.");

  const record = await get(`/games/${place.gameId}/record`, place.token);
  const { ok, problem, deals } = await checkDeals(record, commitment);
  if (!ok) return unfair(problem);
  if (!Object.entries(hands).every(([deal, hand]) => deals[deal - 1]?.hands[place.seat].join() === hand.join())) {
    return unfair("You were shown other cards than the shuffle gives.");
  }
  const mixed = entropy.map((sent) => record.entropy.find((entry) => entry.entropy === sent));
  if (mixed.includes(undefined)) return unfair("The randomness that you sent was left out.");

  const redone = `This browser redid ${plural(deals.length, "shuffle")}, and every card matches the server's commitment`;
  const stirredAll = mixed.some((entry) => entry.version <= record.deals[0].version);
  const proof = stirredAll ? " and the randomness that you added." : ". You added no randomness before the first deal.";
  return { kind: "fair", text: `Fair deal. ${redone}${proof}` };
}
