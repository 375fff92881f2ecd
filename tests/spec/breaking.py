"""The ways in which a new spec would break a client that was generated from an old one.

What a client sends may only be allowed more, and what it is sent may only be promised more.
"""

import math
import re

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
STREAMS = ("text/event-stream", "application/x-ndjson")


def breaking_changes(old, new):
    return sorted(set(_Comparison(old, new).operations()))


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.compared = set()

    def operations(self):
        now = dict(_operations(self.new))
        for place, old in _operations(self.old):
            if (new := now.get(place)) is None:
                yield f"{place}: removed"
                continue
            if old.get("operationId") != new.get("operationId"):
                yield f"{place}: operationId changed"
            if old.get("tags", [])[:1] != new.get("tags", [])[:1]:
                yield f"{place}: first tag changed"
            if any(way not in new["security"] for way in old["security"]):
                yield f"{place}: takes other credentials"
            # The server is the one that asks in a webhook, and the client the one that answers.
            is_webhook = "/" not in place
            yield from self.parameters(place, old["parameters"], new["parameters"], sent=not is_webhook)
            yield from self.body(
                f"{place} body", old.get("requestBody", {}), new.get("requestBody", {}), not is_webhook
            )
            yield from self.responses(place, old["responses"], new["responses"], sent=is_webhook)

    def parameters(self, place, old, new, sent):
        """Parameters follow the rules of an object's fields."""

        def as_object(spec, parameters):
            named = {f"{each['in']}.{each['name']}": each for each in (_resolved(spec, each) for each in parameters)}
            required = [name for name, each in named.items() if each.get("required")]
            return {"properties": {name: each["schema"] for name, each in named.items()}, "required": required}

        yield from self.fields(f"{place} parameters", as_object(self.old, old), as_object(self.new, new), sent)

    def responses(self, place, old, new, sent):
        for status in new.keys() - old.keys():
            if status.startswith("2") and not sent:
                yield f"{place} {status}: new success status"
        for status in old:
            if status in new:
                yield from self.body(f"{place} {status}", old[status], new[status], sent)
            elif status.startswith("2"):
                yield f"{place} {status}: removed"

    def body(self, place, old, new, sent):
        old, new = _resolved(self.old, old), _resolved(self.new, new)
        if sent and new.get("required") and not old.get("required"):
            yield f"{place}: newly required"
        for header in old.get("headers", {}).keys() - new.get("headers", {}).keys():
            yield f"{place} header {header}: removed"
        for kind, media in old.get("content", {}).items():
            if kind in new.get("content", {}):
                was, now = media["schema"], new["content"][kind]["schema"]
                if kind in STREAMS:
                    was, now = _message(was), _message(now)
                yield from self.schema(place, was, now, sent)
            else:
                yield f"{place} {kind}: removed"

    def schema(self, place, old, new, sent):
        """`sent` says that the client sends this, and does not receive it."""
        (old, was_nullable), (new, is_nullable) = _without_null(old), _without_null(new)
        if was_nullable != is_nullable and was_nullable == sent:
            yield f"{place}: {'no longer takes' if sent else 'may now be'} null"
        if "$ref" in old:
            if old["$ref"] != new.get("$ref"):
                yield f"{place}: type changed"
                return
            # A component is reported once, under its own name.
            place = old["$ref"].rpartition("/")[2]
            if (place, sent) in self.compared:
                return
            self.compared.add((place, sent))
        old, new = _with_tag(_resolved(self.old, old)), _with_tag(_resolved(self.new, new))
        yield from (f"{place}: {change}" for change in _value_changes(old, new, sent))
        yield from self.fields(place, old, new, sent)
        yield from self.variants(place, old, new, sent)
        for inner in ("items", "additionalProperties"):
            if isinstance(old.get(inner), dict) and isinstance(new.get(inner), dict):
                yield from self.schema(f"{place}[]", old[inner], new[inner], sent)

    def fields(self, place, old, new, sent):
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schema(f"{place}.{name}", field, new["properties"][name], sent)
            else:
                yield f"{place}.{name}: removed"
        was_required, is_required = set(old.get("required", ())), set(new.get("required", ()))
        if sent:
            yield from (f"{place}.{name}: newly required" for name in is_required - was_required)
        else:
            optional = new.get("properties", {}).keys() - is_required
            yield from (f"{place}.{name}: no longer always there" for name in was_required & optional)

    def variants(self, place, old, new, sent):
        """A new variant is no break: it comes with a new ruleset, whose games an old client does not ask for."""
        for variant in old.get("oneOf", ()):
            if variant in new.get("oneOf", ()):
                yield from self.schema(place, variant, variant, sent)
            else:
                yield f"{place}: {variant['$ref'].rpartition('/')[2]} removed"


def _value_changes(old, new, sent):
    narrow, wide = (old, new) if sent else (new, old)
    if not _types(narrow) <= _types(wide) or any(old.get(key) != new.get(key) for key in ("format", "pattern")):
        yield "type changed"
    if old.get("additionalProperties", True) and not new.get("additionalProperties", True):
        yield "closed to more fields"
    if sent and (
        any(new.get(bound, -math.inf) > old.get(bound, -math.inf) for bound in LOWER_BOUNDS)
        or any(new.get(bound, math.inf) < old.get(bound, math.inf) for bound in UPPER_BOUNDS)
        or ("enum" in new and "enum" not in old)
    ):
        yield "range narrowed"
    yield from (f"{value} removed" for value in _values(old) - _values(new))
    if "enum" in old and not sent:
        # A generated Python client raises on a value that it does not know.
        yield from (f"{value} added to a closed set" for value in _values(new) - _values(old))


def _values(schema):
    """An enum's values, or those in the glossary of an open field, such as an error's code."""
    return set(schema.get("enum") or re.findall(r"^- `(\w+)`", schema.get("description", ""), re.MULTILINE))


def _types(schema):
    named = schema.get("type", ["array", "boolean", "number", "object", "string"])
    types = {named} if isinstance(named, str) else set(named) - {"null"}
    return types | {"integer"} if "number" in types else types


def _with_tag(schema):
    """A union is an object with its tag, whether or not it says so, since each of its variants is."""
    if tag := schema.get("discriminator", {}).get("propertyName"):
        return {"type": "object", "properties": {tag: {"type": "string"}}, "required": [tag]} | schema
    return schema


def _message(stream):
    """What a stream's schema promises of each message. As a plain string, it promises nothing."""
    return stream["allOf"][0] if "allOf" in stream else {}


def _without_null(schema):
    """The schema apart from null, and whether it allows null."""
    if (choices := schema.get("oneOf")) and all(choice.keys() == {"type"} for choice in choices):
        schema = {"type": [choice["type"] for choice in choices]}
    match schema:
        case {"anyOf": [inner, {"type": "null"}]}:
            return inner, True
    return schema, "null" in schema.get("type", ())


def _operations(spec):
    for path, item in (spec["paths"] | spec.get("webhooks", {})).items():
        for method in item.keys() - {"parameters"}:
            operation = item[method]
            # An empty list means that no credentials are needed, as an empty requirement does.
            security = operation.get("security", spec.get("security")) or [{}]
            parameters = item.get("parameters", []) + operation.get("parameters", [])
            yield f"{method.upper()} {path}", operation | {"security": security, "parameters": parameters}


def _resolved(spec, part):
    if "$ref" not in part:
        return part
    *_, kind, name = part["$ref"].split("/")
    return spec["components"][kind][name]
