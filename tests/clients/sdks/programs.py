"""Running programs that are written against the SDKs of `make sdks`."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[3]
PYTHON_SDK = ROOT / "build/sdks/python"
_PYTHON_SDKS = (PYTHON_SDK, ROOT / "build/sdks/python-generator", ROOT / "build/sdks/pydantic")
ENVIRONMENT = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, _PYTHON_SDKS)), "NO_PROXY": "127.0.0.1"}


def attempt(*command, typed=None):
    return subprocess.run(
        command, cwd=ROOT, env=ENVIRONMENT, input=typed, capture_output=True, text=True, timeout=180, check=False
    )


def run(*command, typed=None):
    """The output of a command that must succeed."""
    done = attempt(*command, typed=typed)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr
    return done.stdout


def python(path):
    assert PYTHON_SDK.exists(), "Run `make sdks` first."
    return sys.executable, path


def typescript(path):
    compiled = _compile_typescript()
    assert compiled.returncode == 0, compiled.stdout
    return "node", Path("build/js", path).with_suffix(".js")


@cache
def _compile_typescript():
    """Under the strict settings of tsconfig.json, so a type error fails every test that runs TypeScript."""
    return attempt("node_modules/.bin/tsc")
