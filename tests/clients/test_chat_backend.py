"""The chat bot in examples/, run as its user would run it."""

import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.client import ok
from tests.support.command import create_key
from tests.support.waiting import wait_until

BOT = Path(__file__).parents[2] / "examples" / "chat_backend" / "bot.py"


class Chat:
    def __init__(self, process, transcript, key):
        self.process, self.transcript, self.key = process, transcript, key

    @property
    def lines(self):
        return self.transcript.read_text().splitlines()

    def ask(self, line, *endings):
        """Type a line, and wait for a new one that holds any of the endings."""
        seen = len(self.lines)
        print(line, file=self.process.stdin, flush=True)
        return wait_until(lambda: [new for new in self.lines[seen:] if any(end in new for end in endings)])[-1]


@pytest.fixture
def chat(servers, tmp_path):
    key, transcript = create_key(servers[0].database_url), tmp_path / "transcript"
    env = os.environ | {"BOOMTABLE_URL": servers[0].url, "BOOMTABLE_API_KEY": key, "no_proxy": "127.0.0.1"}
    with (
        transcript.open("w") as output,
        subprocess.Popen([sys.executable, BOT], stdin=subprocess.PIPE, stdout=output, env=env, text=True) as process,
    ):
        yield Chat(process, transcript, key)
    assert process.returncode == 0


def test_two_people_play_a_whole_game_in_a_channel_and_hear_each_card_once(chat, api):
    said = chat.ask("lounge north new south", "to play")
    chat.ask("attic north new west", "to play")
    assert chat.ask("lounge west hand", "@west") == "@west: You are not in a game here."
    assert chat.ask("lounge north move 99", "@north") == "@north: You have no move 99."
    whisper = chat.ask("lounge south hand", "@south")
    (game,) = ok(api.get("/v1/games", chat.key, metadata="channel:lounge"))["games"]
    path = f"/v1/games/{game['id']}"
    assert " ".join(ok(api.get(path, chat.key, seat=1))["you"]["hand"]) in whisper

    while "Game over" not in said:
        said = chat.ask(f"lounge {said.split()[1]} move 1", "to play", "Game over")

    record, names = ok(api.get(f"{path}/updates", chat.key)), ["north", "south"]
    plays = [event for event in record["events"] if event["type"] == "card_played"]
    assert [line for line in chat.lines if " plays " in line] == [
        f"#lounge: {names[event['seat']]} plays {event['card']}." for event in plays
    ]
    assert said == f"#lounge: Game over. Won by {' and '.join(names[seat] for seat in record['game']['winners'])}."


def test_a_bots_move_reaches_the_channel_though_nobody_asked(chat):
    assert chat.ask("lounge north new", " plays ").startswith("#lounge: the bot plays ")


def test_the_bot_refuses_an_unsigned_delivery_and_removes_its_webhook_on_leaving(chat, api):
    chat.ask("lounge north help", "Say new")
    (webhook,) = ok(api.get("/v1/webhooks", chat.key))["webhooks"]

    assert httpx.post(webhook["url"], json={"type": "game.updated"}, trust_env=False).status_code == 401

    chat.process.communicate()
    assert ok(api.get("/v1/webhooks", chat.key))["webhooks"] == []
