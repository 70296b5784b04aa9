import pytest

from deadletters.models import DeadLetter
from manifests.models import Manifest
from runs.models import QueueEntry, Run, RunState
from tests.support.batches import job
from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory, RunFactory
from trax import testing


def versioned(ref, version=1, **fields):
    return {"ref": ref, "version": version, **fields}


def test_a_stale_or_unknown_item_fails_alone(interface):
    interface.create([job("a"), job("b"), job("c")])

    answer = interface.update(
        [
            versioned("a", priority=5),
            versioned("b", 7, priority=5),
            versioned("nobody"),
            {"ref": "c"},
        ]
    )

    assert answer.statuses == [200, 412, 404, 422]
    assert answer.results[0]["version"] == 2
    assert list(Manifest.objects.order_by("pk").values_list("priority", "version")) == [
        (5, 2),
        (0, 1),
        (0, 1),
    ]


def test_an_update_that_changes_nothing_keeps_the_version(interface):
    interface.create([job("a", priority=5)])

    answer = interface.update([versioned("a", priority=5)])

    assert (answer.counts, answer.results[0]["version"]) == ({"existing": 1}, 1)


def test_running_does_not_raise_the_version(interface, api):
    interface.create([job("a")])
    api.mutate('triggerManifest(externalId: "a") { success }')

    assert len(testing.drain()) == 1
    assert Manifest.objects.get().version == 1


def test_a_new_schedule_replaces_the_old_one(interface):
    interface.create([job("a", cron="0 2 * * *", timeout_seconds=5)])

    interface.update([versioned("a", interval_seconds=60)])

    stored = Manifest.objects.values_list("schedule_type", "cron", "timeout_seconds").get()
    assert stored == ("INTERVAL", "", 5)


def test_null_clears_a_field(interface):
    interface.create([job("a", interval_seconds=60, timeout_seconds=5)])

    interface.update([versioned("a", interval_seconds=None, timeout_seconds=None)])

    stored = Manifest.objects.values_list("schedule_type", "next_run_at", "timeout_seconds").get()
    assert stored == ("ON_DEMAND", None, None)


def test_a_cycle_is_refused_however_long(interface):
    interface.create(
        [job("a"), job("b", depends_on="a"), job("c", depends_on="b"), job("d", depends_on="c")]
    )

    answer = interface.update([versioned("a", depends_on="d")])

    assert answer.results[0]["error"]["fields"] == {"depends_on": "This would make a cycle."}


def test_an_update_also_applies_to_the_queued_entry(interface, api):
    interface.create([job("a", input={"n": 1})])
    api.mutate('triggerManifest(externalId: "a") { success }')

    interface.update([versioned("a", input={"n": 2}, group="other")])

    assert [run.output for run in testing.drain()] == ['{"n": 2}']


def test_what_was_read_can_be_sent_back_without_losing_a_secret(v1):
    [pk] = v1.create(
        [job("a", train="test.signs_in", input={"customer_id": 1, "password": "hunter22"})]
    ).ids
    [read] = v1.api.http.get(f"/v1/manifests?ids={pk}").json()["data"]
    assert "hunter22" not in str(read)

    v1.update([versioned("a", input=read["input"] | {"customer_id": 2})])

    stored = Manifest.objects.get().stored_input.revealed()
    assert (stored["customer_id"], stored["password"]) == (2, "hunter22")


def test_deleting_withdraws_the_queued_entry_and_keeps_the_history(interface):
    manifest = ManifestFactory(external_id="a")
    run = RunFactory(manifest=manifest, state=RunState.COMPLETED)
    entry = EntryFactory(manifest=manifest)

    answer = interface.delete([versioned("a")])

    assert (answer.statuses, answer.counts) == ([200], {"deleted": 1})
    assert not Manifest.objects.exists()
    assert Run.objects.get().pk == run.pk
    assert QueueEntry.objects.get(pk=entry.pk).status == "CANCELLED"


def test_deleting_a_manifest_reopens_its_requeued_dead_letter(interface, api):
    letter = DeadLetterFactory(manifest=ManifestFactory(external_id="a"))
    requeue = f"deadLetters {{ requeueDeadLetter(id: {letter.pk}) {{ success }} }}"
    api.mutate(requeue)

    assert interface.delete([versioned("a")]).statuses == [200]

    assert DeadLetter.objects.awaiting().count() == 1
    assert api.mutate(requeue)["success"]


@pytest.mark.parametrize(
    "use",
    [
        lambda m: RunFactory(manifest=m),
        lambda m: DeadLetterFactory(manifest=m),
        lambda m: ManifestFactory(depends_on=m, schedule_type="DEPENDENT"),
    ],
    ids=["active run", "dead letter", "dependent"],
)
def test_a_manifest_in_use_is_not_deleted(interface, use):
    use(ManifestFactory(external_id="a"))
    ManifestFactory(external_id="b")

    assert interface.delete([versioned("a"), versioned("b", 2), versioned("nobody")]).statuses == [
        409,
        412,
        404,
    ]
    assert Manifest.objects.filter(external_id__in="ab").count() == 2


def test_a_parent_can_be_deleted_after_its_child_in_one_batch(interface):
    interface.create([job("parent"), job("child", depends_on="parent")])

    assert interface.delete([versioned("child"), versioned("parent")], "atomic").statuses == [
        200,
        200,
    ]
    assert not Manifest.objects.exists()


def test_masked_secrets_in_a_reordered_list_are_refused(v1):
    def accounts(*pairs):
        return [{"customer_id": number, "password": password} for number, password in pairs]

    v1.create([job("a", train="test.signs_all_in", input=accounts((1, "first"), (2, "second")))])
    [one, two] = Manifest.objects.get().stored_input.masked()

    answer = v1.update(
        [versioned("a", input=[two, one]), versioned("a", input=accounts((2, "second")))]
    )

    assert answer.statuses == [422, 200]
    assert list(answer.results[0]["error"]["fields"]) == ["input.0.password", "input.1.password"]


def test_an_update_that_leaves_a_secret_out_removes_it(v1):
    v1.create([job("a", train="test.signs_in", input={"customer_id": 1, "password": "hunter22"})])

    v1.update([versioned("a", input={"customer_id": 1})])

    assert "hunter22" not in Manifest.objects.get().secrets
