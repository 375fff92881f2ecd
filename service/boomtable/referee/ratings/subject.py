"""Ratings, as a part of a player's export and erasure."""

from collections.abc import Iterator

from boomtable.referee.players.subjects import Item, Subject
from boomtable.store import ratings
from boomtable.store.database import Database


class RatingSubject(Subject):
    def export(self, database: Database, player_id: str) -> Iterator[Item]:
        for ruleset, rated in ratings.of_player(database, player_id).items():
            yield Item("rating", {"ruleset": ruleset, "games": rated.games, **vars(rated.skill)})

    def erase(self, database: Database, player_id: str) -> None:
        for board in ratings.boards_of(database, player_id):
            with database.transaction():
                ratings.replace(database, board, ratings.lock(database, board, [player_id]), {})
