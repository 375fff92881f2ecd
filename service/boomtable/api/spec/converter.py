"""Schemas as JSON Schema, in the forms that client generators handle well."""

from inspect import cleandoc
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema
from marshmallow.fields import Field

from boomtable.schemas.base import ResponseSchema, Union
from boomtable.schemas.fields import OpenObject
from boomtable.schemas.moves import AnyMove


class Converter(OpenAPIConverter):
    def schema2jsonschema(self, schema: Any) -> dict[str, Any]:
        schema = schema() if isinstance(schema, type) else schema
        converted = self._union(schema) if isinstance(schema, Union) else self._object(schema)
        return {"description": cleandoc(type(schema).__doc__ or ""), **converted}

    def field2property(self, field: Field[Any]) -> dict[str, Any]:
        converted: dict[str, Any] = super().field2property(field)
        if isinstance(types := converted.get("type"), list) and len(set(types) - {"null"}) > 1:
            # Few generators can read a list of types, but for one type and null.
            converted["oneOf"] = [{"type": each} for each in converted.pop("type")]
        # Generators make a class for each use of an unnamed enum or object, with a name like RecordedActionAction.
        component = getattr(field, "component", None)
        if component is None:
            return converted
        reference = {"$ref": f"#/components/schemas/{component}"}
        if isinstance(field, OpenObject):
            reference["description"] = converted["description"]
            converted["description"] = "An object whose fields depend on the ruleset."
        if component not in self.spec.components.schemas:
            self.spec.components.schema(component, converted)
        return reference

    def _object(self, schema: Schema) -> dict[str, Any]:
        converted: dict[str, Any] = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        # Moves come back in answers too, so like all answers they leave room for new fields.
        return converted | {"additionalProperties": isinstance(schema, ResponseSchema | AnyMove)}

    def _union(self, union: Union) -> dict[str, Any]:
        resolve: Any = self.resolve_nested_schema
        mapping = {tag: resolve(variant)["$ref"] for tag, variant in union.variants.items()}
        return {
            "oneOf": [{"$ref": reference} for reference in mapping.values()],
            "discriminator": {"propertyName": union.tag, "mapping": mapping},
            # C#'s generator looks for the tag on the union itself.
            "type": "object",
            "properties": {union.tag: {"type": "string"}},
            "required": [union.tag],
            "additionalProperties": True,
        }


class Plugin(MarshmallowPlugin):
    Converter = Converter
