"""Running the README's commands as they are written."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def shell_block(containing):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    (block,) = (block for block in blocks if containing in block)
    return block


def play_first_game(url):
    """Run the curl lines against this server, and check that they print what their comments say."""
    script = shell_block("curl").replace("http://127.0.0.1:8000", url)
    done = subprocess.run(["sh", "-e", "-c", script], capture_output=True, text=True, timeout=60, check=False)
    promised = re.findall(r"^# (.*)", script, re.MULTILINE)
    assert promised
    assert done.stdout.splitlines() == promised, done.stderr
