"""`boomtable keys`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import click

from boomtable import bounds
from boomtable.cli.startup import checked_settings, migrated_database
from boomtable.referee import credentials
from boomtable.store import keys as stored_keys
from boomtable.store.database import Database


@click.group()
def keys() -> None:
    """Create, list and revoke API keys."""


@keys.command()
@click.argument("name")
def create(name: str) -> None:
    """Create a key, and print it. It cannot be shown again."""
    name = name.strip()
    if not 0 < len(name) <= bounds.NAME_LENGTH or not name.replace("\u200d", "").isprintable():
        raise click.BadParameter(f"give 1 to {bounds.NAME_LENGTH} characters on one line.", param_hint="NAME")
    key, key_id = credentials.new_token("key"), credentials.new_id()
    with _database() as database:
        stored_keys.create(database, key_id, name, credentials.hashed(key))
    click.echo(f"Created the key {name}, with id {key_id}. Keep it: it is shown only this once.", err=True)
    click.echo(key)


@keys.command("list")
def list_keys() -> None:
    """List the keys: id, day created, standing and name."""
    with _database() as database:
        for key in stored_keys.every(database):
            created = datetime.fromtimestamp(key.created_at_ms / 1000, UTC).date()
            click.echo(f"{key.id}  {created}  {'revoked' if key.revoked_at_ms else 'active '}  {key.name}")


@keys.command()
@click.argument("which", metavar="NAME_OR_ID")
def revoke(which: str) -> None:
    """Stop a key working, at once. Its games stay, and their own tokens still work."""
    which = which.strip()
    with _database() as database:
        by_key = which.isascii() and stored_keys.active_id(database, credentials.hashed(which))
        active = [key for key in stored_keys.every(database) if not key.revoked_at_ms]
        found = [key for key in active if which in (key.id, key.name) or key.id == by_key]
        if not found:
            raise click.ClickException("No active key has that name or id. See `boomtable keys list`.")
        if len(found) > 1:
            raise click.ClickException(f"Several keys have that name. Give an id: {', '.join(key.id for key in found)}")
        stored_keys.revoke(database, found[0].id)
    click.echo(f"Revoked the key {found[0].name}.")


@contextmanager
def _database() -> Iterator[Database]:
    with migrated_database(checked_settings()) as url, closing(Database(url)) as database:
        yield database
