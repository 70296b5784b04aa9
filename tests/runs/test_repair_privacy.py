"""Finding and repairing jobs gives away no secret, and nothing of a restricted train."""

import json
import logging

import pytest
from django.contrib.auth.models import Group
from django.urls import reverse
from pydantic import BaseModel, ConfigDict, Field, SecretStr, model_validator

from manifests.models import Restriction, Train
from operations.models import AuditEntry, BulkOperation
from runs.models import Job, QueueEntry
from tests.support import bulk
from tests.support.factories import UserFactory
from tests.support.interfaces import Api, all_fields, command
from tests.support.jobs import change_waiting, stored_train
from trax.core.inputs.edits import HOLDS_A_SECRET
from trax.core.inputs.serialization import MASK
from trax.testing import drain

pytestmark = [pytest.mark.django_db, pytest.mark.slow]
SECRET, WRONG = "hunter2-token", "hunter3-token"
LISTS = {"EDIT": "workQueue", "REQUEUE": "deadLetters"}
FILTERS = {"EDIT": {"workQueue": {"status": "QUEUED"}}, "REQUEUE": bulk.LETTERS}
EXPORTS = {"queue": "runs_queueentry", "runs": "runs_run", "dead-letters": "deadletters_deadletter"}
each_kind = pytest.mark.parametrize("kind", LISTS)


class Hook(BaseModel):
    url: str = ""
    token: SecretStr | None = Field(default=None, alias="Token")


class Call(BaseModel):
    model_config = ConfigDict(extra="allow")

    customer: int
    password: SecretStr
    note: str = ""
    tags: list[str] = []
    hooks: list[Hook] = []

    @model_validator(mode="after")
    def _quotes_what_it_refuses(self):
        if self.tags:
            raise ValueError(f"Unknown tag {self.tags[0]}")
        if self.customer < 0:
            raise ValueError(f"Cannot sign in with {self.password.get_secret_value()}")
        return self


def calls(run, call: Call):
    raise ConnectionError(f"{call.password.get_secret_value()} was refused.")


@pytest.fixture(autouse=True)
def _a_dead_letter_and_a_queued_job():
    train = stored_train(calls, name="payroll", max_retries=0)
    call = Call(customer=4711, password=SECRET, hooks=[Hook(), Hook(Token=SECRET), Hook()])
    train.enqueue(call, ref="dead")
    drain()
    train.enqueue(call, ref="queued")


def counts(api, conditions):
    """How many rows of each list match, for a plan and on the list itself."""
    filters = {"CANCEL": "executions", "WITHDRAW": "workQueue", "REQUEUE": "deadLetters"}
    planned = [
        bulk.ask(api, "planBulkOperation", kind=kind, filter={name: conditions})["operation"]
        for kind, name in filters.items()
    ]
    given = ", ".join(f"{name}: {json.dumps(value)}" for name, value in conditions.items())
    fields = ("executions(%s) { totalCount }", "workQueue { workQueues(%s) { totalCount } }")
    fields += ("deadLetters { deadLetters(%s) { totalCount } }",)
    listed = [api.query(field % given)["totalCount"] for field in fields]
    assert listed == [plan["total"] if plan else 0 for plan in planned]
    return listed


def preview(api, kind, **correction):
    plan = bulk.plan(api, kind, FILTERS[kind], **correction)
    fields = "preview { changing failing rows { problem changes { field before after } } }"
    return api.query(f'bulkOperation(id: "{plan["id"]}") {{ {fields} }}')["preview"]


def by_command(kind, correction, *more):
    flags = [
        part for name, values in correction.items() for v in values for part in (f"--{name}", v)
    ]
    rows = ("--status", "queued") if kind == "EDIT" else ("--all",)
    output = command("bulk", kind.lower(), *rows, *flags, *more)
    return output.out + output.err


def downloaded(client, user, name):
    client.force_login(user)
    return client.get(reverse(f"admin:{EXPORTS[name]}_export")).getvalue().decode()


