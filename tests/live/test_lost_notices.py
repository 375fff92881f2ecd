"""Listeners miss nothing when word between the servers goes astray."""

from tests.live.scenes import events_until, stir
from tests.support.client import Api, ok
from tests.support.postgres import drop_connections, sql
from tests.support.server import Server
from tests.support.waiting import wait_until

LISTENING = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query ~ '^(LISTEN|NOTIFY|SELECT 1$)'"


def test_a_stream_stays_whole_while_the_servers_database_connections_are_dropped(start_server, database_url):
    near, far = (Api(start_server().url) for _ in range(2))
    table = near.create()

    def try_to_stir():
        return near.post(f"{table.path}/seats/0/entropy", table.tokens[0], {"entropy": "stir"}).is_success

    with table.through(far).stream(0) as stream:
        for _ in range(3):
            drop_connections(database_url)
            wait_until(try_to_stir)
        wait_until(lambda: len(sql(database_url, LISTENING)) == 2 and near.get("/readyz").is_success)

        assert events_until(stream, stir(table)) == table.events(0)


def test_a_server_that_hears_no_notice_finds_changes_and_deletions_by_checking(api, servers, cluster_url, long_poll):
    with Server(servers[0].database_url, listen_url=cluster_url) as deaf:
        changed, deleted = api.create(), api.create()
        with deleted.through(Api(deaf.url)).stream() as stream:
            next(stream)
            answer = long_poll(changed.through(Api(deaf.url)), beside=1)

            changed.deal()
            ok(api.delete(deleted.path, deleted.host))

            assert ok(answer.result()) == changed.updates()
            assert list(stream) == []
