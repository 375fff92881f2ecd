from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.live.scenes import await_listeners
from tests.support.server import Server


@pytest.fixture
def long_poll():
    """Starts a long poll, and gives its future answer once it is waiting, `beside` that many other listeners."""
    with ThreadPoolExecutor() as pool:

        def start(table, token=None, beside=0):
            await_listeners(table.api, beside)
            query = {"after": table.view()["version"], "wait": 30}
            answer = pool.submit(table.api.get, f"{table.path}/updates", token, **query)
            await_listeners(table.api, beside + 1)
            return answer

        yield start


@pytest.fixture
def own_server(servers):
    """A third server on the shared database, for a test that stops or kills one."""
    with Server(servers[0].database_url) as server:
        yield server