@pytest.mark.parametrize("path", ["password", "hooks.1.token", "hooks.-2.token", "*"])
@pytest.mark.parametrize("value", [SECRET, MASK, f'"{MASK}"'])
def test_no_filter_matches_a_secret_or_its_mask(api, path, value):
    condition = f"{path}={value}"

    assert counts(api, {"input": [condition]}) == [0, 0, 0]
    for name in EXPORTS:
        assert len(command("export", name, "--input", condition).out.splitlines()) == 1


def test_the_rest_of_the_input_does_match(api):
    assert counts(api, {"input": ["*=4711"]}) == [1, 2, 1]


@pytest.mark.parametrize(("text", "lines"), [(SECRET, 1), (SECRET[:6], 1), ("was refused", 2)])
def test_no_search_of_failures_matches_a_secret(text, lines):
    searches = {"runs": "--failure-reason-contains", "dead-letters": "--reason-contains"}

    for name, flag in searches.items():
        assert len(command("export", name, flag, text).out.splitlines()) == lines


@each_kind
@pytest.mark.parametrize(
    "correction",
    [
        {"rename": ["password=note"]},
        {"rename": ["hooks.1.token=note"]},
        {"rename": ["hooks.1=spare"]},
        {"rename": ["hooks=spare"]},
        {"rename": ["hooks.0=spare", "hooks.0.token=note"]},
        {"rename": ["note=password"]},
        {"unset": ["password"]},
        {"unset": ["hooks.0"]},
        {"set": ["hooks=[]"]},
        {"set": ["={}"]},
        {"set": ["hooks.1.token=null"]},
    ],
    ids=str,
)
def test_no_correction_moves_or_replaces_a_secret(api, kind, correction):
    before = bulk.every_row()

    [reason] = bulk.failures(bulk.run(api, kind, FILTERS[kind], **correction)).values()
    printed = by_command(kind, correction, "--yes")

    assert (HOLDS_A_SECRET in reason, HOLDS_A_SECRET in printed) == (True, True)
    assert bulk.every_row() == before


@each_kind
@pytest.mark.parametrize(
    "guessing",
    [
        lambda guess: {"set": [f"password={guess}"]},
        lambda guess: {"set": [f"hooks.1.Token={guess}"]},
        lambda guess: {"set": [f'tags=["{guess}"]']},
        lambda guess: {"set": [f"hooks.01.token={guess}"]},
        lambda guess: {"set": [f"hooks.-2.token={guess}"]},
        lambda guess: {
            "unset": ["hooks.0"],
            "set": ["hooks.0.token=null", f"hooks.1.token={guess}"],
        },
    ],
    ids=["its path", "its alias", "quoted", "padded index", "negative index", "shifted list"],
)
def test_a_right_guess_is_answered_like_a_wrong_one(api, kind, guessing):
    def answer(guess):
        given = bulk.ask(
            api, "planBulkOperation", kind=kind, filter=FILTERS[kind], **guessing(guess)
        )
        return preview(api, kind, **guessing(guess)) if given["success"] else given

    right, wrong = answer(SECRET), answer(WRONG)

    assert right == wrong
    assert right.get("failing") == 1 or HOLDS_A_SECRET in right["message"]


@each_kind
@pytest.mark.parametrize(
    "assignment",
    [
        f" password ={WRONG}",
        f"password.inner={WRONG}",
        f"hooks.0.token={WRONG}",
        f"hooks.0.Token={WRONG}",
        f'hooks=[{{"token": "{WRONG}"}}]',
        f'hooks=[{{"token": "{WRONG}"',
        f'={{"customer": 1, "password": "{WRONG}"}}',
    ],
)
def test_a_value_for_a_secret_is_refused_before_it_is_stored(api, kind, assignment):
    answers = [
        bulk.ask(api, "planBulkOperation", kind=kind, filter=FILTERS[kind], set=[assignment]),
        by_command(kind, {"set": [assignment]}, "--yes"),
    ]

    assert [HOLDS_A_SECRET in str(each) for each in answers] == [True, True]
    assert (WRONG in str(answers), BulkOperation.objects.count()) == (False, 0)


