"""The command, the console and GraphQL queue a job alike."""

import io
import json
from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import Group

from manifests.models import Train
from manifests.trains.sync import store_trains
from operations.models import AuditEntry
from runs.models import QueueEntry
from tests.support.factories import UserFactory
from tests.support.interfaces import command
from tests.support.trains import Job, succeeds
from tests.trax.console.support import QUEUE, TRAINS, Console, links, row_url, text, url
from trax.testing import drain
from trax.trains import train

pytestmark = pytest.mark.django_db


@train(name="one_job.urgent", priority=9, queue="crm")
def urgent(run, job: Job):
    return job.n


@train(name="one_job.debounced", key=lambda job: job.folder, debounce=60)
def debounced(run, job: Job):
    return job.n


@pytest.fixture
def console(api):
    return Console(api.user)


@pytest.fixture(params=["command", "console", "graphql"])
def queue(request, api, console):
    def by_command(name, input, **options):
        flags = [f"--{option}={value}" for option, value in options.items()]
        return int(command("enqueue", name, json.dumps(input), *flags).out)

    def by_console(name, input, **options):
        page = console.submit(url(QUEUE, "add"), train=name, input=json.dumps(input), **options)
        return page.context["row"].pk

    def by_graphql(name, input, **options):
        given = {"trainName": name, "inputJson": json.dumps(input), **options}
        if "delay" in given:
            given["delay"] = f"PT{given['delay']}S"
        field = "workQueue { queueTrain(input: $job) { id } }"
        return api.mutate(field, job=("QueueTrainInput!", given))["id"]

    return {"command": by_command, "console": by_console, "graphql": by_graphql}[request.param]


def test_a_job_takes_its_trains_priority_and_queue(queue):
    entry = QueueEntry.objects.get(pk=queue(urgent.name, {"n": 7}))

    assert (entry.priority, entry.queue, entry.stored_input.masked()["n"]) == (9, "crm", 7)


def test_a_job_can_have_its_own_priority_queue_and_delay(queue):
    entry = QueueEntry.objects.get(pk=queue(urgent.name, {}, priority=0, queue="slow", delay=600))

    assert (entry.priority, entry.queue) == (0, "slow")
    assert (entry.run_at - entry.created_at).total_seconds() == pytest.approx(600, abs=60)


def test_a_debounced_train_merges_jobs_without_refs(queue):
    ids = {queue(debounced.name, {"folder": "a", "n": n}) for n in range(3)}

    entry = QueueEntry.objects.get()
    assert (ids, entry.stored_input.masked()["n"]) == ({entry.pk}, 2)


def test_it_is_audited_without_values(queue):
    job_id = queue(urgent.name, {"padding": "private"})

    details = AuditEntry.objects.latest("pk").details
    assert (details["id"], "private" in str(details)) == (job_id, False)


def test_a_ref_queues_once_and_is_never_merged():
    first = command("enqueue", debounced.name, '{"folder": "a"}', "--ref", "r")

    assert command("enqueue", debounced.name, '{"folder": "a"}', "--ref", "r").out == first.out
    assert command("enqueue", debounced.name, '{"folder": "a"}').out != first.out
    assert "other values" in command("enqueue", debounced.name, '{"n": 1}', "--ref", "r").err


def test_the_command_reads_standard_input_and_takes_a_time(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO('{"n": 3}'))

    command("enqueue", urgent.name, "-", "--run-at", "2100-01-01T00:00Z", "--priority", -5)

    entry = QueueEntry.objects.get()
    assert (entry.stored_input.masked()["n"], entry.priority) == (3, -5)
    assert entry.run_at == datetime(2100, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["misspelt"], "train: "),
        ([urgent.name, "{oops"], "input: It is not valid JSON"),
        ([urgent.name, '{"n": "many"}'], "input.n: "),
        ([urgent.name, "--ref", ""], "--ref: It cannot be blank."),
        ([urgent.name, "--delay", "nan"], "--delay: "),
        ([urgent.name, "--run-at", "2100-01-01"], "--run-at: The time has no offset."),
        ([urgent.name, "--queue", "a b"], "--queue: "),
    ],
)
def test_the_command_explains_a_mistake(arguments, message):
    output = command("enqueue", *arguments)

    assert message in output.err
    assert (output.code, QueueEntry.objects.count()) == (1, 0)


def test_the_form_shows_a_mistake_beside_its_field(console):
    page = console.submit(url(QUEUE, "add"), train=urgent.name, input='{"n": "many"}')

    assert page.context["form"].errors["input"][0].startswith("n: ")
    assert not QueueEntry.objects.exists()


def test_the_queue_and_the_trains_lead_to_the_form(console):
    row, _ = Train.objects.get_or_create(name=urgent.name)
    chosen = url(QUEUE, "add", train=urgent.name)

    assert all(url(QUEUE, "add") in links(console.get(url(name))) for name in (QUEUE, TRAINS))
    assert chosen in links(console.get(row_url(row)))
    assert console.get(chosen).context["form"]["train"].value() == urgent.name


def test_a_viewer_cannot_use_the_form():
    viewer = Console(UserFactory(role="Viewers"))

    assert viewer.get(url(QUEUE, "add")).status_code == 403
    assert viewer.submit(url(QUEUE, "add"), train=urgent.name).status_code == 403


def test_the_form_neither_offers_nor_queues_a_restricted_train(console):
    row, _ = Train.objects.get_or_create(name=urgent.name)
    row.restricted_to.add(Group.objects.create(name="CRM"))

    console.submit(url(QUEUE, "add"), train=urgent.name)

    assert urgent.name not in text(console.get(url(QUEUE, "add")))
    assert not QueueEntry.objects.exists()


def test_the_ref_of_a_finished_job_says_that_nothing_was_queued():
    store_trains()
    job_id = succeeds.enqueue(Job(n=1), ref="r")
    drain()
    said = f"Job {job_id} has this ref already, and has completed. Nothing was queued."

    console = Console(UserFactory(role="Operators"))
    page = console.submit(url(QUEUE, "add"), train=succeeds.name, input='{"n": 1}', ref="r")
    output = command("enqueue", succeeds.name, '{"n": 1}', "--ref", "r")

    assert said in text(page)
    assert "Queued as" not in text(page)
    assert (output.code, output.out.strip(), output.err.strip()) == (0, str(job_id), said)


def test_a_debounced_call_says_that_it_was_merged():
    job_id = command("enqueue", debounced.name, '{"folder": "a"}').out.strip()

    again = command("enqueue", debounced.name, '{"folder": "a", "n": 2}')

    assert again.err.strip() == f"Job {job_id} was waiting with the same key, and took this input."
