"""A long poll with `until=my_turn` sleeps through the other seats' moves."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.live.scenes import OPEN, abort, await_listeners, bot, of_type
from tests.support.client import ok, refusal

HANDS = ["2S 2H", "3S 3H", "4S 4H"]


@pytest.fixture
def table(api):
    """Seat 1 leads, and seat 0 plays last."""
    return api.create(seats=3, hands=HANDS, options={"hand_size": 2}, auto_deal=True)


@pytest.fixture
def waiting(other_api):
    with ThreadPoolExecutor() as pool:

        def start(table, seat, **query):
            await_listeners(other_api, 0)
            answer = pool.submit(table.through(other_api).updates, seat, until="my_turn", wait=30, **query)
            await_listeners(other_api, 1)
            return answer

        yield start


def test_it_answers_once_with_all_that_happened_before_the_callers_turn(table, waiting):
    answer = waiting(table, 0)
    table.move(1, "3S")
    table.move(2, "4S")

    update = answer.result()
    assert (update["after"], update["cursor"], update["game"]["to_act"]) == (0, 3, [0])
    assert update == table.updates(0)


def test_a_page_stays_within_its_limit(table, waiting):
    answer = waiting(table, 0, after=1, limit=1)
    table.move(1, "3S")
    table.move(2, "4S")

    assert (answer.result()["cursor"], answer.result()["game"]["version"]) == (2, 3)


@pytest.mark.parametrize("seat", [0, None])
def test_it_answers_when_play_stops(table, waiting, seat):
    answer = waiting(table, seat, after=1)
    abort(table)

    assert of_type(answer.result()["events"], "game_aborted")


def test_it_does_not_wait_if_the_caller_is_to_act_or_may_deal(api, table):
    assert table.updates(1, after=1, until="my_turn", wait=60)["events"] == []
    assert api.create().updates(0, until="my_turn", wait=60)["game"]["status"] == "ready"


def test_a_seat_that_has_resigned_is_not_woken_for_its_bots_turn(api, waiting):
    table = api.create(seats=3, auto_deal=True, bot_delay_ms=10_000)
    resigned = ok(api.post(f"{table.path}/seats/1/resign", table.token(1)))
    assert resigned["game"]["to_act"] == [1]

    answer = waiting(table, 1, after=resigned["cursor"])
    abort(table)

    assert answer.result()["game"]["status"] == "aborted"


def test_in_a_lobby_it_waits_for_news(api, waiting):
    table = api.create(seats=[{}, OPEN, OPEN])
    answer = waiting(table, 0)
    table.join()

    assert of_type(answer.result()["events"], "seat_taken")


def test_when_its_time_is_up_it_gives_what_has_happened(table):
    table.move(1, "3S")

    assert table.updates(0, after=1, until="my_turn", wait=0.05)["cursor"] == 2


def test_a_program_plays_bots_with_one_poll_for_each_turn(api):
    table = api.create(seats=[{}, bot(), bot(), bot()], bot_delay_ms=0, seed="turns", auto_deal=True)
    cursor = 0

    while (game := table.updates(0, after=cursor, until="my_turn", wait=30)["game"])["status"] == "playing":
        cursor = table.move(0, game["you"]["legal_moves"][0])["cursor"]

    assert game["status"] == "finished"


def test_any_other_word_is_refused(api, table):
    assert refusal(api.get(f"{table.path}/updates", until="tomorrow")) == (422, "invalid_request")
