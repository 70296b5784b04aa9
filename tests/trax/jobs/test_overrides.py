"""The command, the console and GraphQL override a train's limit and rate alike."""

import pytest

from manifests.models import Train
from manifests.trains.sync import store_trains
from tests.support.interfaces import command
from tests.trax.console.support import TRAINS, Console, row_url, text, url
from trax.engine.loader import Loader
from trax.trains import train

NAME = "overrides.paced"


@pytest.fixture(autouse=True)
def row(db):
    train(name=NAME, limit=20, rate="10/s", queue="crm")(lambda run: None)
    store_trains()
    return Train.objects.get(name=NAME)


@pytest.fixture(params=["command", "console", "graphql"])
def override(request, api, row):
    """Sets the `limit` or the `rate`, and returns what the interface said."""

    def by_command(what, value):
        output = command("train", what, NAME, value)
        return output.out + output.err

    def by_console(what, value):
        field = {"limit": "max_active_jobs", "rate": "rate"}[what]
        data = {"none": {field: ""}, "default": {"from_code": 1}}.get(value, {field: value})
        return text(Console(api.user).submit(url(TRAINS, what, row), **data))

    def by_graphql(what, value):
        limits = {"none": "clearMaxActiveJobs: true", "default": "resetMaxActiveJobs: true"}
        limit = limits.get(value, f"maxActiveJobs: {value}")
        argument = f'rate: "{value}"' if what == "rate" else limit
        return api.mutate(f'updateTrain(name: "{NAME}", {argument}) {{ message }}')["message"]

    return {"command": by_command, "console": by_console, "graphql": by_graphql}[request.param]


def stored(*columns):
    return Train.objects.values_list(*columns).get(name=NAME)


def test_a_limit_is_set_lifted_and_returned_to_the_codes(override):
    for value, expected in [(3, (3, True)), ("none", (None, True)), ("default", (20, False))]:
        override("limit", value)
        assert stored("max_active_jobs", "limit_is_overridden") == expected


def test_a_rate_is_set_lifted_and_returned_to_the_codes(override):
    steps = [("5/m", ("5/m", True)), ("none", ("", True)), ("default", ("10/s", False))]
    for value, expected in steps:
        override("rate", value)
        assert stored("rate", "rate_is_overridden") == expected


def test_a_bad_rate_is_explained(override):
    assert " Give 1 to 999,999 starts" in override("rate", "fast")
    assert stored("rate", "rate_is_overridden") == ("10/s", False)


def test_every_interface_shows_the_codes_value_beside_an_override(api, row):
    assert "overrides the code's rate (10/s)" in command("train", "rate", NAME, "5/m").err

    page = text(Console(api.user).get(row_url(row)))
    assert "crm" in page
    assert "20, as in the code." in page
    assert "5/m, set by an operator. The code has 10/s." in page
    expected = {
        "fullName": NAME,
        "queue": "crm",
        "rate": "5/m",
        "rateInCode": "10/s",
        "rateIsOverridden": True,
        "maxActiveJobsInCode": 20,
        "maxActiveJobsIsOverridden": False,
    }
    assert expected in api.query(f"trains {{ {' '.join(expected)} }}")


def test_graphql_refuses_a_limit_together_with_a_reset(api):
    arguments = f'name: "{NAME}", maxActiveJobs: 3, resetMaxActiveJobs: true'

    assert api.mutate(f"updateTrain({arguments}) {{ success }}") == {"success": False}


def deploy_newer_code():
    Train.objects.filter(name=NAME).update(rate="5/s", rate_in_code="5/s")


@pytest.mark.django_db(transaction=True)
def test_an_older_node_that_loads_another_train_keeps_the_newer_rate():
    loader = Loader(lambda trains: None)
    loader.step()
    deploy_newer_code()
    train(name="overrides.other")(lambda run: None)

    loader.step()

    assert stored("rate") == ("5/s",)
    assert Train.objects.filter(name="overrides.other").exists()


def test_an_older_process_that_pauses_another_train_keeps_the_newer_rate():
    deploy_newer_code()
    train(name="overrides.other")(lambda run: None)

    assert command("train", "pause", "overrides.other").code == 0

    assert stored("rate") == ("5/s",)
