"""The product's interfaces, as tests use them."""

import io
import json
from dataclasses import dataclass
from itertools import count

from django.core.management import CommandError, call_command
from django.test import Client
from graphql import get_named_type, is_leaf_type

from operations.bulk import runner
from trax.api.graphql.schema import schema
from trax.api_keys import create_api_key

_key_numbers = count()


class Api:
    """GraphQL and the /v1 routes, with a key of one user."""

    def __init__(self, user):
        self.user = user
        self.key_name = f"key-{next(_key_numbers)}"
        self.key = create_api_key(self.key_name, user)
        self.http = Client(headers={"Authorization": f"Bearer {self.key}"})

    def post(self, document, **variables):
        """The whole answer, errors included."""
        body = {"query": document, "variables": variables}
        return self.http.post("/graphql", body, content_type="application/json").json()

    def query(self, field, **variables):
        return self._ask("query", field, variables)

    def mutate(self, field, **variables):
        return self._ask("mutation", field, variables)

    def _ask(self, verb, field, variables):
        """Asks for `field` under `operations`, and returns its answer, which must have no errors.

        Each variable is a (GraphQL type, value) pair.
        """
        declared = ", ".join(f"${name}: {kind}" for name, (kind, _) in variables.items())
        document = f"{verb} {f'({declared})' if declared else ''} {{ operations {{ {field} }} }}"
        answer = self.post(document, **{name: value for name, (_, value) in variables.items()})
        assert "errors" not in answer, answer
        [(name, value)] = answer["data"]["operations"].items()
        if name in {"deadLetters", "workQueue", "manifestGroups"}:
            [value] = value.values()
        return value


def all_fields(type_name):
    """A selection of every field of a GraphQL type, and of the objects in it."""
    parts = []
    for name, field in schema.graphql_schema.get_type(type_name).fields.items():
        kind = get_named_type(field.type)
        parts.append(name if is_leaf_type(kind) else f"{name} {all_fields(kind.name)}")
    return f"{{ {' '.join(parts)} }}"


@dataclass
class Output:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def command(*arguments):
    """`trax …` in this process, and so in the test's transaction."""
    out, err, code = io.StringIO(), io.StringIO(), 0
    try:
        call_command("trax", *map(str, arguments), stdout=out, stderr=err)
    except CommandError as error:
        # Outside a shell, Django raises a usage error instead of exiting with 2.
        code = 2 if str(error).startswith("Error: ") else error.returncode
        err.write(str(error))
    except SystemExit as exited:
        code = exited.code
    return Output(code, out.getvalue(), err.getvalue())


def run_operations():
    """Apply batches on this thread until none is due."""
    while runner.advance() == 0:
        pass
