"""What a release stores of players: two of a key's own, with a rated game that they have talked at."""

from boomtable.referee.credentials import hashed
from tests.support.client import ok
from tests.support.players import new_player
from tests.support.postgres import sql
from tests.support.waiting import wait_until

_RANDOM_DIGITS = 48


def store(api, url, key):
    """A player's stand-in token, and what it is answered at each of a few paths."""
    players = [new_player(api, name, key, external_id=name) for name in ("Nørth", "South")]
    table = api.create("go_boom", [each.seat for each in players], key, rated=True, chat="text", auto_deal=True)
    ok(api.post(f"{table.path}/messages", players[1].token, {"text": "Good luck, Nørth"}))
    table.play_out()
    wait_until(lambda: len(ok(api.get("/v1/leaderboards/go_boom", key))["entries"]) == len(players))

    paths = ("/v1/players/me", "/v1/players/me/games", "/v1/leaderboards/go_boom", f"{table.path}/messages")
    answers = {path: ok(api.get(path, players[0].token)) for path in paths}
    tokens = [each.token[:-_RANDOM_DIGITS] + "0" * _RANDOM_DIGITS for each in players]
    for player, token in zip(players, tokens, strict=True):
        sql(url, "UPDATE player_tokens SET hash = %s WHERE player_id = %s", [hashed(token), player.id])
    return {"token": tokens[0], "answers": answers}
