"""`boomtable arena`: bots against bots, with no database."""

import json
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from typing import Any, cast, get_args

import click

from boomtable.bots.arena import CONFIDENCE, Match, Outsider, Result
from boomtable.rules.options import Option, Value
from boomtable.rules.refusal import BadSetup
from boomtable.rules.registry import RULESETS, read_ruleset_name
from boomtable.rules.seating import Level

PROGRESS_LINES = 10


@click.command()
@click.argument("ruleset")
@click.option(
    "--seats",
    default="expert,random,random,random",
    show_default=True,
    help="For each seat: random, casual, expert, or module:function for a bot of your own.",
)
@click.option("--games", type=click.IntRange(1, 1_000_000), default=200, show_default=True, help="Games to play.")
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="An option of the game. Repeatable.")
@click.option("--seed", default=Match.seed, show_default=True, help="The same seed plays the same games.")
@click.option("--jobs", type=click.IntRange(1, 61), default=1, show_default=True, help="Processes to play in.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(ruleset: str, seats: str, games: int, options: tuple[str, ...], seed: str, jobs: int, as_json: bool) -> None:
    """Play bots against each other and print their win rates.

    RULESET is the name of an installed game, such as go-boom. The first dealer moves round from game to game.
    """
    name = _read_ruleset(ruleset)
    players = [word.strip() for word in seats.split(",")]
    asked_options = dict(_read_option(name, text) for text in options)
    match = Match(name, tuple(map(_read_level, players)), asked_options, seed, _outsiders(players))
    try:
        in_force = vars(match.start(0).state.options)
    except BadSetup as fault:
        raise click.BadParameter(fault.detail, param_hint="--seats" if fault.field == "seats" else "--option") from None
    except UnicodeError:
        raise click.BadParameter("This is not valid text.", param_hint="--seed") from None
    results = list(_with_progress(_play(match, games, jobs), games))
    standings = [
        asdict(each) | ({"level": players[each.seat]} if each.seat in match.outsiders else {})
        for each in match.standings(results)
    ]
    unfinished = sum(not result.winners for result in results)
    longest = max(result.changes for result in results)
    if as_json:
        asked = {"ruleset": name, "options": in_force, "seed": seed, "games": games, "confidence": CONFIDENCE}
        found = {"unfinished": unfinished, "longest_game_changes": longest, "seats": standings}
        click.echo(json.dumps(asked | found, indent=2))
        return
    click.echo(f"{RULESETS[name].title}, seed {seed}. Games: {games}. Par: {1 / len(standings):.1%}.")
    width = max(6, *(len(each["level"]) for each in standings))
    click.echo(f"seat  {'level':{width}}  win rate  {CONFIDENCE:>7.0%} interval  thinking a move")
    click.echo("\n".join(_row(each, width) for each in standings))
    click.echo(f"Longest game: {longest} changes. Stopped at the limit: {unfinished}.")


def _read_ruleset(text: str) -> str:
    name = read_ruleset_name(text)
    if name not in RULESETS:
        raise click.BadParameter(f"{text!r} is not one of {', '.join(RULESETS)}.", param_hint="RULESET")
    return name


def _read_level(word: str) -> Level:
    """An outside bot sits as an expert, since only that level is asked to speak out of turn."""
    levels = click.Choice(get_args(Level), case_sensitive=False)
    return "expert" if ":" in word else cast(Level, _convert(levels, word, "--seats"))


def _outsiders(players: list[str]) -> dict[int, Outsider]:
    named = {seat: word for seat, word in enumerate(players) if ":" in word}
    if not named:
        return {}
    # It brings in the API's schemas, which would slow the start of every other match.
    from boomtable.cli.outside_bot import OutsideBot

    return {seat: OutsideBot(word) for seat, word in named.items()}


def _read_option(ruleset: str, text: str) -> tuple[str, Value]:
    name, equals, value = text.partition("=")
    if not equals:
        raise click.BadParameter(f"{text!r} is not of the form NAME=VALUE.", param_hint="--option")
    known = {option.name: option for option in RULESETS[ruleset].options}
    option = known[str(_convert(click.Choice(known), name.replace("-", "_"), "--option"))]
    return option.name, _convert(_kind(option), value, f"--option {option.name}")


def _kind(option: Option) -> "click.ParamType[Any]":
    if option.choices:
        return click.Choice(option.choices, case_sensitive=False)
    return click.BOOL if option.type == "boolean" else click.IntRange(option.minimum, option.maximum)


def _convert(kind: "click.ParamType[Any]", text: str, where: str) -> Value:
    try:
        return cast(Value, kind(text.strip()))
    except click.BadParameter as fault:
        raise click.BadParameter(fault.message, param_hint=where) from None


def _play(match: Match, games: int, jobs: int) -> Iterator[Result]:
    if jobs == 1:
        yield from map(match.play, range(games))
        return
    with ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(match.play, range(games), chunksize=4)


def _with_progress(results: Iterator[Result], games: int) -> Iterator[Result]:
    """A bar on a terminal, and a few plain lines in a log."""
    if sys.stderr.isatty():
        with click.progressbar(results, games, show_pos=True, file=sys.stderr) as bar:
            yield from bar
        return
    for played, result in enumerate(results, 1):
        if played * PROGRESS_LINES % games < PROGRESS_LINES:
            click.echo(f"{played}/{games} games", err=True)
        yield result


def _row(standing: dict[str, Any], width: int) -> str:
    low, high = standing["interval"]
    rates = f"{standing['win_rate']:8.1%}  {low:6.1%} to {high:6.1%}"
    return f"{standing['seat']:4}  {standing['level']:{width}}  {rates}  {standing['mean_thinking_ms']:12.2f} ms"
