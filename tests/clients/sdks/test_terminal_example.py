"""examples/terminal, with its keys typed in advance."""

import re

import pytest

from boomtable.rules.registry import RULESETS
from tests.clients.sdks.programs import attempt, python, run

EXAMPLE = "examples/terminal/play.py"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_plays_to_the_end_on_the_first_choice_each_time(api, ruleset):
    output = run(*python(EXAMPLE), ruleset, "--url", api.url, "--seed", "terminal", typed="1\n" * 5000)
    assert re.search(r"You: card played \w\w\n", output)
    assert re.search(r"Table: game finished\nGame over. Won by: (You|Left|Right)", output)


def test_it_asks_again_after_a_slip_and_leaves_politely_at_the_end_of_input(api):
    done = attempt(*python(EXAMPLE), "--url", api.url, "--seed", "terminal", typed="0\nsix\n\n")
    assert done.stdout.count("Type a number from 1 to") == 3
    assert done.stderr.strip() == "You left the table."
