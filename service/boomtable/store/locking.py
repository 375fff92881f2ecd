"""Changing a row without queueing for it."""

from sqlalchemy import ColumnElement, Table, and_, bindparam, select


def unless_locked(table: Table) -> ColumnElement[bool]:
    """Matches one row, or none if somebody has it locked. Each column of its key is a parameter, as in `its_id`.

    Naming the key in both places is what lets Citus send the statement to one shard.
    """

    def is_the_row(rows: Table) -> ColumnElement[bool]:
        return and_(*(column == bindparam(f"its_{column.name}") for column in rows.primary_key))

    same = table.alias("same")
    free = select(1).where(is_the_row(same)).with_for_update(skip_locked=True)  # type: ignore[arg-type]
    return is_the_row(table) & free.exists()
