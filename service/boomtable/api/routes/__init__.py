"""The routes, in the order that the spec lists them."""

from boomtable.api.routes import chat, games, health, live, play, players, rulesets, seats, webhooks

ALL = (
    rulesets.routes,
    games.routes,
    play.routes,
    live.routes,
    seats.routes,
    chat.routes,
    players.routes,
    webhooks.routes,
    health.routes,
)
