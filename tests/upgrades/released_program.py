"""A program as it could have been written against release 1.0.0. It takes a database's URL."""

import sys

from service.api.context import json_response, visit
from service.api.operation import Routes, Who
from service.app import create_app
from service.config import Settings
from service.referee import hosting, play
from service.referee.access import Caller
from service.referee.credentials import hashed
from service.referee.referee import Referee
from service.rules.games.go_boom import GoBoom
from service.rules.seating import Seat
from service.store.migrate import migrate

migrate(sys.argv[1])
referee = Referee(Settings(), sys.argv[1])
app = create_app(referee)
routes = Routes("mine", __name__)


@routes.operation("GET", "/mine", who=Who.ANYONE, answer=None, status=201)
def get_mine():
    return json_response({"id": visit().id}, 201)


app.register_blueprint(routes)
print(app.test_client().get("/mine").status_code)

created = hosting.create(keeper=referee.keeper, caller=Caller(), asked=hosting.NewGame("go_boom", [Seat(), Seat()]))
game_id = created.view.snapshot.id
game = play.deal(referee.keeper, game_id, Caller(hashed(created.host_token)), None).snapshot.game
print(app.test_client().get(f"/v1/games/{game_id}").json["status"])
seat = game.to_act[0]
print(GoBoom().apply(game.state, seat, game.legal_moves(seat)[0]).state != game.state)
