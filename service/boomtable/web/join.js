// Joining a table: the form for an invite code, and the page behind an invite link.

import { post } from "./api.js";
import { duration, h } from "./dom.js";
import { withEntropy, witness } from "./fairness.js";
import { field, form, nameInput } from "./forms.js";
import { listed, nameOf } from "./names.js";
import { addressOf, guestPlaces, keep, playerPlace } from "./places.js";
import { me, playerNamed } from "./player.js";

const NO_SEAT_FOR_THE_PLAYER = ["already_seated", "wrong_realm", "key_required"];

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

async function join(place, summary, name) {
  witness(place, summary);
  const body = { invite_code: place.inviteCode, name };
  return withEntropy(place, (entropy) => post(`/games/${summary.id}/seats`, place.token, { ...body, ...entropy }));
}

/** The player sits down if it can. It can have only one seat, and none at an API key's table: those go to a guest. */
async function takeSeat(summary, inviteCode, name) {
  const gameId = summary.id;
  const hostToken = guestPlaces(gameId).find(({ seat }) => seat === "host")?.hostToken;
  if (!placesHeldAt(summary).length) {
    try {
      const { id: playerId, token } = await playerNamed(name);
      const place = { gameId, playerId, token, inviteCode, hostToken };
      await join(place, summary, name);
      return location.replace(addressOf(keep(place)));
    } catch (error) {
      if (!NO_SEAT_FOR_THE_PLAYER.includes(error.code)) throw error;
    }
  }
  const place = { gameId, inviteCode };
  const { seat, token } = await join(place, summary, name);
  location.replace(addressOf(keep({ ...place, seat, token })));
}

function placesHeldAt({ id, seats }) {
  const own = seats.find(({ player_id: playerId }) => playerId && playerId === me()?.id);
  const asGuest = guestPlaces(id).filter(({ seat }) => seats[seat]?.kind === "player");
  return own && own.kind !== "open" ? [{ ...playerPlace(id, me()), seat: own.seat }, ...asGuest] : asGuest;
}

const clockNote = ({ turn_timeout_ms: ms }) =>
  ms && h("p", {}, `This table has a turn clock: after ${duration(ms)}, a move is made for you.`);

export async function joinPage(inviteCode, rulesets, signal) {
  const summary = await post("/invites/lookup", null, { invite_code: inviteCode }).catch((error) => {
    if (!["invite_not_found", "invalid_request"].includes(error.code)) throw error;
  });
  if (!summary) return wrongCodePage(inviteCode);
  const held = placesHeldAt(summary);
  if (held.length === 1 && summary.open_seats === 0 && !signal.aborted) location.replace(addressOf(held[0]));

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
