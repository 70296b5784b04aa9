"""Every way of queueing a job, as fixtures that are called alike."""

import io
import json

import pytest
from django.contrib.auth.models import Group

from operations.actors import Actor
from operations.bulk import controls, plans
from operations.bulk.kinds import kinds
from tests.support.batches import HttpBatches
from tests.support.interfaces import command, run_operations
from trax.bulk import bulk_action
from trax.imports.targets import plan_import
from trax.trains import Invalid, schedule


def _carry_out(plan):
    operation = controls.confirm(plan.pk, Actor.command_line())
    run_operations()
    if failure := operation.failures.first():
        raise Invalid({"row": failure.reason})


def by_enqueue(recorder, value):
    recorder.train.enqueue(value)


def by_schedule(recorder, value):
    schedule(recorder.train.name, recorder.train, value)
    assert command("sync").code == 0
    assert command("bulk", "trigger", "--train-name", recorder.train.name, "--yes").code == 0


def by_bulk_action(recorder, value):
    before = set(kinds)
    bulk_action(Group, permission="auth.change_group", train=recorder.train, input=lambda _: value)
    added = kinds.keys() - before
    try:
        [kind] = [kinds[name] for name in added if kinds[name].tracker]
        rows = Group.objects.filter(pk=Group.objects.get_or_create(name="Anyone")[0].pk)
        _carry_out(plans.plan_rows(kind, Actor.command_line(), rows))
    finally:
        for name in added:
            del kinds[name]


@pytest.fixture(params=[by_enqueue, by_schedule, by_bulk_action])
def from_python(request):
    """Queues a value, or raises `Invalid`."""
    return request.param


@pytest.fixture(params=["batch", "manifest batch", "import", "manifest import"])
def from_json(request, api):
    """Queues JSON data, or raises `Invalid`."""
    is_manifest = request.param.startswith("manifest")

    def send(recorder, data):
        item = {"ref": recorder.train.name, "train": recorder.train.name, "input": data}
        if request.param.endswith("import"):
            file, target = (
                io.BytesIO(json.dumps(item).encode()),
                "manifests" if is_manifest else "queue",
            )
            _carry_out(plan_import(target, file, "rows.jsonl", Actor.command_line()))
        else:
            batches = HttpBatches(api)
            [result] = (batches.create if is_manifest else batches.queue)([item]).results
            if result["error"]:
                raise Invalid(result["error"]["fields"])
        if is_manifest:
            command("bulk", "trigger", "--train-name", recorder.train.name, "--yes")

    return send