def test_a_secret_is_refused_though_this_process_lacks_its_trains_code():
    Job.objects.update(train_name="elsewhere")
    change_waiting(train_name="elsewhere")

    assert HOLDS_A_SECRET in by_command("EDIT", {"set": [f"password={WRONG}"]}, "--yes")
    assert not BulkOperation.objects.exists()


def test_a_correction_of_no_rows_keeps_no_value(api):
    nothing = {"workQueue": {"trainName": "none"}}

    bulk.accepted(bulk.start(api, "EDIT", nothing, 0, set=[f"password={WRONG}"]))

    assert BulkOperation.objects.get().options["set"] == [f"password={MASK}"]


def test_a_guess_that_an_earlier_edit_left_cannot_be_compared_with_a_secret(api):
    answers = []
    for guess in (SECRET, WRONG):
        assert bulk.run(api, "EDIT", FILTERS["EDIT"], set=[f"note={guess}"])["changed"] == 1
        answers.append(preview(api, "EDIT", rename=["hooks.0=spare", "hooks.0.token=note"]))

    assert answers[0] == answers[1]


@each_kind
def test_a_repair_and_its_undo_show_no_secret_and_keep_it(api, kind, caplog):
    caplog.set_level(logging.DEBUG, "trax")
    secrets = set(QueueEntry.objects.values_list("secrets", flat=True))

    refused = bulk.run(api, kind, FILTERS[kind], set=["customer=-1"])
    repaired = bulk.run(api, kind, FILTERS[kind], set=["customer=1", "spare=2"], unset=["hooks.2"])
    shown = [
        bulk.undo(api, repaired),
        *(
            api.query(f'bulkOperation(id: "{each["id"]}") {all_fields("BulkOperation")}')
            for each in (refused, repaired)
        ),
        by_command(kind, {"set": ["customer=-1"]}, "--yes"),
        by_command(kind, {"set": ["customer=2"]}, "--yes", "--json"),
        command("export", "audit").out,
        list(BulkOperation.objects.values()),
        list(BulkOperation.objects.values("batches__changes", "failures__reason")),
        caplog.text,
    ]

    assert (refused["failed"], repaired["changed"], shown[0]["changed"]) == (1, 1, 1)
    assert SECRET not in str(shown)
    assert set(QueueEntry.objects.values_list("secrets", flat=True)) == secrets


def test_neither_the_audit_log_nor_the_logs_get_a_value(api, caplog):
    caplog.set_level(logging.DEBUG, "trax")

    bulk.run(api, "EDIT", FILTERS["EDIT"], set=[f"note={WRONG}"])
    command("bulk", "edit", "--input", f"note={WRONG}", "--set", f"spare={WRONG}", "--yes")

    assert AuditEntry.objects.filter(name="bulkOperation").count() == 2
    assert WRONG not in command("export", "audit").out + caplog.text


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_has_the_input_without_its_secrets(api, client, name):
    for text in (command("export", name).out, downloaded(client, api.user, name)):
        assert ("4711" in text, SECRET in text) == (True, False)


class TestSomeoneWhoMayNotViewRuns:
    @pytest.fixture
    def user(self):
        letters = ["deadletters.view_deadletter", "deadletters.change_deadletter"]
        return UserFactory(permissions=[*letters, "runs.add_queueentry"])

    def test_the_export_of_dead_letters_has_no_input(self, client, user):
        text = downloaded(client, user, "dead-letters")

        assert ("payroll" in text, '""customer""' in text) == (True, False)

    def test_a_corrections_preview_has_only_its_counts(self, user):
        shown = preview(Api(user), "REQUEUE", set=["customer=1"])

        assert shown == {"changing": 1, "failing": 0, "rows": []}


