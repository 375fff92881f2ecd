import re
from pathlib import Path

import pytest

from boomtable.rules.registry import RULESETS

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", RULESETS)
def test_a_games_page_names_its_options_moves_and_refusals(name):
    page = (ROOT / "docs/games" / f"{name.replace('_', '-')}.md").read_text(encoding="utf-8")
    source = "".join(file.read_text() for file in ROOT.glob(f"service/boomtable/games/{name}/*.py"))
    codes = re.findall(r'(?:Refusal|WrongMoment)\(\s*"(\w+)"', source)
    assert codes
    due = [f"| `{word}`" for word in (*codes, *(option.name for option in RULESETS[name].options))]
    due += [f'"type": "{move}"' for move in RULESETS[name].move_types]
    assert [text for text in due if text not in page] == []
