"""Prints the folder of a usable Postgres, or exits with 1 so that `make` knows to install the extra."""

import sys

from boomtable.local_postgres import PrivatePostgresError, find_binaries

try:
    print(find_binaries())
except PrivatePostgresError as error:
    sys.exit(str(error))
