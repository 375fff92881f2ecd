"""Undoing what other languages do to a record that they decode and save again.

GDScript has one kind of number, and writes 1 as 1.0. PHP and Lua cannot tell an empty object from an empty list. Lua
leaves a null out, and Go writes an empty list as null and a null text as "". None of that changes what a record says.
"""

from typing import Any

from msgspec import inspect


def restored(data: Any, kind: inspect.Type) -> Any:
    """The data as it was written, as far as its type tells. Anything else is left for the reader to refuse."""
    match kind:
        case inspect.Metadata():
            return restored(data, kind.type)
        case inspect.UnionType() if kind.includes_none and data in (None, ""):
            return None
        case inspect.DataclassType() if isinstance(data, dict) or data == []:
            given = dict(data)
            known = [each for each in kind.fields if each.name in given or _may_be_null(each.type)]
            return given | {each.name: restored(given.get(each.name), each.type) for each in known}
        case inspect.VarTupleType() if isinstance(data, list) or data in (None, {}):
            return [restored(each, kind.item_type) for each in data or ()]
        case inspect.DictType() if data in (None, []):
            return {}
    return _with_whole_numbers(data)


def same(recorded: Any, replayed: Any) -> bool:
    """Whether two pieces of JSON of no known type say the same."""
    if isinstance(recorded, dict) and isinstance(replayed, dict):
        return all(same(recorded.get(name), replayed.get(name)) for name in recorded.keys() | replayed.keys())
    if isinstance(recorded, list) and isinstance(replayed, list):
        return len(recorded) == len(replayed) and all(map(same, recorded, replayed))
    return bool(recorded == replayed) or (recorded in _NOTHING and replayed in _NOTHING)


_NOTHING: tuple[object, ...] = (None, "", [], {})


def _may_be_null(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.UnionType) and kind.includes_none


def _with_whole_numbers(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _with_whole_numbers(value) for name, value in data.items()}
    if isinstance(data, list):
        return list(map(_with_whole_numbers, data))
    return int(data) if isinstance(data, float) and data.is_integer() else data
