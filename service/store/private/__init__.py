"""A Postgres of Boomtable's own, for when nobody has named one in DATABASE_URL."""

from service.store.private.binaries import find_binaries
from service.store.private.errors import PrivatePostgresError
from service.store.private.layout import default_data_dir
from service.store.private.sharing import private_postgres

__all__ = ["PrivatePostgresError", "default_data_dir", "find_binaries", "private_postgres"]
