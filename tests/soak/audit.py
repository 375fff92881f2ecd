"""Holding what the clients were told against what the service holds once every fault is past."""

import io
import json
from dataclasses import dataclass

from boomtable.audit.reading import Unreadable, read_record
from boomtable.audit.verify import BadRecord, verify_record
from tests.soak.tables import digest


@dataclass
class Stored:
    record: dict
    digests: dict
    """Of each person's events, by seat."""


def fetch(tables, game):
    with tables.wire("audit") as wire:
        record = wire.get(f"{game.path}/record").json(200)
    return Stored(record, {each.seat: _stored_digest(tables, game.path, each.token) for each in game.witnesses})


def faults_in(game, stored):
    """A line for each promise that was broken in this game."""
    record = stored.record
    if record["result"]["status"] != "finished":
        yield f"It did not finish, but ended as {record['result']['end_reason']}."
    try:
        verify_record(read_record(io.BytesIO(json.dumps(record).encode())))
    except (BadRecord, Unreadable) as fault:
        yield f"Its record does not verify. {fault}"
    for witness in game.witnesses:
        extra = list(_moves_of(witness.seat, record))
        if lost := [told for told in witness.acknowledged if not _take(extra, *told)]:
            yield f"Seat {witness.seat} was told of moves that are not in the log: {lost}"
        for told in witness.in_doubt:
            _take(extra, *told)
        if extra:
            yield f"The log has moves of seat {witness.seat} that were never acknowledged: {extra}"
        if witness.streamed != [entry["version"] for entry in record["actions"]]:
            yield f"The stream of seat {witness.seat} had a gap or a repeat."
        if witness.digest != stored.digests[witness.seat]:
            yield f"The stream of seat {witness.seat} brought events that differ from the log's."


def _take(logged, versions, move):
    """Take a move off the list, if it is there at one of these versions."""
    for version in versions:
        if (version, move) in logged:
            logged.remove((version, move))
            return True
    return False


def _moves_of(seat, record):
    for entry in record["actions"]:
        action = entry["action"]
        if action["type"] == "move" and action["seat"] == seat:
            yield entry["version"], {name: value for name, value in action["move"].items() if value is not None}


def _stored_digest(tables, path, token):
    cursor, so_far = 0, ""
    with tables.wire("audit", token) as wire:
        while (page := wire.get(f"{path}/updates?after={cursor}").json(200))["events"]:
            cursor, so_far = page["cursor"], digest(page["events"], so_far)
    return so_far
