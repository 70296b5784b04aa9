import pytest

from manifests.models import Manifest
from operations.models import AuditEntry
from runs.models import Job
from tests.support.batches import forbid_ref, job
from trax import testing

TWO_OF_FOUR_BAD = [job("a-1"), job("a-2", train=""), job("a-3", priority=999), job("a-4")]
resources = pytest.mark.parametrize(("write", "model"), [("queue", Job), ("create", Manifest)])


@resources
def test_partial_mode_fails_only_the_invalid_items(interface, write, model):
    answer = getattr(interface, write)(TWO_OF_FOUR_BAD)

    assert answer.accepted
    assert [(r["index"], r["ref"], r["status"]) for r in answer.results] == [
        (0, "a-1", 201),
        (1, "a-2", 422),
        (2, "a-3", 422),
        (3, "a-4", 201),
    ]
    assert [list(r["error"]["fields"]) for r in answer.results[1:3]] == [["train"], ["priority"]]
    assert answer.counts == {"created": 2, "failed": 2}
    assert dict(model.objects.values_list("external_id", "pk")) == {
        "a-1": answer.ids[0],
        "a-4": answer.ids[3],
    }


@resources
def test_the_same_batch_again_finds_the_same_rows(interface, write, model):
    first, second = (getattr(interface, write)(TWO_OF_FOUR_BAD) for _ in range(2))

    assert (second.statuses, second.ids) == ([200, 422, 422, 200], first.ids)
    assert second.counts == {"existing": 2, "failed": 2}
    assert model.objects.count() == 2


@resources
def test_atomic_mode_stores_nothing_if_any_item_is_invalid(interface, write, model):
    answer = getattr(interface, write)(TWO_OF_FOUR_BAD, "atomic")

    assert not answer.accepted
    assert (answer.statuses, answer.ids) == ([424, 422, 422, 424], [None] * 4)
    assert answer.counts == {"failed": 2, "not_applied": 2}
    assert not model.objects.exists()


@resources
def test_a_repeated_ref_conflicts_only_if_its_values_differ(interface, write, model):
    answer = getattr(interface, write)([job("a"), job("a", priority=0), job("a", input={"n": 1})])

    assert answer.statuses == [201, 200, 409]
    assert answer.ids == [model.objects.get().pk] * 2 + [None]


@resources
@pytest.mark.parametrize(
    ("mode", "statuses", "kept"),
    [("partial", [201, 500, 201], ["a", "c"]), ("atomic", [424, 500, 424], [])],
)
def test_a_database_error_is_blamed_on_its_item(interface, write, model, mode, statuses, kept):
    forbid_ref(model._meta.db_table, "b")

    assert getattr(interface, write)([job("a"), job("b"), job("c")], mode).statuses == statuses
    assert sorted(model.objects.values_list("external_id", flat=True)) == kept


def test_a_child_can_depend_on_an_earlier_item(interface):
    answer = interface.create([job("parent"), job("child", depends_on="parent")])

    assert answer.statuses == [201, 201]
    assert Manifest.objects.get(external_id="child").depends_on_id == answer.ids[0]


def test_an_item_fails_if_its_parent_failed_or_is_unknown(interface):
    answer = interface.create(
        [
            job("parent"),
            job("child", depends_on="parent"),
            job("broken", cron="every day"),
            job("orphan", depends_on="broken"),
            job("grandchild", depends_on="orphan"),
            job("stray", depends_on="nobody"),
        ]
    )

    assert answer.statuses == [201, 201, 422, 424, 424, 422]
    assert "parent failed" in answer.results[3]["error"]["title"]


@pytest.mark.parametrize(
    ("fields", "invalid_field"),
    [
        ({"ref": None}, "ref"),
        ({"ref": "a\x00b"}, "ref"),
        ({"ref": "\ud800"}, "ref"),
        ({"train": "nobody.wrote.this"}, "train"),
        ({"input": {"n": "many"}}, "input.n"),
        ({"input": {"m": 1}}, "input.m"),
        ({"cron": "* * * * * *"}, "cron"),
        ({"cron": "0 0 30 2 *"}, "cron"),
        ({"timezone": "Mars/Olympus"}, "timezone"),
        ({"run_at": "2030-01-01T00:00:00"}, "run_at"),
        ({"interval_seconds": 0}, "interval_seconds"),
        ({"interval_seconds": 5, "cron": "* * * * *"}, "cron"),
        ({"depends_on": "bad"}, "depends_on"),
    ],
    ids=ascii,
)
def test_an_invalid_item_names_its_field(interface, fields, invalid_field):
    answer = interface.create([job("bad") | fields, job("good")])

    assert answer.statuses == [422, 201]
    assert invalid_field in answer.results[0]["error"]["fields"]


def test_text_that_is_not_json_fails_only_its_item(api):
    items = [job("a", inputJson="{oops"), job("b")]
    call = "queueTrains(items: $items) { results { status error { fields { field } } } }"
    answer = api.mutate(f"workQueue {{ {call} }}", items=("[QueueItem!]!", items))

    assert answer["results"] == [
        {"status": 422, "error": {"fields": [{"field": "inputJson"}]}},
        {"status": 201, "error": None},
    ]


def test_queued_items_run_in_order_of_priority_with_their_inputs(interface):
    interface.queue([job("low", input={"n": 1}), job("high", input={"n": 2**53 + 1}, priority=9)])

    assert [run.output for run in testing.drain()] == ['{"n": 9007199254740993}', '{"n": 1}']


def test_a_batch_is_audited_without_its_contents(interface):
    interface.queue(TWO_OF_FOUR_BAD)

    entry = AuditEntry.objects.get()
    assert (entry.name, entry.actor) == ("queueTrains", f"apikey:{interface.api.key_name}")
    assert "a-1" not in str(entry.details)


def test_a_batch_logs_its_counts(interface, caplog):
    caplog.set_level("INFO")

    interface.queue(TWO_OF_FOUR_BAD)

    assert "mode=partial items=4 created=2 existing=0 updated=0 deleted=0 failed=2" in caplog.text


def test_the_queries_of_a_batch_do_not_grow_with_its_items(v1, django_assert_max_num_queries):
    v1.create([job("warm")])

    with django_assert_max_num_queries(35):
        assert v1.create([job(f"m{n}", cron="0 2 * * *") for n in range(500)]).counts == {
            "created": 500
        }
