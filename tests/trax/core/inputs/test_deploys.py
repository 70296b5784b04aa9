"""A job is queued by one version of its train, and run by another."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Literal, NotRequired

import pytest
import time_machine
from django.utils import timezone
from pydantic import AfterValidator, BaseModel, Field, Json, model_validator
from typing_extensions import TypedDict

from manifests.models import Manifest
from manifests.trains.registry import definitions
from tests.support.factories import EntryFactory
from tests.support.interfaces import command
from tests.support.jobs import finish, manifest, start_runs, states
from trax.jobs import schedule_sync
from trax.testing import drain
from trax.trains import schedule, train


class Purge(BaseModel):
    days: int = 30
    dry_run: bool = False


class Older(BaseModel):
    days: int = 30


class Renamed(Older):
    rehearse: bool = False


class RenamedAndRequired(Older):
    rehearse: bool


class Forbidding(Older, extra="forbid"):
    pass


class Ignoring(Older, extra="ignore"):
    pass


class Translating(Renamed):
    @model_validator(mode="before")
    @classmethod
    def take_the_old_name(cls, data):
        return {"rehearse" if name == "dry_run" else name: value for name, value in data.items()}


class Initialising(Renamed):
    def __init__(self, **fields):
        super().__init__(**fields)


class RenamedDict(TypedDict):
    days: int
    rehearse: Annotated[NotRequired[bool], Field(default=False)]


@dataclass
class OlderDataclass:
    days: int = 30


class OlderDict(TypedDict):
    days: NotRequired[int]


@pytest.fixture
def deploy(recorder):
    return lambda annotation: recorder(annotation, name="purge")


@pytest.mark.parametrize(
    "later",
    [
        Older,
        Renamed,
        RenamedAndRequired,
        Forbidding,
        OlderDataclass,
        OlderDict,
        Initialising,
        RenamedDict,
    ],
)
def test_a_job_that_sets_an_unknown_field_fails_without_running(deploy, later):
    deploy(Purge).train.enqueue(Purge(dry_run=True))
    deployed = deploy(later)

    first, second = drain()

    assert (states([first, second]), deployed.received) == (["FAILED", "FAILED"], [])
    assert "input.dry_run: The train has no such field." in second.dead_letter.reason


def test_an_unknown_field_is_named_inside_a_list_and_a_union(deploy):
    deploy(list[Purge | int]).train.enqueue([1, Purge(), Purge(dry_run=True)])
    deploy(list[Older | int])

    assert drain()[0].failure_reason.endswith(". input.2.dry_run: The train has no such field.")


def test_a_newer_node_takes_the_retry(deploy):
    deploy(Purge).train.enqueue(Purge(dry_run=True))
    deploy(Older)
    finish(*start_runs())

    assert deploy(Purge).run() == Purge(dry_run=True)


@pytest.mark.parametrize("later", [Older, Forbidding, OlderDataclass])
def test_an_unknown_field_that_was_never_set_is_dropped(deploy, later):
    deploy(Purge).train.enqueue(Purge(days=7))

    assert deploy(later).run() == later(days=7)


def test_a_field_that_was_added_since_is_unset(deploy):
    deploy(Older).train.enqueue(Older(days=7))

    assert deploy(Purge).run().model_fields_set == {"days"}


def test_a_default_that_has_changed_since_keeps_its_queued_value(deploy):
    class Sooner(BaseModel):
        days: int = 1

    deploy(Older).train.enqueue(Older())

    assert deploy(Sooner).run().days == 30


def test_a_row_with_no_record_of_set_fields_has_all_of_them_set(deploy):
    deploy(Older)
    EntryFactory(train_name="purge", input='{"days": 30, "dry_run": false}')

    assert "input.dry_run" in drain()[0].dead_letter.reason


@pytest.mark.parametrize(
    ("later", "expected"), [(Ignoring, Ignoring()), (Translating, Translating(rehearse=True))]
)
def test_a_model_can_ignore_or_translate_an_old_field(deploy, later, expected):
    deploy(Purge).train.enqueue(Purge(dry_run=True))

    assert deploy(later).run() == expected


def test_a_train_that_no_longer_takes_an_input_does_not_run_without_it(deploy):
    deploy(Purge).train.enqueue(Purge(dry_run=True))
    del definitions["purge"]
    train(name="purge")(lambda run: None)

    assert "input.dry_run" in drain()[-1].dead_letter.reason


def health(api):
    return api.query("health { description }")["description"]


@pytest.fixture
def stale_manifest(deploy):
    deploy(Purge)
    manifest("nightly", "purge", input={"dry_run": True})
    manifest("weekly", "purge", input={"days": 7})
    schedule_sync.sync()
    deploy(Renamed)


def test_sync_names_a_manifest_that_no_longer_fits(stale_manifest):
    assert command("sync").err.splitlines() == [
        "The input of nightly no longer fits its train. input.dry_run: The train has no such field."
    ]


def test_health_names_a_stale_manifest_after_a_sync(stale_manifest, api):
    schedule_sync.sync()

    assert health(api) == "The input no longer fits the train in these manifests: nightly."


def test_editing_the_input_clears_the_health_warning(stale_manifest, api):
    schedule_sync.sync()

    manifest("nightly", "purge", input={"rehearse": True})

    assert health(api) == "Nothing needs attention."


def test_a_code_rollback_clears_the_health_warning(stale_manifest, deploy, api):
    schedule_sync.sync()
    deploy(Purge)

    schedule_sync.sync()

    assert health(api) == "Nothing needs attention."


def test_a_schedule_that_only_spells_out_a_default_keeps_its_version(deploy):
    purge = deploy(Purge)
    for given in (Purge(), Purge(days=30)):
        schedule_sync.declarations.clear()
        schedule("nightly", purge.train, given)
        schedule_sync.sync()
    command("bulk", "trigger", "--all", "--yes")

    assert (Manifest.objects.get().version, purge.run().model_fields_set) == (1, {"days"})


class Charge(BaseModel):
    kind: Literal["charge"] = "charge"


class Refund(BaseModel):
    kind: Literal["refund"] = "refund"


class Untagged(BaseModel):
    pass


@pytest.mark.parametrize("older", [Charge, Charge | int, Untagged])
def test_a_new_member_of_a_union_never_runs_as_an_old_one(deploy, older):
    deploy(Charge | Refund).train.enqueue(Refund())
    deployed = deploy(older)

    assert (drain()[-1].state, deployed.received) == ("FAILED", [])


def test_an_expired_default_fails_instead_of_being_regenerated(deploy):
    def still_ahead(until):
        assert until > timezone.now()
        return until

    class Lease(BaseModel):
        until: Annotated[datetime, AfterValidator(still_ahead)] = Field(
            default_factory=lambda: timezone.now() + timedelta(hours=1)
        )

    deploy(Lease).train.enqueue(Lease())

    with time_machine.travel(timedelta(hours=2)):
        assert "input.until" in drain()[-1].dead_letter.reason


def test_a_default_that_was_changed_in_place_counts_as_set(deploy):
    class Keeping(Older):
        keep: list[int] = Field(default_factory=list)

    (given := Keeping()).keep.append(5)
    deploy(Keeping).train.enqueue(given)
    deploy(Older)

    assert "input.keep" in drain()[-1].dead_letter.reason


def test_an_unknown_field_is_found_inside_json_text(deploy):
    deploy(Json[Purge]).train.enqueue('{"dry_run": true}')
    deploy(Json[Older])

    assert "input.dry_run" in drain()[-1].dead_letter.reason


@pytest.mark.parametrize(("given", "names"), [({"dry_run": True}, {"rehearse"}), ({}, set())])
def test_a_translated_field_is_set_only_if_the_old_one_was(deploy, given, names):
    deploy(Purge).train.enqueue(given)

    assert deploy(Translating).run().model_fields_set == names
