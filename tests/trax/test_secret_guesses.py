"""No answer or preview tells a right guess at someone else's secret from a wrong one."""

import json
from hashlib import sha256
from io import BytesIO

import pytest
from django.db import transaction
from pydantic import BaseModel, ConfigDict, Field, SecretStr, model_validator

from manifests.models import Manifest, Train
from operations.actors import Actor
from operations.batches.items import Effect
from operations.batches.writes import Mode, write_batch
from runs.items import QUEUE_TRAINS
from runs.models import QueueEntry
from tests.support import bulk
from tests.support.factories import UserFactory
from tests.support.interfaces import Api
from tests.support.jobs import stored_train
from trax.core.errors import Invalid
from trax.core.inputs.serialization import MASK
from trax.imports.targets import plan_import
from trax.jobs.manifest_writes import CREATE_MANIFESTS, EDIT_MANIFEST, UPSERT_MANIFESTS
from trax.testing import drain
from trax.trains import train

pytestmark = pytest.mark.django_db
RIGHT, WRONG = "4821", "4822"


class Card(BaseModel):
    model_config = ConfigDict(extra="allow")

    pin: SecretStr = Field(alias="PIN")
    puk: SecretStr = SecretStr("00000000")
    left: str = ""
    right: str = ""
    hint: str = ""
    confirm: str = ""
    quoted: str = ""

    @model_validator(mode="after")
    def _compares_with_the_pin(self):
        pin = self.pin.get_secret_value()
        if self.hint == pin or self.confirm not in {"", pin}:
            raise ValueError("That does not go with the PIN")
        if self.quoted:
            raise ValueError(f"{self.quoted} does not go with {pin}")
        return self


def unlocks(run, card: Card):
    raise ConnectionError


@pytest.fixture(autouse=True)
def unlock():
    return stored_train(unlocks, name="unlock", max_retries=0, key=lambda it: it.left + it.right)


@pytest.fixture
def owner():
    return Actor.signed_in(UserFactory(role="Operators"))


@pytest.fixture
def other():
    return Actor.signed_in(UserFactory(role="Operators"))


def item(pin=RIGHT, **more):
    return {"ref": "card", "train": "unlock", "input": {"pin": pin, **more}}


def send(writer, values, actor, mode=Mode.PARTIAL):
    return write_batch(writer, [values], actor, mode).results[0]


def same_for_both(ask):
    """Return what `ask` answers for the right guess, having checked it against a wrong one."""
    answers = []
    for guess in (RIGHT, WRONG):
        with transaction.atomic():
            answers.append(ask(guess))
            transaction.set_rollback(True)
    assert answers[0] == answers[1]
    return answers[0]


def plan_of(target, values, actor):
    """The rows of an import's plan, as the API lists them."""
    plan = plan_import(target, BytesIO(json.dumps(values).encode()), "cards.jsonl", actor)
    return Api(actor.user).http.get(f"/v1/operations/{plan.pk}/rows").getvalue().decode()


@pytest.mark.parametrize("writer", [QUEUE_TRAINS, CREATE_MANIFESTS])
@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("from_command_line", [False, True])
def test_only_its_sender_can_repeat_a_ref(writer, mode, from_command_line, owner, other):
    sender = Actor.command_line() if from_command_line else owner
    send(writer, item(), sender)

    assert same_for_both(lambda guess: send(writer, item(guess), other, mode)).status == 409
    assert send(writer, item(), sender).effect is Effect.EXISTING
    assert send(writer, item(WRONG), sender).status == 409


def test_a_user_is_one_sender_through_all_their_keys(owner):
    def status():
        body = {"items": [item()]}
        answer = Api(owner.user).http.post("/v1/queue/batch", body, content_type="application/json")
        return answer.json()["results"][0]["status"]

    assert [status(), status()] == [201, 200]


def test_code_and_the_command_line_are_one_sender(unlock):
    unlock.enqueue({"pin": RIGHT}, ref="card")

    assert send(QUEUE_TRAINS, item(), Actor.command_line()).effect is Effect.EXISTING


def test_anyone_can_repeat_a_job_without_secrets(owner, other):
    stored_train(lambda run: None, name="plain")
    send(QUEUE_TRAINS, {"ref": "a", "train": "plain"}, owner)

    assert send(QUEUE_TRAINS, {"ref": "a", "train": "plain"}, other).effect is Effect.EXISTING


@pytest.mark.parametrize(
    ("target", "writer"), [("queue", QUEUE_TRAINS), ("manifests", CREATE_MANIFESTS)]
)
@pytest.mark.parametrize("more", [{}, {"left": "x"}])
def test_an_imports_plan_confirms_no_guess(target, writer, more, owner, other):
    send(writer, item(), owner)

    plan = same_for_both(lambda guess: plan_of(target, item(guess, **more), other))

    assert ("someone else sent it" if target == "queue" else "secrets in input") in plan


