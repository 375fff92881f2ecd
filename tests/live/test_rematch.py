"""Playing again."""

from tests.live.scenes import OPEN, abort, bot, leave, together
from tests.support.client import ok, refusal
from tests.support.postgres import sql


def try_rematch(table, token):
    return table.api.post(f"{table.path}/rematch", token)


def test_a_rematch_has_the_same_table_and_options_with_the_next_dealer_and_a_new_shuffle(api):
    settings = {"options": {"hand_size": 3}, "hints": True, "turn_timeout_ms": 600_000, "visibility": "private"}
    table = api.create(seats=[{"name": "North"}, bot(), OPEN], dealer=2, seed="first", metadata={"a": "b"}, **settings)
    table.join(name="West")
    before = ok(api.get(table.path, table.host))
    abort(table)

    again = ok(try_rematch(table, table.host))

    changed = {name for name in before if again[name] != before[name]}
    assert changed == {"id", "version", "dealer", "shuffle", "deadline", "invite_code"}
    assert (again["dealer"], again["shuffle"]["source"]) == (0, "random")
    assert again["shuffle"]["commitment"]


def test_everybody_hears_of_a_rematch_and_their_tokens_work_there(api, other_api):
    table = api.create(options={"hand_size": 2}, auto_deal=True, seed="again")
    over = table.play_out()
    with table.through(other_api).stream(1, after=over["version"]) as stream:
        next(stream)

        again = ok(try_rematch(table, table.tokens[0]))

        heard = next(stream)
    assert [(event["type"], event["rematch_id"]) for event in heard["events"]] == [("rematch_created", again["id"])]
    assert heard["game"]["rematch_id"] == again["id"]
    assert (again["status"], again["you"]["seat"]) == ("playing", 0)
    path = f"/v1/games/{again['id']}"
    assert ok(other_api.get(path, table.tokens[1]))["you"]["seat"] == 1
    assert ok(other_api.post(f"{path}/abort", table.host))["game"]["status"] == "aborted"


def test_four_players_asking_at_once_get_one_game(api, other_api, servers):
    table = api.create(seats=4, auto_deal=True)
    table.move(1, table.view(1)["you"]["legal_moves"][0])
    abort(table)
    sides = table, table.through(other_api)

    views = together(lambda seat: ok(try_rematch(sides[seat % 2], table.tokens[seat])), range(4))

    assert {view["id"] for view in views} == {table.view()["rematch_id"]}
    assert sorted(view["you"]["seat"] for view in views) == [0, 1, 2, 3]
    same_host = "SELECT count(*) FROM games WHERE host_hash = (SELECT host_hash FROM games WHERE id = %s)"
    assert sql(servers[0].database_url, same_host, [table.id]) == [(2,)]


def test_there_is_no_rematch_before_the_end_or_for_a_spectator(api):
    table = api.create()

    assert refusal(try_rematch(table, table.tokens[0])) == (409, "wrong_status")
    abort(table)
    assert refusal(try_rematch(table, None)) == (401, "credentials_required")


def test_a_leaver_has_no_place_at_the_rematch(api):
    table = api.create(auto_deal=True)
    leave(table, 0)
    abort(table)

    again = ok(try_rematch(table, table.tokens[1]))

    assert again["seats"][0]["kind"] == "bot"
    assert refusal(api.get(f"/v1/games/{again['id']}", table.tokens[0])) == (401, "invalid_credentials")
