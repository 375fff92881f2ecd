"""marshmallow's nested messages, as a flat list."""

from collections.abc import Iterator, Mapping
from typing import Any


def field_errors(messages: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Each field's path, such as `seats.1.name`, and what is wrong with it."""
    if not isinstance(messages, Mapping):
        yield ".".join(path), " ".join(map(str, messages))
        return
    for name, inner in messages.items():
        # A name may be the client's own invention, and of any length.
        yield from field_errors(inner, path if name == "_schema" else (*path, str(name)[:80]))
