"""A game that a test plays in words: `table.play("A 6S, B draw, C AS+5H@600>A")`."""

import re
from contextlib import contextmanager
from dataclasses import replace

import pytest

from boomtable.games.boink.moves import Challenge
from boomtable.games.card_explosion.moves import ChooseStarter, Missile, Take, Throw
from boomtable.rules import engine, views
from boomtable.rules.actions import Deal, MakeMove
from boomtable.rules.dealing import Layout
from boomtable.rules.game import Setup
from boomtable.rules.moves import Draw, Pass, Play
from boomtable.rules.refusal import Refusal
from boomtable.rules.seating import Seat

MOVES = {"draw": Draw, "pass": Pass, "take": Take}
A, B, C, D = range(4)
SECRET = bytes(range(32)).hex()
PERSON, OPEN, BOT, EXPERT = Seat(), Seat("open"), Seat("bot", level="casual"), Seat("bot", level="expert")


def cards(text):
    return tuple(text.split())


def preset(*hands, stock=""):
    return Layout(tuple(map(cards, hands)), cards(stock))


def seat_of(letter):
    return ord(letter) - ord("A")


def read_move(text):
    """`6S`, `5H@600` (with a pace), `AS+5H>C` (a missile), `pass`, `rock`, `picks B` or `challenges B`."""
    verb, _, target = text.partition(" ")
    if target:
        return {"picks": ChooseStarter, "challenges": Challenge}[verb](seat_of(target))
    if verb.islower():
        return MOVES[verb]() if verb in MOVES else Throw(verb)
    ace, card, pace, target = re.fullmatch(r"(?:(..)\+)?(..)(?:@(\d+))?(?:>(.))?", text).groups()
    pace_ms = pace and int(pace)
    return Missile(ace, card, seat_of(target), pace_ms) if ace else Play(card, pace_ms)


def moves(text):
    return {read_move(each) for each in text.split(", ")}


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code


class Table:
    def __init__(self, ruleset, seats, options=None, **setup):
        """`seats` is a list, or a number of people. The last seat deals, so that A is first."""
        seats = (PERSON,) * seats if isinstance(seats, int) else tuple(seats)
        setup = {"secret": SECRET, "dealer": len(seats) - 1} | setup
        self.game = engine.start(Setup(ruleset, seats, options=options or {}, **setup))
        self.log = []
        self.now_ms = self.game.setup.created_at_ms

    def do(self, *actions):
        for action in actions:
            self.game, change = engine.advance(self.game, action, self.now_ms)
            self.log.append(change)
        return self

    def deal(self):
        return self.do(Deal())

    def play(self, script):
        return self.do(*(MakeMove(seat_of(step[0]), read_move(step[2:])) for step in script.split(", ")))

    def wait(self, ms):
        self.now_ms += ms
        self.game, changes = engine.settle(self.game, self.now_ms)
        self.log += changes
        return self

    def arrange(self, *hands, **state):
        """Put exactly these cards in the hands, so that a position shows only the cards that matter."""
        return self.standing(hands=tuple(map(cards, hands)), **state)

    def standing(self, **state):
        self.game = replace(self.game, state=replace(self.game.state, **state))
        return self

    def refusal(self, script):
        """The code with which the move is refused."""
        with pytest.raises(Refusal) as caught:
            self.play(script)
        return caught.value.code

    def hand(self, seat):
        return " ".join(sorted(views.own_view(self.game, seat).hand))

    def legal(self, seat):
        return set(self.game.legal_moves(seat))

    def events(self, kind, viewer=None):
        seen = (event.seen_by(viewer) for change in self.log for event in change.events)
        return [facts for facts in seen if facts["type"] == kind]

    @property
    def view(self):
        return views.public_view(self.game)

    @property
    def shows(self):
        return self.view.table

    @property
    def turn(self):
        (seat,) = self.game.to_act
        return seat

    @property
    def result(self):
        return self.game.status, self.game.end_reason, self.game.winners


def go_boom(*hands, stock="", setup=None, **options):
    return Table("go_boom", len(hands), options, **setup or {}).deal().arrange(*hands, stock=cards(stock))


def boink(*hands, setup=None, **options):
    return Table("boink", len(hands), options, **setup or {}).deal().arrange(*hands)


def card_explosion(*hands, leftovers="", setup=None, **options):
    """A has been picked to start."""
    table = Table("card_explosion", len(hands), options, preset_deals=(preset("X1 X2"),), **setup or {})
    return table.deal().play("A picks A").arrange(*hands, buried=cards(leftovers))
