// The page behind an invite link.

import { post } from "./api.js";
import { h } from "./dom.js";
import { withEntropy, witness } from "./fairness.js";
import { form, nameField } from "./forms.js";
import { listed, nameOf } from "./names.js";
import { addressOf, keep, lastName, placesAt } from "./places.js";

async function takeSeat(summary, inviteCode) {
  const place = { gameId: summary.id, inviteCode };
  witness(place, summary);
  const body = { invite_code: inviteCode, name: lastName() };
  const send = (entropy) => post(`/games/${summary.id}/seats`, null, { ...body, ...entropy });
  const { seat, token } = await withEntropy(place, send);
  location.replace(addressOf(keep({ ...place, seat, token })));
}

export async function joinPage(inviteCode, rulesets, signal) {
  const summary = await post("/invites/lookup", null, { invite_code: inviteCode });
  const held = placesAt(summary.id).filter((place) => summary.seats[place.seat]?.kind === "player");
  if (held.length === 1 && !summary.open_seats && !signal.aborted) location.replace(addressOf(held[0]));

  const ruleset = rulesets.find((each) => each.ruleset === summary.ruleset);
  const seated = summary.seats.filter((seat) => seat.kind !== "open").map((seat) => h("bdi", {}, nameOf(seat)));
  const backTo = (place) =>
    h("a.button.primary", { href: addressOf(place) }, `Back to your seat as ${nameOf(summary.seats[place.seat])}`);
  return h(
    "main.sheet",
    {},
    h("h1", {}, ruleset.title),
    seated.length > 0 && h("p", {}, "At the table: ", listed(seated), "."),
    h("p.quiet", {}, ruleset.how_to_play),
    held.map(backTo),
    summary.open_seats > 0
      ? form(held.length ? "Take another seat" : "Take a seat", () => takeSeat(summary, inviteCode), nameField())
      : h("p", {}, summary.end_reason ? "This game is over." : "Every seat is taken."),
    h("a.button", { href: addressOf({ gameId: summary.id }) }, "Just watch"),
  );
}
