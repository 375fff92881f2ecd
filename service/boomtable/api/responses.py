"""Views and updates as of this moment, for a route to return."""

from boomtable import serializers
from boomtable.api.context import referee
from boomtable.referee.updates import Update, View
from boomtable.schemas.base import Serialized


def show_game(view: View) -> Serialized:
    return Serialized(serializers.game(view, referee().database.now_ms()))


def show_update(update: Update) -> Serialized:
    return Serialized(serializers.update(update, referee().database.now_ms()))
