"""`boomtable keys`."""

import re
from functools import partial

import pytest

from tests.support.command import invoke


@pytest.fixture
def keys(database_url):
    return partial(invoke, "keys", database_url=database_url)


def listed(keys):
    """Each key's id, standing and name."""
    return re.findall(r"^(\w{32})  \d{4}-\d\d-\d\d  (\w+) +(.+)$", keys("list").stdout, re.MULTILINE)


def test_a_key_is_printed_alone_and_only_once(keys):
    created = keys("create", "Zoë's bot 🤖")

    assert re.fullmatch(r"bt_key_[0-9a-f]{48}\n", created.stdout)
    assert [row[1:] for row in listed(keys)] == [("active", "Zoë's bot 🤖")]
    assert "bt_key_" not in created.stderr + keys("list").output


def test_a_key_is_revoked_by_its_name_its_id_or_itself(keys):
    made = [keys("create", name).stdout for name in ("first", "second", "third", "kept")]

    for which in ("first", listed(keys)[1][0], made[2].replace("\n", "\r")):
        assert keys("revoke", which).exit_code == 0

    assert [standing for _, standing, _ in listed(keys)] == ["revoked", "revoked", "revoked", "active"]


def test_a_name_that_fits_no_key_or_several_revokes_nothing(keys):
    keys("create", "twin")
    keys("create", "twin")

    unknown, unreadable, ambiguous = (keys("revoke", which) for which in ("triplet", "tw\udce9n", "twin"))

    assert (unknown.exit_code, unreadable.exit_code, ambiguous.exit_code) == (1, 1, 1)
    assert [(key_id in ambiguous.stderr, standing) for key_id, standing, _ in listed(keys)] == [(True, "active")] * 2


@pytest.mark.parametrize("name", [" ", "two\nlines", "n" * 65, "not UTF-8 \udce9"], ids=ascii)
def test_a_name_that_would_spoil_the_list_is_refused(name):
    done = invoke("keys", "create", name, database_url="unused")

    assert (done.exit_code, done.stdout) == (2, "")
    assert "1 to 64 characters on one line" in done.stderr
