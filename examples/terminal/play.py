"""Play any of the games against bots, in a terminal, through the generated Python SDK."""

import argparse
import sys
from typing import TypeVar
from uuid import uuid4

import httpx
from boomtable_client import AuthenticatedClient, Client
from boomtable_client.api.games import create_game
from boomtable_client.api.live import get_updates
from boomtable_client.api.play import make_move
from boomtable_client.models import (
    BoinkGame,
    CardExplosionGame,
    Event,
    GoBoomGame,
    MoveRequest,
    NewBoinkGame,
    NewCardExplosionGame,
    NewCardExplosionOptions,
    NewGoBoomGame,
    NewSeat,
    Problem,
)
from boomtable_client.types import UNSET

T = TypeVar("T")
Game = GoBoomGame | CardExplosionGame | BoinkGame

SEATS = [NewSeat(name="You"), NewSeat(kind="bot", name="Left"), NewSeat(kind="bot", name="Right")]
TABLES: dict[str, NewGoBoomGame | NewCardExplosionGame | NewBoinkGame] = {
    "go_boom": NewGoBoomGame(ruleset="go_boom", seats=SEATS),
    # Nobody types as fast as a bomb counts down.
    "card_explosion": NewCardExplosionGame(
        ruleset="card_explosion", seats=SEATS, options=NewCardExplosionOptions(countdown="untimed")
    ),
    "boink": NewBoinkGame(ruleset="boink", seats=SEATS),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", choices=TABLES, nargs="?", default="go_boom")
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--seed", default=UNSET, help="the same seed deals the same cards")
    arguments = parser.parse_args()

    table = TABLES[arguments.ruleset]
    table.seed, table.auto_deal, table.bot_delay_ms = arguments.seed, True, 0
    created = answer(create_game.sync(client=Client(arguments.url), body=table))
    with AuthenticatedClient(arguments.url, created.seat_tokens[0].token) as client:
        game = play(client, created.game.id)
    print(f"Game over. Won by: {', '.join(name(game, seat) for seat in game.winners) or 'nobody'}.")


def play(client: AuthenticatedClient, game_id: str) -> Game:
    cursor = 0
    while True:
        update = answer(get_updates.sync(game_id, client=client, after=cursor, wait=25))
        game, cursor = update.game, update.cursor
        for event in update.events:
            print(narrate(game, event))
        if cursor < game.version:
            continue
        if game.end_reason:
            return game
        if game.you and game.you.seat in game.to_act:
            print(f"\n{draw(game)}\nYour hand: {' '.join(game.you.hand)}")
            moves = game.you.legal_moves
            chosen = moves[choose([" ".join(map(str, move.to_dict().values())) for move in moves])]
            # The move's own events come with the next poll.
            answer(make_move.sync(game_id, client=client, body=MoveRequest(chosen), idempotency_key=str(uuid4())))


def draw(game: Game) -> str:
    if game.ruleset == "go_boom":
        return f"Trick: {' '.join(laid.card for laid in game.table.trick) or 'yours to lead'}"
    if game.ruleset == "card_explosion":
        threat = f", and {game.table.bomb.card} is about to go off" if game.table.bomb else ""
        return f"To match: {game.table.rank_to_match or 'anything'}{threat}"
    return f"Last card: {game.table.last_card or 'none'}. Lives: {game.table.lives}"


def narrate(game: Game, event: Event) -> str:
    """Any event at all, so that a type added later reads well enough."""
    who = name(game, event.seat) if isinstance(event.seat, int) else "Table"
    return f"{who}: {event.type_.replace('_', ' ')} {event.card or event.count or ''}".rstrip()


def name(game: Game, seat: int) -> str:
    return game.seats[seat].name or f"Seat {seat}"


def choose(labels: list[str]) -> int:
    indexes = {str(index + 1): index for index in range(len(labels))}
    print("  ".join(f"[{number}] {labels[index]}" for number, index in indexes.items()))
    while (typed := input("Your move: ").strip()) not in indexes:
        print(f"Type a number from 1 to {len(labels)}.")
    return indexes[typed]


def answer(result: T | Problem | None) -> T:
    if isinstance(result, Problem):
        sys.exit(result.detail)
    if result is None:
        sys.exit("The server gave an answer that its spec does not describe.")
    return result


if __name__ == "__main__":
    try:
        main()
    except httpx.TransportError as error:
        sys.exit(f"The server cannot be reached: {error}")
    except (EOFError, KeyboardInterrupt):
        sys.exit("\nYou left the table.")
