"""What the commands that need a database do first, with each failure told in one line."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from boomtable.config import Settings, SettingsError, read_settings, strangers
from boomtable.local_postgres import PrivatePostgresError, default_data_dir, private_postgres
from boomtable.store.connecting import DatabaseAway, DatabaseUnusable
from boomtable.store.migrate import migrate


def checked_settings() -> Settings:
    try:
        settings = read_settings(os.environ)
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
    for name in strangers(os.environ):
        click.echo(f"Warning: {name} is not a setting, and is ignored.", err=True)
    return settings


@contextmanager
def migrated_database(settings: Settings) -> Iterator[str]:
    """The URL of the configured database, or else of the private one, which runs for as long as this block does."""
    try:
        with ExitStack() as stack:
            url = settings.database_url
            if url is None:
                data_dir = settings.data_dir or default_data_dir()
                click.echo(
                    f"DATABASE_URL is not set, so using a private Postgres with its data in {data_dir}", err=True
                )
                url = stack.enter_context(private_postgres(data_dir))
            migrate(url)
            yield url
    except (DatabaseUnusable, DatabaseAway, PrivatePostgresError) as error:
        raise click.ClickException(str(error)) from None
