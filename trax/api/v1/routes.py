"""The /v1 routes, by path and method."""

from functools import partial
from http import HTTPStatus
from types import GenericAlias
from typing import Any
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.urls import reverse
from pydantic import Field, create_model

from operations.audit import audited, target_in
from operations.batches.items import Item, Writer
from operations.batches.writes import MAX_ITEMS, Malformed, Mode, write_batch
from operations.bulk import controls, progress
from operations.imports import preview
from operations.models import BulkOperation
from runs.items import QUEUE_TRAINS
from runs.signalling import signal_job
from trax.api.requests import BadRequest, read_json
from trax.api.v1 import openapi, shapes
from trax.api.v1.endpoints import Call, Method, respond
from trax.api.v1.reads import READS
from trax.core.db.paging import MAX_PAGE, in_order
from trax.imports.targets import plan_import
from trax.jobs import manifest_writes


def _batch(summary: str, writer: Writer) -> Method:
    def write(call: Call) -> HttpResponse:
        body = read_json(call.request)
        if unknown := body.keys() - {"items"}:
            raise Malformed(f"The body has the unknown field {min(unknown)[:100]!a}.")
        if not isinstance(items := body.get("items", []), list):
            raise Malformed("`items` must be an array.")
        report = write_batch(writer, items, call.actor, Mode(call.query.mode))
        return respond(shapes.BatchResponse(**report.answer()), 422 if report.rolled_back else 200)

    items: Any = (GenericAlias(list, writer.item), Field(min_length=1, max_length=MAX_ITEMS))
    return Method(
        summary,
        write,
        shapes.BatchResponse,
        shapes.BatchQuery,
        body=create_model(f"{writer.item.__name__}Batch", __base__=Item, items=items),
        statuses={200: "Read each item's own status.", 422: "An atomic batch was rolled back."},
    )


def _upload(target: str, call: Call) -> HttpResponse:
    if call.request.content_type != "multipart/form-data":
        raise BadRequest(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send the file as multipart/form-data.")
    files = call.request.FILES
    # Refuse form fields, or a `dry_run` sent as one would be ignored and the import would run.
    if list(files) != ["file"] or len(files.getlist("file")) != 1 or call.request.POST:
        raise Malformed("Send one part, named `file`. Options go in the query string.")
    upload: Any = files["file"]
    with audited(call.actor, f"import {target}", atomic=False, target=upload.name) as record:
        operation = record.about(
            plan_import(target, upload.file, upload.name, call.actor, read_options=call.query)
        )
        if not call.query.dry_run:
            operation = controls.confirm(operation.pk, call.actor)
    response = respond(_described(operation), HTTPStatus.ACCEPTED)
    response["Location"] = reverse("trax:operations", args=[operation.pk])
    return response


def _import(target: str) -> Method:
    return Method(
        f"Import a file into {target}",
        partial(_upload, target),
        shapes.Operation,
        shapes.ImportQuery,
        takes_file=True,
        statuses={202: "It is planned or running. Poll the `Location` header."},
    )


def _signal(call: Call) -> HttpResponse:
    body = read_json(call.request)
    target = target_in({"id": body.get("id"), "external_id": body.get("job_ref")})
    with audited(call.actor, "signalJob", target=target) as record:
        given = shapes.SignalRequest.parse(body)
        named = [it for it in (given.id, given.job_ref) if it is not None]
        if len(named) != 1:
            raise Malformed("Give either `id` or `job_ref`.")
        record.details = {"id": given.id} if given.id else {}
        return respond(shapes.SignalResponse(sent=signal_job(named[0], given, call.actor)))


def _operation(call: Call, id: UUID) -> HttpResponse:
    return respond(_described(controls.find(id, call.actor), call.query.after))


def _import_rows(call: Call, id: UUID) -> HttpResponse:
    operation, query = controls.find(id, call.actor), call.query
    page = preview.page(operation, call.actor, MAX_PAGE, query.only, query.after)
    return respond(shapes.ImportRows.model_validate(page))


def _described(operation: BulkOperation, after: int | None = None) -> shapes.Operation:
    failures = in_order(operation.failures.all(), "number", after=after)
    return shapes.Operation.model_validate(
        vars(operation)
        | {
            "kind": operation.api_kind,
            "message": progress.message(operation),
            "failure_reasons": progress.reasons([operation])[operation.pk],
            "failures": list(failures[:MAX_PAGE]),
        }
    )


def _openapi(call: Call) -> HttpResponse:
    return JsonResponse(openapi.document(ROUTES, call.request.path.removesuffix("/openapi.json")))


ROUTES: dict[str, dict[str, Method]] = {
    "queue/batch": {"POST": _batch("Queue jobs", QUEUE_TRAINS)},
    "queue/import": {"POST": _import("queue")},
    "manifests/batch": {
        "POST": _batch("Create manifests", manifest_writes.CREATE_MANIFESTS),
        "PATCH": _batch("Update manifests", manifest_writes.UPDATE_MANIFESTS),
    },
    "manifests/batch-delete": {
        "POST": _batch("Delete manifests", manifest_writes.DELETE_MANIFESTS)
    },
    "manifests/import": {"POST": _import("manifests")},
    "jobs/signal": {
        "POST": Method(
            "Send a job a signal", _signal, shapes.SignalResponse, body=shapes.SignalRequest
        )
    },
    **READS,
    "operations/<uuid:id>": {
        "GET": Method("Read an operation", _operation, shapes.Operation, shapes.FailuresQuery)
    },
    "operations/<uuid:id>/rows": {
        "GET": Method(
            "List an import's rows", _import_rows, shapes.ImportRows, shapes.ImportRowsQuery
        )
    },
    "openapi.json": {"GET": Method("Read this document", _openapi)},
}
