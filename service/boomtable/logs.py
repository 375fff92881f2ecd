"""Logs: one JSON object a line, on standard error."""

import logging
import sys
import traceback
from datetime import UTC, datetime

import msgspec

_logger = logging.getLogger("boomtable")


def configure(level: str) -> None:
    """Send our lines, and gunicorn's and any library's warnings, through the one format."""
    logging.basicConfig(level=logging.WARNING, handlers=[_Handler()], force=True)
    _logger.setLevel(level)


def info(message: str, **facts: object) -> None:
    # There is one of these for each request, so it skips the cost of building a LogRecord.
    if _logger.isEnabledFor(logging.INFO):
        _write("info", message, facts)


def warning(message: str, **facts: object) -> None:
    if _logger.isEnabledFor(logging.WARNING):
        _write("warning", message, facts)


def failure(message: str, error: BaseException, **facts: object) -> None:
    _write("error", message, facts | _describe(error))


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        _write(record.levelname.lower(), record.getMessage(), _describe(error) if error else {})


def _describe(error: BaseException) -> dict[str, object]:
    """An error's type and place. Its text is left out, since that may quote a card or a credential."""
    return {"error": type(error).__name__, "trace": "".join(traceback.format_tb(error.__traceback__))}


def _write(level: str, message: str, facts: dict[str, object]) -> None:
    line = {"time": datetime.now(UTC), "level": level, "message": message} | facts
    sys.stderr.write(msgspec.json.encode(line).decode() + "\n")
