// The player's name and ratings, and carrying the player to another device.

import { get, post, remove } from "../api.js";
import { button, h, plural } from "../dom.js";
import { field, form, nameInput, shareable } from "../forms.js";
import { titleOf } from "../names.js";
import { closeDialog, complain, notify, openDialog } from "../notices.js";
import { me, playerNamed, signIn, signOut } from "../player.js";
import { entry } from "./entries.js";
import { ratingOf } from "./leaderboard.js";

function showRenaming() {
  const name = nameInput();
  const send = () => playerNamed(name.value.trim()).then(() => location.reload());
  openDialog("Your name", form("Save", send, field("Your name", name)));
}

async function showDeviceLink() {
  const { token } = await post("/players/me/tokens", me().token);
  const revoke = async () => {
    await remove("/players/me/tokens", me().token);
    closeDialog();
    notify("Your other devices are signed out, and your links no longer work.");
  };
  openDialog(
    "Play on another device",
    h("p", {}, "Open this link there. Whoever has it can play as you, so keep it to yourself."),
    shareable("Device link", `#player=${token}`),
    button("Sign out my other devices", () => revoke().catch(complain)),
  );
}

function showErasing() {
  const send = async () => {
    const { token } = me();
    await remove("/players/me", token);
    signOut(token);
    location.reload();
  };
  const warning = "Your name, messages and ratings are erased for good, and you resign every game that you are in.";
  openDialog("Erase this player?", form("Erase me", send, h("p", {}, warning)));
}

export function profilePanel(player, rulesets) {
  const record = (standing) => {
    const tally = `${plural(standing.wins, "win")} in ${plural(standing.games, "game")}`;
    const rating = standing.rating === null ? "Unrated" : `Rated ${ratingOf(standing)}`;
    return h("li.entry", {}, entry(titleOf(standing.ruleset, rulesets), tally, rating));
  };
  const small = (label, show) => button(label, show, { class: "small" });
  const ways = [
    small("Rename", showRenaming),
    small("Use another device", () => showDeviceLink().catch(complain)),
    small("Erase", showErasing),
  ];
  const played = player.rulesets.filter(({ games }) => games);
  const content = [h("h2", {}, h("bdi", {}, player.name)), h("ul", {}, played.map(record)), h("div.row", {}, ways)];
  return h("section.panel", { "aria-label": "You" }, content);
}

/** The page behind a device link. It asks first, or anybody's link could replace the player who is here. */
export async function arrivalPage(token) {
  history.replaceState(null, "", "#arriving");
  const player = await get("/players/me", token).catch((error) => {
    if (error.status === 401) error.message = "This link no longer works. Make a new one on your other device.";
    throw error;
  });
  const accept = () => {
    signIn(player, token);
    location.replace("#");
  };
  const replaced = me()?.id !== player.id && me();
  return h(
    "main.sheet",
    {},
    h("h1", {}, "Welcome back"),
    replaced &&
      h("p", {}, "This browser is now ", h("bdi", {}, replaced.name), ", whose games it would no longer open."),
    h(
      "button.button.primary",
      { onclick: accept, autofocus: !replaced },
      h("span", {}, "Play as ", h("bdi", {}, player.name)),
    ),
    h("a.button", { href: "#" }, "Not now"),
  );
}
