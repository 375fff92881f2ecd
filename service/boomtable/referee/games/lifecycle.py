"""A game's life from outside: creating, finding, ending and erasing it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from boomtable.referee import credentials, updates
from boomtable.referee.access import HOST, Caller, Viewer, require_host, require_key
from boomtable.referee.repository import Draft, Repository
from boomtable.referee.updates import Update, View
from boomtable.rules import engine
from boomtable.rules.actions import Abort
from boomtable.rules.dealing import Layout
from boomtable.rules.game import DEFAULT_BOT_DELAY_MS, ChatMode, RematchMode, Setup
from boomtable.rules.options import Value
from boomtable.rules.seating import Seat
from boomtable.rules.shuffle import secret_from_seed
from boomtable.store import listing
from boomtable.store.listing import Search
from boomtable.store.snapshot import Hosting, Snapshot, Visibility


@dataclass(frozen=True)
class NewGame:
    ruleset: str
    seats: Sequence[Seat]
    options: dict[str, Value] = field(default_factory=dict)
    dealer: int = 0
    visibility: Visibility = "unlisted"
    metadata: dict[str, str] = field(default_factory=dict)
    turn_timeout_ms: int | None = None
    bot_delay_ms: int = DEFAULT_BOT_DELAY_MS
    hints: bool = False
    auto_deal: bool = False
    seed: str | None = None
    preset_deals: Sequence[Layout] = ()
    chat: ChatMode = "off"
    rematch: RematchMode = "automatic"


@dataclass(frozen=True)
class Created:
    view: View
    host_token: str
    seat_tokens: dict[int, str]


@dataclass(frozen=True)
class Page:
    views: list[View]
    has_more: bool


def setup_of(asked: NewGame, now_ms: int) -> Setup:
    return Setup(
        ruleset=asked.ruleset,
        seats=tuple(asked.seats),
        secret=credentials.new_secret() if asked.seed is None else secret_from_seed(asked.seed),
        options=asked.options,
        source="preset" if asked.preset_deals else "random" if asked.seed is None else "seed",
        preset_deals=tuple(asked.preset_deals),
        dealer=asked.dealer,
        auto_deal=asked.auto_deal,
        hints=asked.hints,
        turn_timeout_ms=asked.turn_timeout_ms,
        bot_delay_ms=asked.bot_delay_ms,
        chat=asked.chat,
        rematch=asked.rematch,
        created_at_ms=now_ms,
    )


def create(repository: Repository, caller: Caller, asked: NewGame) -> Created:
    setup = setup_of(asked, repository.database.now_ms())
    host_token = credentials.new_token("host")
    tokens = {number: credentials.new_token("seat") for number, seat in enumerate(setup.seats) if seat.kind == "player"}
    hashes = tuple(credentials.hashed(tokens[seat]) if seat in tokens else None for seat in range(len(setup.seats)))
    hosting = Hosting(
        asked.visibility, credentials.new_invite_code(), caller.key_id, credentials.hashed(host_token), asked.metadata
    )
    snapshot = open_game(repository, Snapshot(credentials.new_id(), hosting, hashes, engine.start(setup)))
    return Created(View(snapshot, HOST), host_token, tokens)


def find(repository: Repository, caller: Caller, search: Search) -> Page:
    if search.labels:
        require_key(caller, "search by metadata")
    found = listing.find(repository.database, caller.key_id, replace(search, limit=search.limit + 1))
    viewer = Viewer(is_host=caller.key_id is not None)
    return Page([View(snapshot, viewer) for snapshot in found[: search.limit]], len(found) > search.limit)


def abort(repository: Repository, game_id: str, caller: Caller) -> Update:
    def act(draft: Draft) -> Viewer:
        host = require_host(draft.snapshot, caller)
        draft.do(Abort("host"))
        return host

    return updates.of_commit(repository.change(game_id, act))


def erase(repository: Repository, game_id: str, caller: Caller) -> None:
    require_host(repository.read(game_id), caller)
    repository.erase(game_id)


def open_game(repository: Repository, snapshot: Snapshot) -> Snapshot:
    if not snapshot.game.setup.auto_deal:
        return repository.create(snapshot)
    with repository.database.transaction():
        repository.create(snapshot)
        # Reading settles the game, which makes its automatic deal.
        return repository.read(snapshot.id)
