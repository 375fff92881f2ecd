"""A worker whose database queue is crowded turns new work away at the door. The soak does this under real load."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg2

from tests.support.client import Api, ok, refusal
from tests.support.waiting import wait_until

ORIGIN = "https://cards.example"


def test_a_crowded_worker_sheds_games_but_answers_health_checks_and_then_recovers(start_server, database_url):
    server = start_server(pool_size=1, cors_origins=ORIGIN)
    table = Api(server.url).create()
    newcomer = Api(server.url)

    def shed_at_the_door():
        # A path that Flask would answer with 404, and without the database.
        answer = newcomer.get("/v1/games/none", headers={"Origin": ORIGIN, "Connection": "close"})
        return answer.status_code == 503 and answer

    with closing(psycopg2.connect(database_url)) as blocker, ThreadPoolExecutor() as pool:
        blocker.cursor().execute("LOCK TABLE games")
        queued = [pool.submit(table.api.get, table.path) for _ in range(3)]

        answer = wait_until(shed_at_the_door)

        assert newcomer.get("/healthz").is_success
        blocker.rollback()
    assert refusal(answer) == (503, "overloaded")
    assert (answer.headers["Retry-After"], answer.headers["Access-Control-Allow-Origin"]) == ("1", ORIGIN)
    assert {each.result().status_code for each in queued} <= {200, 503}
    assert ok(Api(server.url).get(table.path))["id"] == table.id
