"""`boomtable verify`: checking a game's record, with no server and no database."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import BinaryIO, NoReturn

import click

from boomtable.audit.reading import Unreadable, read_record
from boomtable.audit.verify import BadRecord, Report, verify_record
from boomtable.rules.registry import RULESETS

EXIT_CODES = {"bad": 1, "unreadable": 2}
LONGEST_LINE = 300


def _read_commitment(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    digits = "".join(text.split()).strip("\"'").lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise click.BadParameter("A commitment is 64 hex digits, as in the game's shuffle.commitment.")
    return digits


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--commitment", metavar="HEX", callback=_read_commitment, help="The commitment that you saw before the first deal."
)
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
def verify(file: BinaryIO, commitment: str | None, as_json: bool) -> None:
    """Check that a game was dealt and refereed honestly.

    FILE is what GET /v1/games/{id}/record gives, or - for standard input. The exit status is 0 for a sound record,
    1 for a bad one, and 2 for a file that cannot be read as a record.
    """
    try:
        report = verify_record(read_record(file), commitment)
    except (Unreadable, OSError) as fault:
        _fail("unreadable", "Cannot verify", fault, as_json)
    except BadRecord as fault:
        _fail("bad", "Bad record", fault, as_json)
    if as_json:
        click.echo(json.dumps({"verdict": "verified", "problem": None} | asdict(report), indent=2))
    else:
        click.echo("\n".join(map(_printable, _tell(report))))


def _fail(verdict: str, heading: str, fault: Exception, as_json: bool) -> NoReturn:
    problem = _printable(str(fault))
    if as_json:
        click.echo(json.dumps({"verdict": verdict, "problem": problem}, indent=2))
    else:
        click.echo(f"{heading}. {problem}", err=True)
    raise SystemExit(EXIT_CODES[verdict])


def _printable(line: str) -> str:
    """A line can quote the record, whose author must not be able to flood or redraw the terminal."""
    shortened = line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "..."
    return shortened.encode("unicode_escape").decode()


def _tell(report: Report) -> Iterator[str]:
    yield f"Verified: {RULESETS[report.ruleset].title}, game {report.game_id}."
    yield f"Every action follows the rules ({report.action_count} in all)."
    won = f", won by {_seats(report.winners)}" if report.winners else ""
    yield f"Result: {report.status} ({report.end_reason}){won}."
    if report.source != "random":
        yield f"The host chose the cards with a {report.source}, so this proves nothing about the deal."
        return
    yield f"The secret gives every deal, and matches the commitment {report.commitment}."
    if report.commitment_compared:
        yield "That is the commitment that you saw."
    else:
        yield "That counts only if it is the commitment that you saw before the deal: compare it, or pass --commitment."
    for seats, alike in groupby(report.deals, lambda checked: checked.entropy_seats):
        first, *later = (checked.deal for checked in alike)
        deals = f"Deals {first} to {later[-1]}" if later else f"Deal {first}"
        if seats:
            yield f"{deals}: entropy from {_seats(seats)}."
        else:
            yield f"{deals}: no entropy from anyone then seated, so the server could have picked the cards."


def _seats(seats: Sequence[int]) -> str:
    return f"seat{'s' if len(seats) > 1 else ''} {', '.join(map(str, seats))}"
