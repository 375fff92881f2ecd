"""Every Python name of release 1.0.0 still imports from where it was, and takes the arguments that it took."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.upgrades.names import arguments_of, look_up

RELEASED = json.loads(Path(__file__).with_name("released_names.json").read_text())


def still_takes(was, now):
    """Arguments may have been given defaults, and optional ones may have been added after them."""
    was, now = was.split(), (now or "").split()
    kept = [each if each in was else each.removesuffix("=") for each in now]
    in_order = [each for each in was if each[0] not in ":*"]
    added = [each for each, bare in zip(now, kept, strict=True) if bare not in was]
    return (
        kept[: len(in_order)] == in_order
        and set(was) <= set(kept)
        and all(each.endswith("=") or each.startswith("*") for each in added)
    )


@pytest.mark.parametrize(
    ("now", "holds"),
    [
        ("a b= :c=", True),
        ("a= b= d= :c= :e=", True),
        ("a b :c=", False),
        ("b= a= :c=", False),
        ("a b=", False),
        ("a b= :c= :d", False),
        ("z b= :c=", False),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(now, holds):
    assert still_takes("a b= :c=", now) == holds


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_module_has_all_its_names(module):
    imported, faults = import_module(module), {}
    for name, was in RELEASED[module].items():
        try:
            now = arguments_of(look_up(imported, name))
        except AttributeError:
            faults[name] = "is gone"
        else:
            if was is not None and not still_takes(was, now):
                faults[name] = f"took ({was}) and takes ({now})"

    assert not faults, "See the tables in service/service.py."


def run(*arguments, cwd=None):
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_program_written_against_the_release_still_runs(database_url):
    assert run(Path(__file__).with_name("released_program.py"), database_url).split() == ["201", "playing", "True"]


def test_the_released_command_still_runs_as_a_module():
    assert run("-m", "service.cli", "--version").startswith("boomtable, version")


def test_a_module_of_the_users_own_called_service_harms_nothing(tmp_path):
    (tmp_path / "service.py").write_text("raise SystemExit('not this one')")

    assert json.loads(run("-m", "boomtable.cli", "spec", cwd=tmp_path))["paths"]
