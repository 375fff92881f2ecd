"""How soon after its deadline a bomb is heard to explode, on a server other than the one that accepted it."""

import time
from datetime import datetime

from benchmarks import rig
from tests.support.server import Server

BOMBS = 100


def run(cluster_url: str) -> None:
    with rig.boomtable(cluster_url) as first, Server(first.database_url) as second:
        thrower, watcher = rig.Client(first), rig.Client(second)
        late_ms = [_lateness_ms(thrower, watcher) for _ in range(BOMBS)]
    rig.print_head("bombs", "p50 ms late", "worst ms late")
    rig.print_row(BOMBS, rig.quantile(late_ms, 0.5), max(late_ms))


def _lateness_ms(thrower: rig.Client, watcher: rig.Client) -> float:
    table = rig.Table(
        thrower,
        ruleset="card_explosion",
        options={"min_pace_ms": 50, "pace_ms": 50},
        preset_deals=[{"hands": [["X1", "X2", "3C"]]}],
    )
    table.move(0, {"type": "choose_starter", "seat": 0})
    table.move(0, {"type": "play", "card": "3C"})
    game = table.game
    update = watcher.ask(f"/v1/games/{game['id']}/updates?after={game['version']}&wait=5")
    assert update["events"][0]["type"] == "bomb_exploded"
    return (time.time() - datetime.fromisoformat(game["deadline"]["at"]).timestamp()) * 1000
