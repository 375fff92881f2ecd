"""A record that another language has decoded and saved again still verifies, and a forged one still does not."""

import json
from functools import cache

import pytest

import boomtable


def everywhere(change):
    def walk(data):
        if isinstance(data, dict):
            data = {name: walk(value) for name, value in sorted(data.items())}
        return change([walk(each) for each in data] if isinstance(data, list) else data)

    return walk


def without_nulls(data):
    return {name: value for name, value in data.items() if value is not None} if isinstance(data, dict) else data


def as_go_structs(data):
    texts = ("name", "level", "commitment", "top_card", "last_card")
    if isinstance(data, dict):
        return {name: "" if value is None and name in texts else value for name, value in data.items()}
    return None if data == [] else data


LANGUAGES = {
    "GDScript": everywhere(lambda data: float(data) if type(data) is int else data),
    "PHP": everywhere(lambda data: [] if data == {} else data),
    "Lua": everywhere(lambda data: {} if data == [] else without_nulls(data)),
    "Go": everywhere(as_go_structs),
}
each_language = pytest.mark.parametrize("resave", LANGUAGES.values(), ids=LANGUAGES)


@cache
def played(ruleset, seed):
    table = boomtable.Table(ruleset, [{"kind": "bot"}] * 3, seed=seed, preset_deals=[{}] if seed else [])
    table.wait(10**9)
    return json.dumps(table.record())


@each_language
@pytest.mark.parametrize("ruleset", ["go_boom", "card_explosion", "boink"])
@pytest.mark.parametrize("seed", ["x", None])
def test_a_resaved_record_verifies(resave, ruleset, seed):
    record = json.loads(played(ruleset, seed))

    assert json.dumps(resave(record)) != json.dumps(record, sort_keys=True)
    assert boomtable.verify(resave(record)) == boomtable.verify(record)


@each_language
@pytest.mark.parametrize(
    "forge",
    [
        lambda record: record["deals"][0].update(stock=[]),
        lambda record: record["deals"][0]["hands"].reverse(),
        lambda record: record["result"].update(winners=[]),
        lambda record: record["result"]["table"].update(lives=[]),
        lambda record: record["result"]["table"]["honour"].update(seat=None),
        lambda record: record["result"]["table"].update(pot=record["result"]["table"]["pot"] + 0.5),
    ],
)
def test_a_forged_one_does_not(resave, forge):
    record = json.loads(played("boink", "x"))
    forge(record)

    with pytest.raises(boomtable.BadRecord):
        boomtable.verify(resave(record))


def test_a_record_pasted_with_its_markdown_fence_is_told_so(tmp_path):
    (tmp_path / "record").write_text(f"```json\n{played('go_boom', 'x')}\n```")

    with pytest.raises(boomtable.Unreadable, match="Markdown code fence"):
        boomtable.verify(tmp_path / "record")
