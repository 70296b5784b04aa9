"""Keeps the stored trains, and what is known of their manifests, in step with the code."""

import json
from functools import lru_cache

from django.db.models import Q

from manifests.inputs.stored import Input
from manifests.models import JobSpec, Manifest, Train
from manifests.trains.registry import definitions
from operations.db.paging import walk
from operations.errors import Invalid
from operations.text import storable

_MAX_PROBLEM = 500


def store_trains() -> None:
    """Store a row for each train that this process knows, for processes that lack its code."""
    stored = dict(Train.objects.values_list("name", "input_schema"))
    schemas = {name: each.input_type.schema for name, each in sorted(definitions.items())}
    texts = {name: "" if schema is None else json.dumps(schema) for name, schema in schemas.items()}
    changed = {name: text for name, text in texts.items() if stored.get(name) != text}
    # Check only the manifests whose result may have changed, so that a node starts quickly.
    check_manifest_inputs(Q(train_name__in=changed) | ~Q(input_problem=""))
    Train.objects.bulk_create(
        [Train(name=name, input_schema=text) for name, text in changed.items()],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["input_schema"],
    )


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
