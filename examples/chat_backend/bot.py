"""A chat bot that deals Go Boom with one API key. It keeps no token, no table of games and no open connection.

The chat is standard input and output. Type `CHANNEL USER COMMAND`:

    lounge north new south      start a game with south; with no names, against a bot
    lounge south hand           your cards and moves, whispered
    lounge south move 1         make the first of those moves

It needs `pip install httpx standardwebhooks`, BOOMTABLE_URL and BOOMTABLE_API_KEY. It hears webhooks on 127.0.0.1, so
its server needs BOOMTABLE_WEBHOOK_ALLOW_PRIVATE=on.
"""

import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import httpx
from standardwebhooks import Webhook, WebhookVerificationError

Json = dict[str, Any]

NARRATION = {
    "deal_started": "{who} deals.",
    "card_played": "{who} plays {card}.",
    "passed": "{who} passes.",
    "trick_won": "{who} takes the trick.",
}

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
        case ["new", *others]:
            seats = [{"name": user}, *([{"name": name} for name in others] or [{"kind": "bot", "name": "the bot"}])]
            table = {"ruleset": "go_boom", "seats": seats, "auto_deal": True, "visibility": "private"}
            call("POST", "/games", table | {"metadata": {"channel": channel}})
        case ["hand"]:
            you = own_view(channel, user)["you"]
            moves = [f"{at} {move.get('card', move['type'])}" for at, move in enumerate(you["legal_moves"], 1)]
            say(f"@{user}", f"You hold {' '.join(you['hand'])}. Moves: {', '.join(moves) or 'none'}.")
        case ["move", number]:
            game = own_view(channel, user)
            numbered = {str(at): move for at, move in enumerate(game["you"]["legal_moves"], 1)}
            if number not in numbered:
                raise Refused(f"You have no move {number}.")
            choice = {"move": numbered[number], "expected_version": game["version"]}
            call("POST", f"/games/{game['id']}/moves", choice, seat=game["you"]["seat"])
        case _:
            raise Refused("Say new, hand or move.")


def own_view(channel: str, user: str) -> Json:
    """The channel's newest game, found by its metadata, as the user's seat sees it."""
    for game in call("GET", "/games", metadata=f"channel:{channel}", limit=1)["games"]:
        for seat in game["seats"]:
            if seat["name"] == user:
                return call("GET", f"/games/{game['id']}", seat=seat["seat"])
    raise Refused("You are not in a game here.")


def narrate(update: Json) -> None:
    game = update["game"]
    channel, names = f"#{game['metadata']['channel']}", [seat["name"] for seat in game["seats"]]
    for event in update["events"]:
        if event["type"] in NARRATION:
            say(channel, NARRATION[event["type"]].format(who=names[event["seat"]], **event))
        elif event["type"] == "game_finished":
            say(channel, f"Game over. Won by {' and '.join(names[seat] for seat in event['winners'])}.")
    if update["cursor"] == game["version"] and game["to_act"]:
        say(channel, f"{names[game['to_act'][0]]} to play.")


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
