"""Replacing the invite code."""

from tests.live.scenes import OPEN, abort, verified
from tests.support.client import ok, refusal
from tests.support.postgres import sql


def replace(table, **more):
    return table.api.post(f"{table.path}/invite-code", table.host, **more)


def test_a_removed_guest_stays_out_on_every_server(api, other_api):
    table = api.create(seats=[{}, OPEN])
    afar, old = table.through(other_api), {"invite_code": table.invite_code}
    afar.join()
    ok(other_api.post(f"{table.path}/seats/1/remove", table.host))

    code = ok(replace(table))["invite_code"]

    for server in (other_api, api):
        assert refusal(server.post(f"{table.path}/seats", json=old)) == (403, "wrong_invite")
        assert refusal(server.post("/v1/invites/lookup", json=old)) == (404, "invite_not_found")
        assert ok(server.post("/v1/invites/lookup", json={"invite_code": code}))["id"] == table.id
        assert ok(server.get(table.path, table.host))["invite_code"] == code
    assert afar.join(invite_code=code)["seat"] == 1


def test_only_the_host_learns_the_new_code(api, other_api):
    table = api.create()
    with other_api.stream(f"{table.path}/stream", table.host) as hosts, table.stream(0) as seats:
        next(hosts), next(seats)

        code = ok(replace(table))["invite_code"]

        assert next(hosts)["game"]["invite_code"] == code
        heard = next(seats)
    assert [event["type"] for event in heard["events"]] == ["invite_replaced"]
    abort(table)
    assert code not in str(heard) + api.get(f"{table.path}/record").text
    assert verified(table).action_count == 2
    assert refusal(replace(table)) == (409, "wrong_status")


def test_it_makes_no_move_stale_and_gives_nobody_time(api):
    table = api.create(auto_deal=True, turn_timeout_ms=600_000)
    view = table.view(1)

    ok(replace(table))

    assert table.view()["deadline"]["at"] == view["deadline"]["at"]
    table.move(1, view["you"]["legal_moves"][0], expected_version=view["version"])


def test_a_retry_gets_the_same_code(api, other_api):
    table = api.create()

    assert ok(replace(table, key="again")) == ok(replace(table.through(other_api), key="again"))


def test_a_refusal_that_is_kept_under_a_key_leaves_no_code_claimed(api, servers):
    table = api.create()
    abort(table)

    assert refusal(replace(table, key="late")) == (409, "wrong_status")

    claimed = sql(servers[0].database_url, "SELECT code FROM invites WHERE game_id = %s", [table.id])
    assert claimed == [(table.invite_code,)]
