"""A Postgres of Boomtable's own, for when nobody has named one in DATABASE_URL."""

from boomtable.local_postgres.binaries import find_binaries
from boomtable.local_postgres.errors import PrivatePostgresError
from boomtable.local_postgres.layout import default_data_dir
from boomtable.local_postgres.sharing import private_postgres

__all__ = ["PrivatePostgresError", "default_data_dir", "find_binaries", "private_postgres"]
