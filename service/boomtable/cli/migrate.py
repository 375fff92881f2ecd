"""`boomtable migrate`."""

import click

from boomtable.cli.startup import checked_settings, migrated_database
from boomtable.store.migrate import latest_revision


@click.command()
def migrate() -> None:
    """Bring the database up to this release, and exit."""
    with migrated_database(checked_settings()):
        click.echo(f"The database is at revision {latest_revision()}.")
