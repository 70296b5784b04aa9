"""Keeps the stored trains, and what is known of their manifests, in step with the code."""

import json
import time
from collections.abc import Collection, Iterable
from functools import lru_cache, partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from manifests.models import JobSpec, Manifest, Train
from manifests.trains.options import TrainOptions
from manifests.trains.registry import Definition, definitions
from trax.core.db.paging import walk
from trax.core.errors import Invalid
from trax.core.inputs.stored import Input
from trax.core.text import storable

_MAX_PROBLEM = 500
_DECLARED = ("input_schema", "module", "is_guarded", "queue", "expires")
_RECORD_TRUSTED_SECONDS = 5  # so that queueing one task after another makes no second query

_recorded_until: dict[str, float] = {}  # by train name


def store_trains(names: Iterable[str] | None = None) -> None:
    """Store a row for each train that this process knows, for processes that lack its code.

    A process that has been up for a while must give `names`, since its code may be older than the
    rows of the others. Only a new row takes its limit and rate from here: see `runs.declarations`.
    """
    declared = {
        name: _columns(definitions[name])
        for name in sorted(definitions if names is None else names)
    }
    stored = {row.pop("name"): row for row in Train.objects.values("name", *_DECLARED)}
    changed = {name: columns for name, columns in declared.items() if stored.get(name) != columns}
    # Check only the manifests whose result may have changed, so that a node starts quickly.
    had_problem = Q(train_name__in=declared) & ~Q(input_problem="")
    check_manifest_inputs(Q(train_name__in=changed) | had_problem)
    if not changed:
        return
    Train.objects.bulk_create(
        [_new_row(definitions[name], columns) for name, columns in changed.items()],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=_DECLARED,
    )


def _new_row(definition: Definition, columns: dict[str, Any]) -> Train:
    train = Train(name=definition.name, **columns)
    train.max_active_jobs = train.limit_in_code = definition.options.limit
    train.rate = train.rate_in_code = definition.options.rate or ""
    return train


def record_modules(train_names: Iterable[str]) -> None:
    """Call it before queueing jobs of these trains, so that workers know what to import."""
    tasks = {name for name in train_names if name in definitions and definitions[name].module}
    now = time.monotonic()
    if not (tasks := {name for name in tasks if _recorded_until.get(name, 0) < now}):
        return
    recorded = Train.objects.exclude(module="").values_list("name", flat=True)
    if recorded.filter(name__in=tasks).count() < len(tasks):
        # All at once, or two transactions that queue new tasks in opposite orders would deadlock.
        known = {name for name, each in definitions.copy().items() if each.module}
        store_trains(known - set(recorded))
    checked = dict.fromkeys(tasks, now + _RECORD_TRUSTED_SECONDS)
    transaction.on_commit(partial(_recorded_until.update, checked))


@receiver(post_migrate)
def _forget_records(**_: Any) -> None:
    """Django sends this signal when it has emptied a test's database, too."""
    _recorded_until.clear()


def follow_code(trains: QuerySet[Train]) -> None:
    """Put the code's limit and rate in force, where no operator has overridden them."""
    trains.filter(limit_is_overridden=False).update(max_active_jobs=F("limit_in_code"))
    outdated = trains.filter(rate_is_overridden=False).exclude(rate=F("rate_in_code"))
    outdated.update(rate=F("rate_in_code"), next_start_at=None)


def _columns(definition: Definition) -> dict[str, Any]:
    schema = definition.input_type.schema
    return {
        "input_schema": "" if schema is None else json.dumps(schema),
        # In a worker, `__main__` would be another program.
        "module": "" if definition.module == "__main__" else definition.module,
        "is_guarded": definition.is_guarded,
        "queue": definition.options.queue,
        "expires": definition.options.expires,
    }


def job_defaults(train_names: Collection[str]) -> dict[str, TrainOptions | Train]:
    """For each train, what has its `queue` and `expires`.

    Any node may queue a manifest's job, even one that lacks its train's code.
    """
    in_code = {name: definitions[name].options for name in train_names if name in definitions}
    others = set(train_names) - in_code.keys()
    stored = Train.objects.only("name", "queue", "expires").in_bulk(others, field_name="name")
    return {name: in_code.get(name) or stored.get(name) or Train() for name in train_names}


def check_manifest_inputs(which: Q) -> None:
    """Note on each of these manifests whether its input still fits its train."""
    problem_with = lru_cache(maxsize=100)(_problem_with)  # many manifests share an input
    manifests = Manifest.objects.filter(which, train_name__in=definitions)
    for manifest in walk(manifests.only("train_name", "version", "input_problem", *JobSpec.INPUT)):
        problem = problem_with(manifest.train_name, manifest.stored_input)
        if problem != manifest.input_problem:
            unedited = Manifest.objects.filter(pk=manifest.pk, version=manifest.version)
            unedited.update(input_problem=problem)


def _problem_with(train_name: str, stored: Input) -> str:
    try:
        definitions[train_name].input_type.arguments(stored)
    except Invalid as error:
        return storable(stored.scrub(str(error)), _MAX_PROBLEM)
    except Exception as error:  # a validator's own bug must not keep a node from starting
        return f"Its validator raised {type(error).__name__}."
    return ""
