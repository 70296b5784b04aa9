"""Groups, trains and hosts."""

import json
from datetime import timedelta

import pytest

from tests.support.factories import GroupFactory, RunFactory
from tests.support.interfaces import command
from tests.support.jobs import host
from trax.engine.heartbeat import Heartbeat

ANSWER = "{ success count message }"


def update_group(api, pk, changes):
    field = f"updateManifestGroup(id: {pk}, input: {{{changes}}}) {ANSWER}"
    return api.mutate(f"manifestGroups {{ {field} }}")


def group(api, pk):
    fields = "maxActiveJobs priority isEnabled"
    return tuple(api.query(f"manifestGroups {{ group(id: {pk}) {{ {fields} }} }}").values())


@pytest.mark.parametrize(
    ("changes", "count", "after"),
    [
        ("maxActiveJobs: 9", 1, (9, 1, True)),
        ("clearMaxActiveJobs: true", 1, (None, 1, True)),
        ("priority: 0, isEnabled: false, maxActiveJobs: null", 1, (2, 0, False)),
        ("priority: 1", 0, (2, 1, True)),
    ],
)
def test_an_edit_of_a_group_changes_what_it_names(api, changes, count, after):
    pk = GroupFactory(max_active_jobs=2, priority=1).pk

    assert (update_group(api, pk, changes)["count"], group(api, pk)) == (count, after)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("maxActiveJobs: 0", "maxActiveJobs: It must be from 1 to 1,000,000."),
        ("priority: 101, isEnabled: false", "priority: It must be from -100 to 100."),
        (
            "maxActiveJobs: 1, clearMaxActiveJobs: true",
            "Give maxActiveJobs or clearMaxActiveJobs, not both.",
        ),
        ("", "Give something to change."),
    ],
)
def test_an_invalid_edit_of_a_group_is_refused(api, changes, message):
    pk = GroupFactory().pk

    assert update_group(api, pk, changes) == {"success": False, "count": 0, "message": message}
    assert group(api, pk) == (None, 0, True)


def test_an_edit_of_an_unknown_group_is_refused(api):
    assert update_group(api, 404, "priority: 1")["message"] == "It no longer exists."


def test_disabling_several_groups_counts_those_that_changed(api):
    on, off, other = (GroupFactory(name=name, is_enabled=name != "b").pk for name in "abc")

    field = f"setManifestGroupsEnabled(ids: {[on, on, off, 0]}, enabled: false) {ANSWER}"

    assert api.mutate(f"manifestGroups {{ {field} }}")["count"] == 1
    assert [group(api, pk)[-1] for pk in (on, off, other)] == [False, False, True]


def trains(api, arguments=""):
    found = api.query(f"trains{arguments} {{ fullName inputJsonSchema isPaused maxActiveJobs }}")
    return {each.pop("fullName"): each for each in found}


def test_trains_are_listed_with_the_schema_of_their_input(api):
    command("sync")

    listed = trains(api)

    assert json.loads(listed["test.fails"]["inputJsonSchema"])["properties"]["n"]["default"] == 0
    assert listed["trax.prune"]["inputJsonSchema"] is None


def test_hide_admin_trains_hides_exactly_the_admin_train_names(api):
    command("sync")

    hidden = trains(api).keys() - trains(api, "(hideAdminTrains: true)").keys()

    assert list(hidden) == api.query("adminTrainNames") == ["trax.prune"]


def test_a_trains_pause_and_limit_change_only_when_named(api):
    """Neither an edit of the other one nor a sync resets them."""

    def state_after(changes):
        assert api.mutate(f'updateTrain(name: "test.fails", {changes}) {ANSWER}')["success"]
        command("sync")
        shown = trains(api)["test.fails"]
        return shown["isPaused"], shown["maxActiveJobs"]

    assert state_after("isPaused: true") == (True, None)
    assert state_after("maxActiveJobs: 2") == (True, 2)
    assert state_after("isPaused: false") == (False, 2)
    assert state_after("clearMaxActiveJobs: true") == (False, None)


def test_an_unknown_train_cannot_be_paused(api):
    answer = api.mutate(f'updateTrain(name: "misspelt", isPaused: true) {ANSWER}')

    assert (answer["success"], answer["message"]) == (False, "No train is named misspelt.")


def test_hosts_say_whether_they_are_online_and_how_busy(api, settings):
    settings.TRAX_NODE = "web-1"
    host("silent", silent_for=timedelta(minutes=1))
    heartbeat = Heartbeat(["test.fails"], 4)
    heartbeat.beat()
    RunFactory(host_id=heartbeat.host.pk)
    RunFactory(host_id=heartbeat.host.pk, state="COMPLETED")

    fields = "name online workerSlots currentlyRunning instanceId traxVersion lastHeartbeat"
    newest, oldest = (list(each.values()) for each in api.query(f"hosts {{ {fields} }}"))

    assert newest[:5] == ["web-1", True, 4, 1, str(heartbeat.host.pk)]
    assert oldest[:4] == ["silent", False, 8, 0]