@pytest.mark.parametrize("writer", [EDIT_MANIFEST, UPSERT_MANIFESTS])
@pytest.mark.parametrize(
    ("prepare", "more", "status"),
    [
        (lambda: None, {}, 200),
        (lambda: None, {"version": 7}, 412),
        (lambda: Manifest.objects.update(is_declared=True), {}, 422),
        (lambda: Train.objects.update(is_guarded=True), {}, 403),
    ],
)
def test_giving_a_manifests_secret_is_a_change(writer, prepare, more, status, other):
    send(CREATE_MANIFESTS, item(), Actor.command_line())
    prepare()

    result = same_for_both(lambda guess: send(writer, item(guess, puk=MASK) | more, other))

    assert result.status == status


def test_a_mask_or_ones_own_secret_changes_nothing(owner, other):
    send(CREATE_MANIFESTS, item(), owner)

    assert send(EDIT_MANIFEST, item(), owner).effect is Effect.EXISTING
    assert send(EDIT_MANIFEST, item(MASK, puk=MASK), other).effect is Effect.EXISTING
    assert send(EDIT_MANIFEST, item(MASK, puk=MASK, left="x"), other).effect is Effect.UPDATED
    assert send(EDIT_MANIFEST, item(left="x"), owner).effect is Effect.EXISTING


def test_giving_one_secret_tells_nothing_about_another(owner, other):
    send(CREATE_MANIFESTS, item(), owner)
    send(EDIT_MANIFEST, item(MASK, puk="12345678"), other)

    result = same_for_both(lambda guess: send(EDIT_MANIFEST, item(guess, puk=MASK), other))

    assert result.effect is Effect.UPDATED
    assert send(EDIT_MANIFEST, item(MASK, puk="12345678"), other).effect is Effect.EXISTING


def test_an_alias_beside_a_mask_confirms_no_guess(owner, other):
    send(CREATE_MANIFESTS, item(), owner)

    same_for_both(lambda guess: send(EDIT_MANIFEST, item(MASK, puk=MASK, PIN=guess), other))


def test_an_undo_gives_a_secret_back_to_its_sender(owner, other):
    send(CREATE_MANIFESTS, item(), owner)
    api = Api(other.user)
    plan = plan_import("manifests", BytesIO(json.dumps(item(WRONG)).encode()), "a.jsonl", other)
    bulk.undo(api, bulk.carry_out(api, {"id": str(plan.pk)}))

    assert Manifest.objects.get().version == 3
    assert same_for_both(lambda guess: send(EDIT_MANIFEST, item(guess), other)).version == 4
    assert send(EDIT_MANIFEST, item(), owner).effect is Effect.EXISTING


def test_a_validators_message_gives_away_no_kept_secret(owner, other):
    send(CREATE_MANIFESTS, item(), owner)

    result = same_for_both(lambda guess: send(EDIT_MANIFEST, item(MASK, quoted=guess), other))

    assert result.status == 422
    assert RIGHT not in result.reason


def test_a_key_that_spells_a_secret_by_chance_is_not_refused(owner, other):
    send(CREATE_MANIFESTS, item(), owner)

    def spell(guess):
        return send(EDIT_MANIFEST, item(MASK, left=guess[:2], right=guess[2:]), other)

    assert same_for_both(spell).effect is Effect.UPDATED


def test_a_key_cannot_be_a_hash_of_a_secret():
    hashed = train(
        unlocks,
        name="hashed",
        key=lambda card: sha256(card.pin.get_secret_value().encode()).hexdigest(),
    )

    with pytest.raises(Invalid, match="depend on one"):
        hashed.enqueue({"pin": RIGHT})


@pytest.mark.parametrize("kind", ["EDIT", "REQUEUE"])
@pytest.mark.parametrize(("field", "changing"), [("hint", 1), ("confirm", 0)])
def test_a_corrections_plan_confirms_no_guess(api, unlock, kind, field, changing):
    unlock.enqueue({"pin": RIGHT})
    if kind == "REQUEUE":
        drain()
    rows = {"workQueue": {"status": "QUEUED"}} if kind == "EDIT" else bulk.LETTERS

    def preview(guess):
        plan = bulk.plan(api, kind, rows, set=[f"{field}={guess}"])
        fields = "preview { changing failing rows { problem } }"
        return api.query(f'bulkOperation(id: "{plan["id"]}") {{ {fields} }}')["preview"]

    assert same_for_both(preview)["changing"] == changing


def test_a_correction_keeps_the_real_secret(api, unlock):
    unlock.enqueue({"pin": RIGHT})

    bulk.carry_out(api, bulk.plan(api, "EDIT", {"workQueue": {"status": "QUEUED"}}, set=["hint=x"]))

    stored = QueueEntry.objects.get().stored_input.revealed()
    assert (stored["pin"], stored["hint"]) == (RIGHT, "x")


def test_a_plan_accepts_secrets_whose_order_depends_on_their_values(api):
    class Ring(BaseModel):
        keys: frozenset[SecretStr]
        label: str = ""

    def opens(run, ring: Ring): ...

    stored_train(opens, name="opens").enqueue({"keys": [f"key-{n}" for n in "abcdefghijkl"]})
    plan = bulk.plan(api, "EDIT", {"workQueue": {"status": "QUEUED"}}, set=["label=x"])

    answer = api.query(f'bulkOperation(id: "{plan["id"]}") {{ preview {{ changing }} }}')

    assert answer["preview"]["changing"] == 1
