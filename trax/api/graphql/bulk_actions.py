"""Starts a host project's own actions. The schema is the same whichever are registered."""

import json
from contextlib import suppress
from typing import Any

from graphene import NonNull, ObjectType, String

from operations.actors import Actor
from operations.bulk import controls, plans
from operations.bulk.options import CANARY, PACE, Options
from operations.models import BulkOperation
from trax.api.graphql import lists
from trax.api.graphql.bulk import EXPECTED_COUNT, operation_answer, plan_answer
from trax.api.graphql.bulk_types import StartBulkOperationResponse
from trax.api.graphql.declaring import (
    list_of,
    mutations,
    non_null,
    nullable,
    optional,
    queries,
    required,
)
from trax.bulk.where import filtered, in_words
from trax.core.errors import Invalid, Refusal, Refused
from trax.core.values import parse_json
from trax.custom_kinds import CustomKind, custom_kinds

MAX_CONDITIONS = 20
REQUEST = {
    "action": required(String, "The action's name, such as shop.order.archive."),
    "where": required(
        list_of(String),
        f"Up to {MAX_CONDITIONS} conditions on its filter fields, such as is_open=true or"
        " cents__gt=100. An empty list means every row.",
    ),
    "options": optional(String, "The action's options, as a JSON object."),
    **{
        field.name: lists.option_argument(field)
        for field in (Options.declared()["note"], CANARY, PACE)
    },
}


class BulkAction(ObjectType):
    """An action on one of the host project's own models."""

    name = non_null(String, "Its name, for planBulkAction and startBulkAction.", "path")
    label = non_null(String, "What the admin calls it.", "verb")
    filter_fields = non_null(list_of(String), "The fields that its rows can be filtered by.")
    options_schema = nullable(
        String,
        "The JSON Schema of its options, if it has any.",
        lambda kind: kind.options_schema and json.dumps(kind.options_schema),
    )


def _offered(actor: Actor) -> dict[str, CustomKind]:
    kinds = custom_kinds().items()
    return {
        path: kind for path, kind in kinds if kind.filter_fields and not kind.is_hidden_from(actor)
    }


@queries.query(NonNull(list_of(BulkAction)))
def bulk_actions(actor: Actor) -> list[CustomKind]:
    """Lists the host project's actions that you can start here."""
    return [kind for _, kind in sorted(_offered(actor).items()) if actor.can(*kind.permissions)]


@mutations.mutation(StartBulkOperationResponse, atomic=False, **REQUEST)
def plan_bulk_action(actor: Actor, **request: Any) -> dict[str, Any]:
    """Freezes the rows for a host project's action. Confirm the plan within 15 minutes."""
    return plan_answer(_plan(actor, request), actor)


@mutations.mutation(
    StartBulkOperationResponse, atomic=False, expected_count=EXPECTED_COUNT, **REQUEST
)
def start_bulk_action(actor: Actor, expected_count: int, **request: Any) -> dict[str, Any]:
    """Applies a host project's action, in the background, to every row that matches now."""
    plan = _plan(actor, request, expected=expected_count, may_be_empty=True)
    return operation_answer(controls.confirm(plan.pk, actor))


def _plan(actor: Actor, request: dict[str, Any], **how: Any) -> BulkOperation:
    kind, conditions = _offered(actor).get(request.pop("action")), request.pop("where")
    if kind is None:
        message = "No such action can be started here. It needs `filter_fields`."
        raise Refused(message, Refusal.NOT_FOUND)
    actor.require(*kind.permissions)
    if len(conditions) > MAX_CONDITIONS:
        raise Invalid({"where": f"Give at most {MAX_CONDITIONS} conditions."})
    rows = filtered(kind.listing.visible(actor), conditions, only=kind.filter_fields)
    options = kind.options_from_json(_json_object(request.pop("options", None) or "{}"))
    return plans.plan_rows(
        kind, actor, rows, {**request, **options}, description=in_words(conditions), **how
    )


def _json_object(text: str) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(value := parse_json(text), dict):
            return value
    raise Invalid({"options": "Give a JSON object."})
