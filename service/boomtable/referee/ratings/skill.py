"""What a game's places say of its players' skill, by openskill's Plackett-Luce model."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from boomtable.store.ratings import Skill

PROVISIONAL_GAMES = 30

# `tau` is how far skill is thought to drift between games. At the library's own, games of this much luck never settle.
_MODEL = PlackettLuce(tau=0.01)
_FIRST_RATING = 1000
_POINTS_A_UNIT = 40


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Each player's skill once it has taken its place. Equals share a place."""
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    return [_skill(player.mu, player.sigma) for (player,) in _MODEL.rate(teams, ranks=list(places))]


def is_provisional(games: int) -> bool:
    return games < PROVISIONAL_GAMES


def _skill(mu: float, sigma: float) -> Skill:
    # The rating is what the player is almost sure to be worth, so that a lucky first game tops no leaderboard.
    return Skill(mu, sigma, max(round(_FIRST_RATING + _POINTS_A_UNIT * (mu - 3 * sigma)), 0))


NEWCOMER = _skill(_MODEL.mu, _MODEL.sigma)
