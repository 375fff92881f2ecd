"""A game that brings no drawing gets a plain table."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients.browser.visitor import PHONE
from tests.support import contract
from tests.support.client import Api


@pytest.fixture
def api(example_server, monkeypatch):
    # The committed spec has only the built-in games.
    monkeypatch.setattr(contract, "check_response", lambda *_: None)
    return Api(example_server.url)


def test_the_example_plug_in_is_played_from_the_servers_words(sit):
    options = {"hand_size": 2}
    table, north = sit("crazy_eights", ["8S 2H", "3H 4C"], stock="5D 9H", options=options, browser_options=PHONE)
    expect(north.page.locator(".centre")).to_contain_text(
        re.compile("Top card.*Left to draw: 47.*Diamonds.*Suit to follow")
    )
    expect(north.page.locator(".playable")).to_have_accessible_name("8 of spades, playable")
    north.lay("8S")
    expect(north.prompt).to_have_text("Play the eight of spades and ask for…")
    assert north.overflowing() == []
    north.press("Hearts")
    expect(north.log).to_contain_text("You changed the suit to hearts.")
    table.move(1, "3H")
    north.lay("2H")
    expect(north.prompt).to_have_text("You won the game.")


def test_it_has_a_tile_and_its_verdict_says_how_little_was_checked(api, visit):
    table = api.create("crazy_eights", options={"hand_size": 1})
    table.play_out()
    visitor = visit()
    expect(visitor.page.get_by_role("region", name="Crazy Eights")).to_contain_text("Be the first to empty your hand.")
    visitor.page.goto(f"{api.url}/play#watch={table.id}")
    expect(visitor.verdict).to_contain_text("this page cannot redo this game's shuffle")
