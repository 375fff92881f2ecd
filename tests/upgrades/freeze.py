"""`make upgrade-fixtures`: save this release's database, records and spec, for every later release to be tested on."""

import base64
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from boomtable import __version__
from boomtable.local_postgres import find_binaries, private_postgres
from boomtable.referee.credentials import hashed
from tests.support.client import Api, ok
from tests.support.contract import SPEC_PATH
from tests.support.postgres import sql
from tests.support.receiver import Receiver
from tests.support.server import Server
from tests.upgrades import club, stops

RELEASES = Path(__file__).parent / "releases"

# These take the place of the real ones, so that nothing that is committed looks like a secret.
HOST_TOKEN = "bt_host_" + "0" * 48
API_KEY = "bt_key_" + "0" * 48
WEBHOOK_SECRET = "whsec_" + base64.b64encode(b"test" * 8).decode()

# Comments, psql's own commands, and settings that only some versions of Postgres know.
_NOT_PORTABLE = ("--", "\\", "SET ", "SELECT pg_catalog.set_config")
# A dump has its functions before the tables that they name.
_UNCHECKED = "SET check_function_bodies = false;\n"


def seat_token(seat):
    return f"bt_seat_{seat:048}"


def freeze(folder):
    with tempfile.TemporaryDirectory() as data_dir, private_postgres(Path(data_dir)) as url:
        with Server(url, webhook_allow_private="on") as server, Receiver() as receiver:
            api = Api(server.url)
            tables = {name: stop(api) for name, stop in stops.STILL.items()}
            tables["owned_by_a_key"], receipt = _game_with_a_receipt(api, url)
            players = club.store(api, url, API_KEY)
            webhook = ok(api.post("/v1/webhooks", API_KEY, {"url": receiver.url}))
            games = {name: _describe(table) for name, table in tables.items()}
            records = {name: ok(api.get(f"{table.path}/record", table.host)) for name, table in _over(tables)}
            games |= {name: _describe(stop(api)) | {"restless": True} for name, stop in stops.RESTLESS.items()}
        _require_unmoved(url, games)
        _swap_secrets(url)
        dump = _dump(url)
    key = {"token": API_KEY, "receipt": receipt, "webhook_id": webhook["id"], "webhook_secret": WEBHOOK_SECRET}
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "records").mkdir(parents=True)
    (folder / "database.sql").write_text(dump, encoding="utf-8")
    _write(folder / "games.json", games)
    _write(folder / "key.json", key)
    _write(folder / "players.json", players)
    shutil.copy(SPEC_PATH, folder / "openapi.json")
    for name, record in records.items():
        _write(folder / "records" / f"{name}.json", record)


def _game_with_a_receipt(api, url):
    new_key = "INSERT INTO api_keys (id, name, hash, created_at_ms) VALUES (%s, 'upgrade test', %s, 0)"
    sql(url, new_key, ["0" * 32, hashed(API_KEY)])
    table = api.create(token=API_KEY, options={"hand_size": 3}, seed="upgrade", metadata={"channel": "42"})
    request = {"path": f"{table.path}/deals", "key": "dealt once"}
    return table, {"request": request, "answer": ok(api.post(token=API_KEY, **request))}


def _over(tables):
    return [(name, table) for name, table in tables.items() if ok(table.api.get(table.path, table.host))["end_reason"]]


def _describe(table):
    """What its creation would have answered with the stand-in tokens, and all that the host and one seat are shown."""
    seat = max(table.tokens)
    shown = {HOST_TOKEN: table.host, seat_token(seat): table.tokens[seat]}
    updates = {token: ok(table.api.get(f"{table.path}/updates", real)) for token, real in shown.items()}
    created = {
        "game": {"id": table.id},
        "host_token": HOST_TOKEN,
        "seat_tokens": [{"seat": seat, "token": seat_token(seat)} for seat in table.tokens],
        "invite_code": table.invite_code,
    }
    return {"created": created, "version": updates[HOST_TOKEN]["cursor"], "updates": updates, "restless": False}


def _require_unmoved(url, games):
    versions = dict(sql(url, "SELECT id, version FROM games"))
    for name, game in games.items():
        shown = game["updates"][HOST_TOKEN]["game"]
        if shown["deadline"] and not game["restless"]:
            raise SystemExit(f"{name} has a deadline, and so belongs among the restless games.")
        if versions[shown["id"]] != shown["version"] or (game["restless"] and shown["end_reason"]):
            raise SystemExit(f"{name} moved on before the server stopped. Try again on a quieter machine.")


def _swap_secrets(url):
    for game_id, hashes in sql(url, "SELECT id, seat_hashes::json FROM games"):
        swapped = json.dumps([each and hashed(seat_token(seat)) for seat, each in enumerate(hashes)])
        sql(
            url,
            "UPDATE games SET host_hash = %s, seat_hashes = %s WHERE id = %s",
            [hashed(HOST_TOKEN), swapped, game_id],
        )
    sql(url, "UPDATE webhooks SET secret = %s", [WEBHOOK_SECRET])
    sql(url, "UPDATE players SET secret = %s", ["0" * 64])


def _dump(url):
    command = [find_binaries(None) / "pg_dump", "--inserts", "--no-owner", "--no-privileges", "--encoding=UTF8", url]
    lines = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout.split("\n")
    return _UNCHECKED + "".join(f"{line}\n" for line in lines if line and not line.startswith(_NOT_PORTABLE))


def _write(path, data):
    """One line for each entry, which keeps the files short and still lets an entry be found."""
    entries = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in data.items())
    path.write_text(f"{{\n{entries}\n}}\n")


if __name__ == "__main__":
    freeze(RELEASES / __version__)
    print(f"Wrote {RELEASES / __version__}")
