"""The routes, in the order that the spec lists them."""

from boomtable.api.routes import games, health, live, play, players, rulesets, seats, webhooks

ALL = (
    rulesets.routes,
    games.routes,
    play.routes,
    live.routes,
    seats.routes,
    players.routes,
    webhooks.routes,
    health.routes,
)
