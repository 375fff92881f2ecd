"""`schema.dump` at a fraction of the cost, for the answers that every move sends.

marshmallow asks every field of a schema for its value, on every call. Here the schema is read once, into a plan, and
only the values that are present are visited. The schema still decides which names go out, and how.
"""

from collections.abc import Callable
from typing import Any

from marshmallow import Schema, fields

from boomtable.schemas.base import Union
from boomtable.schemas.fields import Time, write_time


def writer(schema: Schema) -> Callable[[Any], dict[str, Any]]:
    """A function from a dict or a dataclass to the schema's JSON data."""
    if isinstance(schema, Union):
        writers = {tag: writer(variant) for tag, variant in schema.variants.items()}
        return lambda source: writers[_values(source)[schema.tag]](source)
    plan = {field.attribute or name: (name, _conversion(field)) for name, field in schema.dump_fields.items()}

    def write(source: Any) -> dict[str, Any]:
        written = {}
        for attribute, value in _values(source).items():
            if attribute in plan:
                name, convert = plan[attribute]
                written[name] = value if convert is None or value is None else convert(value)
        return written

    return write


def _values(source: Any) -> dict[str, Any]:
    return source if isinstance(source, dict) else vars(source)


def _conversion(field: fields.Field[Any]) -> Callable[[Any], Any] | None:
    """None for a value that goes out as it is."""
    if isinstance(field, fields.Nested):
        return writer(field.schema)
    if isinstance(field, fields.List):
        convert = _conversion(field.inner)
        return list if convert is None else lambda items: list(map(convert, items))
    return write_time if isinstance(field, Time) else None
