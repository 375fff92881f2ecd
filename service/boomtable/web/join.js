// Joining a table: the form for an invite code, and the page behind an invite link.

import { post } from "./api.js";
import { duration, h } from "./dom.js";
import { withEntropy, witness } from "./fairness.js";
import { field, form, nameInput } from "./forms.js";
import { listed, nameOf } from "./names.js";
import { addressOf, keep, keepName, placesAt } from "./places.js";

/** People paste the whole link, or the message that it came in. */
const codeIn = (text) => (text.match(/(?:#|%23)join(?:=|%3D)([\w-]+)/i)?.[1] ?? text).trim();

export function codeForm(value = "") {
  const code = h("input", { value, required: true, autocomplete: "off", autocapitalize: "characters" });
  Object.assign(code, { spellcheck: false, autofocus: Boolean(value) });
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = new URLSearchParams({ join: codeIn(code.value) });
  };
  const label = h("label.row", {}, "Have an invite code?", code);
  return h("form.row.code", { onsubmit }, label, h("button.button", {}, "Join"));
}

function wrongCodePage(inviteCode) {
  return h(
    "main.sheet",
    {},
    h("h1", {}, "No table here"),
    h("p", { role: "alert" }, "No game has this invite code. Check it, or ask the host for a new one."),
    codeForm(inviteCode),
    h("a.button", { href: "#" }, "Back to the games"),
  );
}

async function takeSeat(summary, inviteCode, name) {
  const hostToken = placesAt(summary.id).find(({ seat }) => seat === "host")?.hostToken;
  const place = { gameId: summary.id, inviteCode, hostToken };
  witness(place, summary);
  const send = (entropy) => post(`/games/${summary.id}/seats`, null, { invite_code: inviteCode, name, ...entropy });
  const { seat, token } = await withEntropy(place, send);
  keepName(name);
  location.replace(addressOf(keep({ ...place, seat, token })));
}

const clockNote = ({ turn_timeout_ms: ms }) =>
  ms && h("p", {}, `This table has a turn clock: after ${duration(ms)}, a move is made for you.`);

export async function joinPage(inviteCode, rulesets, signal) {
  const summary = await post("/invites/lookup", null, { invite_code: inviteCode }).catch((error) => {
    if (!["invite_not_found", "invalid_request"].includes(error.code)) throw error;
  });
  if (!summary) return wrongCodePage(inviteCode);
  const held = placesAt(summary.id).filter((place) => summary.seats[place.seat]?.kind === "player");
  if (held.length === 1 && !summary.open_seats && !signal.aborted) location.replace(addressOf(held[0]));

  const ruleset = rulesets.find((each) => each.ruleset === summary.ruleset);
  const seated = summary.seats.filter((seat) => seat.kind !== "open").map((seat) => h("bdi", {}, nameOf(seat)));
  const backTo = (place) =>
    h("a.button.primary", { href: addressOf(place) }, `Back to your seat as ${nameOf(summary.seats[place.seat])}`);
  const name = nameInput();
  const send = () => takeSeat(summary, inviteCode, name.value.trim());
  return h(
    "main.sheet",
    {},
    h("h1", {}, ruleset.title),
    seated.length > 0 && h("p", {}, "At the table: ", listed(seated), "."),
    h("p.quiet", {}, ruleset.how_to_play),
    clockNote(summary),
    held.map(backTo),
    summary.open_seats > 0
      ? form(held.length ? "Take another seat" : "Take a seat", send, field("Your name", name))
      : h("p", {}, summary.end_reason ? "This game is over." : "Every seat is taken."),
    h("a.button", { href: addressOf({ gameId: summary.id }) }, "Just watch"),
  );
}
