"""A chat bot that deals any game with one API key. It keeps no token, no table of games and no open connection.

The chat is standard input and output. Type `CHANNEL USER COMMAND`:

    lounge north new south      start a game with south; with no names, against a bot
    lounge north new GAME       the same, with one of the server's games other than its first
    lounge south hand           the table, your cards and your moves, whispered
    lounge south move 1         make the first of those moves

It needs `pip install httpx standardwebhooks`, BOOMTABLE_URL and BOOMTABLE_API_KEY. It hears webhooks on 127.0.0.1, so
its server needs BOOMTABLE_WEBHOOK_ALLOW_PRIVATE=on.
"""

import os
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import httpx
from standardwebhooks import Webhook, WebhookVerificationError

Json = dict[str, Any]

api = httpx.Client(
    base_url=f"{os.environ.get('BOOMTABLE_URL', 'http://127.0.0.1:8000').rstrip('/')}/v1",
    headers={"Authorization": f"Bearer {os.environ.get('BOOMTABLE_API_KEY', '').strip() or sys.exit(__doc__)}"},
)


class Refused(Exception):
    """A sentence for whoever asked."""


def call(method: str, path: str, body: Json | None = None, **query: str | int) -> Json:
    response = api.request(method, path, json=body, params=query)
    answer: Json = response.json() if response.content else {}
    if response.is_error:
        raise Refused(answer["detail"])
    return answer


def say(to: str, text: str) -> None:
    print(f"{to}: {text}\n", end="", flush=True)


def obey(channel: str, user: str, words: list[str]) -> None:
    match words:
        case ["new", *asked]:
            call("POST", "/games", new_game(user, asked) | {"metadata": {"channel": channel}})
        case ["hand"]:
            game = own_view(channel, user)
            facts = [f"{fact['label']}: {fact['value']}." for fact in game["facts"]]
            moves = [f"({at}) {label}." for at, label in enumerate(game["you"]["move_labels"], 1)]
            say(f"@{user}", " ".join([*facts, game["prompt"], *moves]))
        case ["move", number]:
            game = own_view(channel, user)
            numbered = {str(at): move for at, move in enumerate(game["you"]["legal_moves"], 1)}
            if number not in numbered:
                raise Refused(f"You have no move {number}.")
            choice = {"move": numbered[number], "expected_version": game["version"]}
            call("POST", f"/games/{game['id']}/moves", choice, seat=game["you"]["seat"])
        case _:
            raise Refused("Say new, hand or move.")


def new_game(user: str, words: list[str]) -> Json:
    rulesets = {each["ruleset"]: each for each in call("GET", "/rulesets")["rulesets"]}
    ruleset, *others = words if words and words[0] in rulesets else [next(iter(rulesets)), *words]
    seats = [{"name": user}, *([{"name": name} for name in others] or [{"kind": "bot", "name": "the bot"}])]
    # Nobody types as fast as a countdown runs.
    options = {each["name"]: "untimed" for each in rulesets[ruleset]["options"] if "untimed" in each.get("choices", ())}
    return {"ruleset": ruleset, "seats": seats, "options": options, "auto_deal": True, "visibility": "private"}


def own_view(channel: str, user: str) -> Json:
    """The channel's newest game, found by its metadata, as the user's seat sees it."""
    for game in call("GET", "/games", metadata=f"channel:{channel}", limit=1)["games"]:
        for seat in game["seats"]:
            if seat["name"] == user:
                return call("GET", f"/games/{game['id']}", seat=seat["seat"], describe=True)
    raise Refused("You are not in a game here.")


def narrate(delivered: Json) -> None:
    """A delivery has no words, so ask for the same versions again, described as for a spectator."""
    after, cursor = delivered["after"], delivered["cursor"]
    update = call("GET", f"/games/{delivered['game']['id']}/updates", after=after, limit=cursor - after, describe=True)
    game, channel = update["game"], f"#{delivered['game']['metadata']['channel']}"
    for event in update["events"]:
        say(channel, event["text"])
    if cursor == game["version"]:
        say(channel, game["prompt"])


class Receiver(BaseHTTPRequestHandler):
    webhook: Webhook
    cursors: dict[str, int] = {}  # noqa: RUF012

    def do_POST(self) -> None:
        try:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            delivery = self.webhook.verify(body, dict(self.headers))
        except WebhookVerificationError:
            return self.send_error(401)
        update = delivery["data"]
        if delivery["type"] == "game.updated" and "channel" in update["game"]["metadata"]:
            # A delivery can come twice, but never before the one ahead of it.
            game_id = update["game"]["id"]
            if update["cursor"] > self.cursors.get(game_id, 0):
                with suppress(Refused):  # The game may have been deleted since.
                    narrate(update)
                self.cursors[game_id] = update["cursor"]
        self.send_response(204)
        return self.end_headers()

    def log_message(self, *_: Any) -> None:
        """The chat is all that is printed."""


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Receiver)
    registered = call("POST", "/webhooks", {"url": f"http://127.0.0.1:{server.server_port}/"})
    Receiver.webhook = Webhook(registered["secret"])
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        print("Type CHANNEL USER COMMAND, such as: lounge north new", file=sys.stderr)
        for line in sys.stdin:
            channel, user, *words = line.split() if len(line.split()) > 1 else ("", "you")
            try:
                obey(channel, user, words)
            except Refused as refusal:
                say(f"@{user}", str(refusal))
    finally:
        call("DELETE", f"/webhooks/{registered['id']}")


if __name__ == "__main__":
    try:
        main()
    except (Refused, httpx.TransportError) as error:
        sys.exit(f"Boomtable: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
