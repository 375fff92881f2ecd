"""The routes, in the order that the spec lists them."""

from boomtable.api.routes import (
    chat,
    games,
    health,
    leaderboards,
    live,
    play,
    player_data,
    player_games,
    players,
    rulesets,
    seats,
    seeks,
    socket,
    webhooks,
)

ALL = (
    rulesets.routes,
    games.routes,
    play.routes,
    live.routes,
    socket.routes,
    seats.routes,
    chat.routes,
    players.routes,
    player_games.routes,
    player_data.routes,
    seeks.routes,
    leaderboards.routes,
    webhooks.routes,
    health.routes,
)