class TestARestrictedTrain:
    """`api` is an Operator who is outside the train's group."""

    @pytest.fixture(autouse=True)
    def insider(self, _a_dead_letter_and_a_queued_job):
        user, group = UserFactory(role="Operators"), Group.objects.create(name="Payroll")
        user.groups.add(group)
        Restriction.objects.create(train=Train.objects.get(name="payroll"), group=group)
        return Api(user)

    @pytest.mark.parametrize("conditions", [{"input": ["*=4711"]}, {"externalId": "dead"}])
    def test_no_filter_finds_it(self, api, insider, conditions):
        assert (counts(api, conditions), all(counts(insider, conditions))) == ([0, 0, 0], True)

    @each_kind
    def test_it_cannot_be_corrected_by_its_ids(self, api, kind):
        before = bulk.every_row()
        ids = sorted({pk for rows in before.values() for pk in rows})

        answer = bulk.start(api, kind, {LISTS[kind]: {"ids": ids}}, 1, set=["customer=1"])

        assert (answer["success"], answer["matched"] or 0) == (False, 0)
        assert bulk.every_row() == before

    @each_kind
    def test_an_insiders_repair_can_be_neither_read_nor_undone(self, api, insider, kind):
        operation = bulk.run(insider, kind, FILTERS[kind], set=["customer=1"])

        assert (operation["changed"], bulk.read(api, operation)) == (1, None)
        assert bulk.control(api, "undo", operation)["refusal"] == "NOT_FOUND"

    @each_kind
    def test_whoever_has_lost_access_undoes_nothing(self, insider, kind):
        operation = bulk.run(insider, kind, FILTERS[kind], set=["customer=1"])
        insider.user.groups.remove(Group.objects.get(name="Payroll"))
        before = bulk.every_row()

        if (undoing := bulk.control(insider, "undo", operation))["success"]:
            bulk.carry_out(insider, undoing["operation"])

        assert bulk.every_row() == before

    @each_kind
    def test_whoever_has_lost_access_no_longer_sees_it_in_their_preview(
        self, insider, client, kind
    ):
        plan = bulk.plan(insider, kind, FILTERS[kind], set=["customer=1"])
        url = reverse("admin:operations_bulkoperation_change", args=[plan["id"]])
        client.force_login(insider.user)

        def shows_the_input():
            fields = "preview { rows { changes { before } } }"
            answer = insider.query(f'bulkOperation(id: "{plan["id"]}") {{ {fields} }}')
            return ["'4711'" in str(answer), ">4711<" in client.get(url).text]

        before = shows_the_input()
        insider.user.groups.remove(Group.objects.get(name="Payroll"))

        assert (before, shows_the_input()) == ([True, True], [False, False])

    @each_kind
    def test_a_preview_still_shows_other_trains(self, api, kind):
        train = stored_train(calls, name="open", max_retries=0)
        train.enqueue(Call(customer=5, password=SECRET))
        drain()
        train.enqueue(Call(customer=5, password=SECRET))

        [row] = preview(api, kind, set=["customer=1"])["rows"]

        assert row["changes"] == [{"field": "input.customer", "before": "5", "after": "1"}]

    @pytest.mark.parametrize("name", EXPORTS)
    def test_no_export_has_it(self, api, insider, client, name):
        assert "payroll" in downloaded(client, insider.user, name)
        assert len(downloaded(client, api.user, name).splitlines()) == 1

    def test_the_audit_log_hides_its_repair(self, api, insider, client):
        operation = bulk.run(insider, "EDIT", FILTERS["EDIT"], set=["customer=1"])
        seen = []
        for user in (insider.user, api.user):
            user.groups.add(Group.objects.get(name="Viewers"))
            client.force_login(user)
            export = client.get(reverse("admin:operations_auditentry_export"))
            seen.append(operation["id"] in export.getvalue().decode())

        assert seen == [True, False]
