"""Traps for whoever adds a field or an error."""

import pytest
from marshmallow import fields, post_dump

from boomtable.api.problems import status_of
from boomtable.rules.refusal import WrongMoment
from boomtable.schemas.base import RequestSchema, ResponseSchema
from boomtable.schemas.fast_dump import writer
from boomtable.schemas.fields import Integer, List, Nested, Text


class Public(ResponseSchema):
    seat = Integer()


def test_an_empty_request_gets_its_defaults():
    assert RequestSchema.from_dict({"size": Integer(load_default=7)})().load({}) == {"size": 7}


def test_a_kind_of_wrong_moment_is_a_conflict():
    class TooSoon(WrongMoment):
        pass

    assert status_of(TooSoon("too_soon", "Not yet.")) == 409


@pytest.mark.parametrize(
    "field",
    [
        fields.Dict(values=Nested(Public)),
        fields.Tuple([Nested(Public)]),
        fields.Pluck(Public, "seat"),
        Nested(Public, many=True),
        List(fields.Function(len)),
        Text(data_key="other"),
        Text(dump_default="none"),
        Text(attribute="state.hand"),
        fields.Integer(as_string=True),
    ],
)
def test_the_quick_writer_refuses_a_field_that_it_would_write_its_own_way(field):
    with pytest.raises(TypeError, match="only marshmallow can write"):
        writer(ResponseSchema.from_dict({"value": field})())


def test_the_quick_writer_leaves_a_schema_with_hooks_to_marshmallow():
    class Masked(Public):
        @post_dump
        def mask(self, data, **_):
            return {"seat": None}

    assert writer(Masked())({"seat": 1}) == {"seat": None}
