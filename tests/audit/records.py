"""Records of games played on the rules core, for every checker of records to try."""

from boomtable.audit.record import build_record
from boomtable.rules.actions import Abort, AddEntropy, Deal, DropSeat, Fill, Join, Leave, Remove
from boomtable.rules.seating import Seat
from tests.rules.random_play import play_out
from tests.rules.table import OPEN, PERSON, A, B, C, Table, preset

NOON_MS = 1_893_499_200_000
ODD_TEXT = 'Zoë "李" 👩‍👩‍👧 e\u0301\u2028\\'


def record_of(table):
    return build_record("a-game", table.game, table.log)


def plain_game(**setup):
    return play_out(Table("go_boom", 3, created_at_ms=NOON_MS, **setup).do(Deal(B, "luck")))


def practice_game(source):
    presets = (preset("6S", stock="2H"),) if source == "preset" else ()
    return play_out(Table("go_boom", 2, source=source, preset_deals=presets).deal())


def comings_and_goings():
    """Four deals, at which the senders of entropy still seated are: none, C, B and C, B."""
    table = Table("go_boom", [PERSON, OPEN, OPEN], {"scoring": "lowest_wins", "hand_size": 1})
    table.do(Join("Gone", "first"), Remove(B), Join("Gone too", "second"), Leave(B), Join(), Fill(C, "player"))
    for before_the_deal in ([], [AddEntropy(C, "third")], [AddEntropy(B, ODD_TEXT)], [Leave(C)]):
        table.do(*before_the_deal).deal()
        table.play(f"{'ABC'[table.turn]} {table.hand(table.turn)}")
    return table.do(Abort("host"))


GAMES = {
    "go boom": plain_game,
    "two packs over several deals": lambda: play_out(Table("go_boom", 9, {"scoring": "lowest_wins"})),
    "a dropped seat that takes a pack with it": lambda: play_out(
        Table("go_boom", [PERSON] * 7 + [OPEN]).do(DropSeat(7))
    ),
    "a dropped seat that makes hands larger": lambda: play_out(
        Table("card_explosion", [PERSON] * 4 + [OPEN]).do(DropSeat(4), AddEntropy(A, "luck"))
    ),
    "fouls and clocks": lambda: play_out(Table("card_explosion", 6, {"fouls": "penalize"}, turn_timeout_ms=5000)),
    "seats that are out": lambda: play_out(Table("boink", 5, {"forced_play": "challenge", "lives": 2})),
    "names and entropy in any script": lambda: play_out(
        Table("boink", [Seat(name=ODD_TEXT), OPEN], {"lives": 1}).do(Join(ODD_TEXT, ODD_TEXT))
    ),
    "comings and goings": comings_and_goings,
    "aborted before the deal": lambda: Table("boink", [PERSON, OPEN]).do(Abort("idle")),
}


def edited(record, path, value):
    """The record with one value put in. `path` is dotted, as in `deals.0.stock.3`."""
    key, _, rest = path.partition(".")
    key = int(key) if isinstance(record, list) else key
    copy = record.copy()
    copy[key] = edited(record[key], rest, value) if rest else value
    return copy
