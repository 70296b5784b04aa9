import pytest

from deadletters.models import DeadLetter
from manifests.models import Manifest
from runs.models import Run
from tests.support.factories import ManifestFactory, RunFactory
from tests.support.interfaces import command

pytestmark = pytest.mark.django_db


def distinct(model, column):
    return len(set(model.objects.values_list(column)))


@pytest.mark.parametrize("letters", [20, 75])
def test_it_makes_the_history_that_was_asked_for(letters):
    output = command("seed", "--manifests", 10, "--runs", 90, "--dead-letters", letters)

    assert output.code == 0
    assert Manifest.objects.filter(is_enabled=True, schedule_type="ON_DEMAND").count() == 10
    assert (Run.objects.count(), Run.objects.in_progress().count()) == (90, 30)
    assert min(distinct(Run, "train_name"), distinct(Run, "host_name")) > 2
    assert DeadLetter.objects.awaiting().count() == letters
    assert (distinct(DeadLetter, "manifest"), distinct(DeadLetter, "cause") > 2) == (10, True)


@pytest.mark.parametrize(("manifests", "runs"), [(4, 0), (4, 9), (0, 30)])
def test_every_seeded_dead_letter_can_be_requeued(manifests, runs):
    command("seed", "--manifests", manifests, "--runs", runs, "--dead-letters", 10)

    assert command("bulk", "requeue", "--all", "--yes", "--json").json["changed"] == 10


@pytest.mark.parametrize("factory", [RunFactory, ManifestFactory])
def test_it_refuses_a_database_that_is_in_use(factory):
    factory()

    output = command("seed", "--manifests", 5, "--runs", 5)

    assert (output.code, "Seed an empty one." in output.err) == (1, True)
    assert Run.objects.count() + Manifest.objects.count() == 1


def test_it_refuses_dead_letters_that_would_have_no_job():
    output = command("seed", "--runs", 3, "--dead-letters", 2)
    assert (output.code, "Give --manifests too." in output.err) == (1, True)
