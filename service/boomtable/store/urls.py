"""Reading a database URL as psql does."""

import os
import re
import ssl
from contextlib import suppress
from pathlib import Path

import psycopg2
import sqlalchemy
from psycopg2.extensions import parse_dsn
from sqlalchemy.dialects.postgresql.psycopg2 import PGDialect_psycopg2
from sqlalchemy.exc import ArgumentError

_DRIVER = re.compile(r"^(postgres(?:ql)?)\+\w+(?=://)")
# SQLAlchemy's own ways to write a space and to list hosts, which libpq would misread.
_SQLALCHEMY_STYLE = re.compile(r"[?&]options=[^&]*\+|[?&]host=.*&host=|[?&]host=[\w.-]+:\d+(&|$)")
_UNKNOWN_OPTION = re.compile(r'invalid URI query parameter: "(\w+)"')
_EXAMPLE = "A database URL must look like postgresql://user:password@host:5432/name."
_BUNDLES = ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem")


class BadUrl(ValueError):
    """It never quotes the URL, which may hold a password."""


def parameters(url: str) -> dict[str, str]:
    """libpq's keywords for a URL, or for a string such as `host=db dbname=games`."""
    found = _read(_DRIVER.sub(r"\1", url))
    if "," in found.get("host", "") and "PGTARGETSESSIONATTRS" not in os.environ:
        # Of several hosts, only the primary is of any use.
        found.setdefault("target_session_attrs", "read-write")
    if found.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        if found.setdefault("sslmode", os.environ.get("PGSSLMODE", "verify-full")) != "verify-full":
            raise BadUrl("sslrootcert=system needs sslmode=verify-full, since anybody can get a public certificate.")
        found["sslrootcert"] = _system_authorities()
    return found


def _read(url: str) -> dict[str, str]:
    if not _SQLALCHEMY_STYLE.search(url):
        try:
            found: dict[str, str] = parse_dsn(url)
            if re.fullmatch(r"[0-9,]*", found.get("port", "")):
                return found
        except psycopg2.ProgrammingError as error:
            if unknown := _UNKNOWN_OPTION.search(str(error)):
                raise BadUrl(f'The database URL has an option that Postgres does not know: "{unknown[1]}".') from None
    # SQLAlchemy also takes a password with a bare `/` or `%` in it.
    with suppress(ArgumentError, ValueError):
        parsed = sqlalchemy.make_url(url)
        if parsed.get_backend_name() in ("postgres", "postgresql"):
            _, keywords = PGDialect_psycopg2().create_connect_args(parsed)  # type: ignore[no-untyped-call]
            return {name: str(value) for name, value in keywords.items()}
    raise BadUrl(_EXAMPLE)


def _system_authorities() -> str:
    """psycopg2-binary brings its own OpenSSL, which looks for them where they were on the machine that built it."""
    for path in (ssl.get_default_verify_paths().cafile, *_BUNDLES):
        if path and Path(path).is_file():
            return path
    raise BadUrl("sslrootcert=system found no file of authorities on this machine. Name one in SSL_CERT_FILE.")
