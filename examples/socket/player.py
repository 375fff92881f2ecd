"""Play a game against two bots over a WebSocket, with random moves. If the socket drops, another is opened."""

import argparse
import json
import random
import time
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

Json = dict[str, Any]

TRIES = 10


class Player:
    def __init__(self, url: str, token: str) -> None:
        self.url, self.token, self.cursor = url, token, 0

    def play(self) -> None:
        with connect(self.url) as socket:
            socket.send(json.dumps({"type": "hello", "token": self.token, "after": self.cursor, "describe": True}))
            while True:
                frame = json.loads(socket.recv())
                if frame["type"] == "problem":
                    self.heed(frame["data"])
                    continue
                game, self.cursor = frame["data"]["game"], frame["data"]["cursor"]
                for event in frame["data"]["events"]:
                    print(event["text"])
                if self.cursor < game["version"]:
                    continue
                if game["end_reason"]:
                    return print(game["prompt"])
                if game["you"]["seat"] in game["to_act"]:
                    # With its version, a move cannot be made twice, even if its answer is lost.
                    move = random.choice(game["you"]["legal_moves"])
                    socket.send(json.dumps({"type": "move", "move": move, "expected_version": game["version"]}))

    def heed(self, problem: Json) -> None:
        if problem["status"] in (429, 503):
            raise ConnectionError(problem["detail"])
        # A 409 means that the game has moved on, and its update is on the way.
        if problem["status"] != 409:
            raise SystemExit(problem["detail"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", nargs="?", default="go_boom")
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    arguments = parser.parse_args()

    games = f"{arguments.url.rstrip('/')}/v1/games"
    seats = [{}, {"kind": "bot"}, {"kind": "bot"}]
    answer = httpx.post(
        games, json={"ruleset": arguments.ruleset, "seats": seats, "auto_deal": True, "bot_delay_ms": 0}
    )
    created = answer.json()
    if answer.is_error:
        raise SystemExit(created["detail"])

    player = Player(
        f"ws{games.removeprefix('http')}/{created['game']['id']}/socket", created["seat_tokens"][0]["token"]
    )
    for _ in range(TRIES):
        try:
            return player.play()
        except (OSError, WebSocketException):
            print("Reconnecting...")
            time.sleep(1)
    raise SystemExit("The server cannot be reached.")


if __name__ == "__main__":
    main()
