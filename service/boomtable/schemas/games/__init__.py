"""The registry of each game's schemas, and the unions made from them."""

from boomtable.rules.games import read_ruleset_name
from boomtable.schemas.base import Union
from boomtable.schemas.games import boink, card_explosion, go_boom

FAMILIES = (go_boom.FAMILY, card_explosion.FAMILY, boink.FAMILY)


class NewGame(Union):
    """A game to create. Only `ruleset` and `seats` are required."""

    tag = "ruleset"
    variants = {family.ruleset.name: family.new_game() for family in FAMILIES}  # noqa: RUF012

    def read_tag(self, text: str) -> str:
        return read_ruleset_name(text)


class Game(Union):
    """One viewer's view of a game: enough to draw the whole table. `ruleset` narrows the rest."""

    tag = "ruleset"
    variants = {family.ruleset.name: family.game() for family in FAMILIES}  # noqa: RUF012
