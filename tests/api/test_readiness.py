"""What a server says while its database is away or at another revision, and that it then recovers."""

from sqlalchemy import make_url

from tests.support.client import Api, ok, refusal
from tests.support.postgres import sql
from tests.support.waiting import wait_until


def test_a_server_says_when_it_cannot_serve_and_recovers_by_itself(cluster_url, database_url, start_server):
    server, name = start_server(), make_url(database_url).database
    api = Api(server.url)
    table = api.create(hands=["9S", "6S"], auto_deal=True)

    sql(cluster_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    sql(cluster_url, "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = %s", [name])

    for response in (api.get("/readyz"), api.get(table.path), table.try_move(1, "6S"), table.try_move(1, "6S", "k")):
        assert refusal(response) == (503, "database_unavailable")
        assert response.headers["Retry-After"] == "1"
    assert {api.get(path).status_code for path in ("/healthz", "/v1/rulesets", "/metrics")} == {200}

    sql(cluster_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

    wait_until(lambda: api.get("/readyz").is_success)
    assert ok(table.try_move(1, "6S", "k"))["cursor"] == 2
    assert [line for line in server.log_lines if line["level"] == "error"] == []

    sql(database_url, "UPDATE boomtable_version SET version_num = '9999'")

    assert refusal(api.get("/readyz")) == (503, "database_not_migrated")
