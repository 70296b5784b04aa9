"""Bulk operations through GraphQL. Each function takes the `Api` that asks."""

from deadletters.models import DeadLetter
from manifests.models import Manifest
from runs.models import QueueEntry, Run
from tests.support.interfaces import run_operations

RUNS, MANIFESTS = {"executions": {}}, {"manifests": {}}
LETTERS, QUEUE = {"deadLetters": {}}, {"workQueue": {}}

_OPERATION = """{
    id kind status actor follows askAfresh note perSecond canary startedAt finishedAt
    total actionable done changed failed message
    failureReasons { reason count }
    failures { id reason }
    jobs { waiting running completed failed cancelled }
}"""
_ANSWER = f"{{ success message refusal matched operation {_OPERATION} }}"
_TYPES = {
    "id": "UUID!",
    "kind": "BulkOperationKind!",
    "filter": "BulkOperationFilterInput!",
    "expectedCount": "Int!",
    "askAfresh": "Boolean!",
    "note": "String",
    "perSecond": "Float",
    "fullSpeed": "Boolean!",
    "canary": "Int",
    **dict.fromkeys(("set", "unset", "rename"), "[String!]"),
    **dict.fromkeys(("redo", "signal", "payload", "setQueue"), "String"),
    "fromStart": "Boolean!",
    "setPriority": "Int",
    "setRunAt": "DateTime",
}


def ask(api, mutation, **arguments):
    listed = ", ".join(f"{name}: ${name}" for name in arguments)
    variables = {name: (_TYPES[name], value) for name, value in arguments.items()}
    return api.mutate(f"{mutation}({listed}) {_ANSWER}", **variables)


def accepted(answer):
    assert answer["success"], answer["message"]
    return answer["operation"]


def start(api, kind, filter, expected, **options):
    """The whole answer, which may be a refusal."""
    return ask(
        api, "startBulkOperation", kind=kind, filter=filter, expectedCount=expected, **options
    )


def plan(api, kind, filter, **options):
    return accepted(ask(api, "planBulkOperation", kind=kind, filter=filter, **options))


def control(api, verb, operation, **options):
    """The whole answer to a confirm, pause, resume, stop, retry or undo."""
    name = f"planBulk{verb.title()}" if verb in {"retry", "undo"} else f"{verb}BulkOperation"
    return ask(api, name, id=operation["id"], **options)


def begin(api, kind, filter, **options):
    """A running operation, with no batch applied."""
    return accepted(control(api, "confirm", plan(api, kind, filter, **options)))


def read(api, operation):
    return api.query(f"bulkOperation(id: $id) {_OPERATION}", id=("UUID!", operation["id"]))


def advanced(api, operation):
    """The operation once every batch that is due has been applied."""
    run_operations()
    return read(api, operation)


def carry_out(api, planned):
    return advanced(api, accepted(control(api, "confirm", planned)))


def run(api, kind, filter, **options):
    return carry_out(api, plan(api, kind, filter, **options))


def undo(api, operation):
    return carry_out(api, accepted(control(api, "undo", operation)))


def counts(operation):
    """Done, of which changed, and failed."""
    return operation["done"], operation["changed"], operation["failed"]


def failures(operation):
    return {failure["id"]: failure["reason"] for failure in operation["failures"]}


def every_row():
    """All that an operation could change, to compare before and after."""
    return {
        model: {row["id"]: row for row in model.objects.values()}
        for model in (Manifest, QueueEntry, Run, DeadLetter)
    }
