// Before the first deal: the invitation, and the host's arranging of seats.

import { button, h } from "../dom.js";
import { nameOf } from "../names.js";
import { clearSeat, dropSeat, fillSeat } from "./hosting.js";

const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** A link to pass on. A plain-http page has no clipboard, so there the link is selected for copying by hand. */
export function shareable(label, hash) {
  const link = new URL(hash, location.href).href;
  const copy = async ({ currentTarget }) => {
    const [input, note] = ["input", "small"].map((tag) => currentTarget.parentElement.querySelector(tag));
    input.select();
    try {
      await navigator.clipboard.writeText(link);
      note.textContent = "Copied.";
    } catch {
      note.textContent = "Selected, ready for you to copy.";
    }
  };
  return h(
    "div.share",
    { key: link },
    h("input", { readonly: true, value: link, "aria-label": label }),
    button("Copy", copy, { "aria-label": `Copy the ${label.toLowerCase()}` }),
    h("small.quiet", { role: "status" }, IS_LOCAL && "This address works only on this computer."),
  );
}

export function invitation({ game, place, ruleset }) {
  if (game.status !== "waiting" || !place.inviteCode) return h("p.inlay", {}, ruleset.title);
  return [h("p.aside", {}, "Invite code"), h("p.invite-code", {}, place.inviteCode.toUpperCase())];
}

function arrangement(table, seat) {
  const { game, ruleset } = table;
  const number = seat.seat;
  const mayDrop = number === game.seats.length - 1 && number >= ruleset.min_seats;
  const act = (text, action, label) => button(text, table.tap(action, number), { class: "small", "aria-label": label });
  const buttons =
    seat.kind === "open"
      ? [
          act("Add a bot", fillSeat, `Add a bot in seat ${number + 1}`),
          mayDrop && act("Drop", dropSeat, `Drop seat ${number + 1}`),
        ]
      : act("Remove", clearSeat, `Remove ${nameOf(seat)}`);
  return h("li", { key: number }, h("bdi", {}, nameOf(seat)), buttons);
}

export function lobby(table) {
  const { game, place } = table;
  const others = game.seats.filter(({ seat }) => seat !== game.you?.seat);
  const invite = game.status === "waiting" && place.inviteCode && `#${new URLSearchParams({ join: place.inviteCode })}`;
  return h(
    "div.lobby",
    {},
    invite && shareable("Invite link", invite),
    invite && !game.you && h("a.button", { href: invite }, "Take a seat"),
    place.hostToken &&
      h(
        "ul.arrangement",
        { "aria-label": "Seats" },
        others.map((seat) => arrangement(table, seat)),
      ),
  );
}
