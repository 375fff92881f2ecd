"""The one error that the private Postgres raises."""


class PrivatePostgresError(Exception):
    """The message is one line, fit to show as it is, that says what to do."""
