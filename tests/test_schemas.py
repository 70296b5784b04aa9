import pytest
from graphql import is_introspection_type

from tests.support.schemas import generated
from trax.api.graphql.schema import schema


@pytest.mark.parametrize("path", generated(), ids=lambda path: path.name)
def test_the_committed_schema_is_current(path):
    assert path.read_text() == generated()[path], "Run `make schema`."


def test_every_part_of_the_graphql_schema_has_a_description():
    described = {}
    for name, kind in schema.graphql_schema.type_map.items():
        if is_introspection_type(kind):
            continue
        described[name] = kind
        for field_name, field in (
            getattr(kind, "fields", None) or getattr(kind, "values", {})
        ).items():
            described[f"{name}.{field_name}"] = field
            for argument_name, argument in getattr(field, "args", {}).items():
                described[f"{name}.{field_name}({argument_name})"] = argument

    assert [name for name, part in described.items() if not part.description] == []
