import pytest


@pytest.fixture
def table(api):
    """Go Boom at version 1, with seat 1 to lead."""
    table = api.create(hands=["9S 6D 2C", "6S TH 3C"], stock="4D 5H", options={"hand_size": 3})
    table.deal()
    return table
