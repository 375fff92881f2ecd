"""Playing an imagined deal to its end. The rules are restated on bare lists, as the engine is too slow to search."""

from collections.abc import Iterator, Sequence

from boomtable.games.go_boom.bots.memory import FOLLOWERS
from boomtable.games.go_boom.play import strength
from boomtable.games.go_boom.state import Options
from boomtable.rules.cards import PACK, SUITS, Card, suit
from boomtable.rules.ruleset import Laid

# What the lead is worth, by the cards in hand before playing. With two it is the game: the last card is led.
LEAD_WORTH = {2: 20.0, 3: 5.0}
EARLY_LEAD_WORTH = 0.6
HIGH_CARD_WORTH = 2.0
# How readily a card is spared, by the number of its suit in hand.
SPARENESS = (0.0, 0.0, 1.0, 1.2)
TOP_STRENGTH = 14


class Playout:
    """The rest of a deal from `seat`'s turn. It plays by rule of thumb, and the others play any card that follows."""

    def __init__(self, seat: int, seat_count: int, trick: Sequence[Laid], options: Options) -> None:
        self.seat = seat
        self.trick = trick
        self.turns_played = 0
        self._strength = {card: strength(card, options) / TOP_STRENGTH for card in PACK}
        self._power = {led: {card: self._strength[card] * (suit(card) == led) for card in PACK} for led in SUITS}
        self._after = [[(first + step) % seat_count for step in range(1, seat_count)] for first in range(seat_count)]

    def run(self, card: Card, hands: list[list[Card]], stock: Iterator[Card]) -> int:
        """Play `card` and go on until a seat goes out, which is returned. `hands` are left as they end."""
        hands[self.seat].remove(card)
        trick = [*self.trick, Laid(self.seat, card)]
        leader, lead = trick[0].seat, trick[0].card
        power = self._power[suit(lead)]
        best = max(trick, key=lambda laid: power[laid.card])
        waiting = self._after[leader][(self.seat - leader) % len(hands) :]
        leader = self._follow(lead, best.seat, best.card, waiting, hands, stock) if hands[self.seat] else self.seat
        while hand := hands[leader]:
            lead = self._favourite(hand, hand, None, len(hands) - 1) if leader == self.seat else hand[0]
            hand.remove(lead)
            if hand:
                leader = self._follow(lead, leader, lead, self._after[leader], hands, stock)
        return leader

    def _favourite(self, hand: Sequence[Card], playable: Sequence[Card], best: Card | None, yet_to_play: int) -> Card:
        """The rule of thumb: keep every suit covered, and save high cards for tricks that they are likely to win."""
        letters = "".join(hand)
        lead_worth = LEAD_WORTH.get(len(hand), EARLY_LEAD_WORTH)
        favourite, most = playable[0], -HIGH_CARD_WORTH
        for card in playable:
            height = self._strength[card]
            merit = SPARENESS[min(letters.count(card[1]), 3)] - HIGH_CARD_WORTH * height
            if best is None or (card[1] == best[1] and height > self._strength[best]):
                merit += lead_worth * height**yet_to_play
            if merit > most:
                favourite, most = card, merit
        return favourite

    def _follow(
        self, lead: Card, winner: int, best: Card, waiting: list[int], hands: list[list[Card]], stock: Iterator[Card]
    ) -> int:
        """Finish a trick, and return the seat that went out or else the one that won."""
        self.turns_played += len(hands)
        following, power = FOLLOWERS[lead], self._power[lead[1]]
        for seat in waiting:
            hand = hands[seat]
            for card in hand:
                if card in following:
                    if seat == self.seat and len(playable := [each for each in hand if each in following]) > 1:
                        card = self._favourite(hand, playable, best, len(waiting) - 1 - waiting.index(seat))
                    hand.remove(card)
                    break
            else:
                card = _draw(hand, stock, following) or best
            if not hand:
                return seat
            if power[card] > power[best]:
                winner, best = seat, card
        return winner


def _draw(hand: list[Card], stock: Iterator[Card], following: frozenset[Card]) -> Card | None:
    for card in stock:
        if card in following:
            return card
        hand.append(card)
    return None
