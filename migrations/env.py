"""Alembic's entry point. `boomtable.store.migrate` hands it a connection that holds the migration lock."""

from alembic import context

from boomtable.store.tables import version_table

context.configure(connection=context.config.attributes["connection"], version_table=version_table.name)
context.run_migrations()
