"""Views and updates as of this moment."""

from service.api import present
from service.api.context import referee
from service.api.present import Json
from service.referee.updates import Update, View


def show_game(view: View) -> Json:
    return present.game(view, referee().database.now_ms())


def show_update(update: Update) -> Json:
    return present.update(update, referee().database.now_ms())
