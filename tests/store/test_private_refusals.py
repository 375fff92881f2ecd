"""When the private Postgres cannot start, it says why in one line."""

from pathlib import Path

import pytest

from boomtable.local_postgres import PrivatePostgresError, private_postgres
from boomtable.local_postgres.layout import Layout


def refusal(data_dir: Path) -> str:
    with pytest.raises(PrivatePostgresError) as caught, private_postgres(data_dir):
        pass
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_a_file_in_place_of_the_data_directory_is_refused(tmp_path: Path) -> None:
    (tmp_path / "file").touch()
    assert "set BOOMTABLE_DATA_DIR" in refusal(tmp_path / "file")


@pytest.mark.parametrize(("version", "complaint"), [("99\n", "Postgres 99, which is not installed"), ("", "damaged")])
def test_data_that_no_postgres_here_can_read_is_refused(tmp_path: Path, version: str, complaint: str) -> None:
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres" / "PG_VERSION").write_text(version)
    assert complaint in refusal(tmp_path)


def test_a_postgres_that_will_not_start_says_why(tmp_path: Path) -> None:
    with private_postgres(tmp_path):
        (tmp_path / "postgres" / "postgresql.auto.conf").write_text("no such setting")
    assert "contains errors" in refusal(tmp_path)
    assert Layout(tmp_path).supervisor_lock.is_free()


def test_a_link_planted_where_the_socket_goes_is_not_followed(tmp_path: Path) -> None:
    planted = Layout(tmp_path).runtime_dir
    planted.symlink_to(tmp_path)
    try:
        assert "remove it" in refusal(tmp_path)
    finally:
        planted.unlink()
