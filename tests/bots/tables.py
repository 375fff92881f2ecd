"""Tables laid with chosen cards, and what a bot would do at them."""

from boomtable.bots import bot_key, choose, recalls_after
from boomtable.rules import engine
from boomtable.rules.actions import Deal, MakeMove
from boomtable.rules.dealing import Layout
from boomtable.rules.game import Setup
from boomtable.rules.moves import Play
from boomtable.rules.seating import Seat
from boomtable.rules.shuffle import secret_from_seed
from boomtable.rules.views import sight


class Table:
    """A dealt game of people. The last seat deals, and hands given in part are filled from the shuffle."""

    def __init__(self, ruleset, hands, stock="", seed="table", **options):
        layout = Layout(tuple(tuple(hand.split()) for hand in hands), tuple(stock.split()))
        seats = (Seat(),) * len(hands)
        setup = Setup(ruleset, seats, secret_from_seed(seed), options, "preset", (layout,), dealer=len(hands) - 1)
        self.game, self.log = engine.start(setup), []
        self.act(Deal())

    def act(self, action):
        self.game, change = engine.advance(self.game, action, self.game.changed_at_ms)
        self.log.append(change)

    def play(self, *moves):
        """Make each move, or lay each card, for the seat whose turn it is."""
        for move in moves:
            self.act(MakeMove(self.game.to_act[0], Play(move) if isinstance(move, str) else move))
        return self

    def sight(self, seat):
        return sight(self.game, seat, self.log[recalls_after(self.game) :])

    def choice(self, level, seat):
        return choose(level, self.sight(seat), bot_key(self.game, seat))

    def expert_choices(self, seat):
        """What the expert does under several keys, so that a lucky guess does not pass for skill."""
        return {choose("expert", self.sight(seat), f"key {number}") for number in range(6)}
