"""Views and updates as of this moment."""

from boomtable import serializers
from boomtable.api.context import referee
from boomtable.referee.updates import Update, View
from boomtable.serializers import Json


def show_game(view: View) -> Json:
    return serializers.game(view, referee().database.now_ms())


def show_update(update: Update) -> Json:
    return serializers.update(update, referee().database.now_ms())
