"""Players who seek games and finish rated ones."""

from tests.support.client import ok
from tests.support.waiting import wait_until


class Seeker:
    """A new player, of a key's realm or else of the public one."""

    def __init__(self, api, key=None, name="Somebody"):
        created = ok(api.post("/v1/players", key, {"name": name}))
        self.api, self.id, self.token = api, created["player"]["id"], created["token"]
        self.path = f"/v1/players/{self.id}"

    def try_seek(self, key=None, **terms):
        return self.api.post(f"{self.path}/seeks", self.token, {"ruleset": "go_boom", "seats": 2} | terms, key=key)

    def seek(self, **terms):
        return ok(self.try_seek(**terms))

    def read(self, seek, **query):
        return ok(self.api.get(f"{self.path}/seeks/{seek['id']}", self.token, **query))

    def cancel(self, seek):
        return self.api.delete(f"{self.path}/seeks/{seek['id']}", self.token)

    def game(self, seek):
        """Its view of the game that the seek leads to."""
        return self.view(self.read(seek, wait=30)["game_id"])

    def view(self, game_id):
        return ok(self.api.get(f"/v1/games/{game_id}", self.token))

    def resign(self, game_id):
        return ok(self.api.post(f"/v1/games/{game_id}/seats/{self.view(game_id)['you']['seat']}/resign", self.token))

    def entry(self, ruleset="go_boom"):
        """Its entry on the leaderboard, if it has one."""
        response = self.api.get(f"/v1/leaderboards/{ruleset}", self.token, around="me", limit=1)
        return None if response.status_code == 404 else ok(response)["entries"][0]

    def entry_after(self, games):
        return wait_until(lambda: (entry := self.entry()) and entry["games"] >= games and entry)


def rated_game(key, *players, **more):
    seats = [{"player_id": player.id} for player in players]
    return players[0].api.create(seats=seats, token=key, **{"rated": True, "auto_deal": True} | more)


def beat(key, winner, loser):
    """One rated game, counted."""
    games = (winner.entry() or {"games": 0})["games"]
    loser.resign(rated_game(key, winner, loser).id)
    winner.entry_after(games + 1)
