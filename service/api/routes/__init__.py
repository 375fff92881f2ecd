"""The routes, in the order that the spec lists them."""

from service.api.routes import games, health, live, play, rulesets, seats

ALL = (rulesets.routes, games.routes, play.routes, live.routes, seats.routes, health.routes)
