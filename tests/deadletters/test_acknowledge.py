from deadletters.models import DeadLetter
from tests.support import bulk
from tests.support.bulk import LETTERS
from tests.support.factories import DeadLetterFactory


def notes():
    return list(DeadLetter.objects.order_by("pk").values_list("status", "note"))


def test_only_awaiting_dead_letters_get_the_note(api):
    DeadLetterFactory()
    DeadLetterFactory(status="ACKNOWLEDGED", note="Earlier.")
    requeued = DeadLetterFactory(status="RETRIED")

    operation = bulk.run(api, "ACKNOWLEDGE", LETTERS, note="Known.")

    assert (operation["actionable"], bulk.counts(operation)) == (1, (2, 1, 1))
    assert bulk.failures(operation) == {requeued.pk: "It had already been requeued."}
    assert notes() == [("ACKNOWLEDGED", "Known."), ("ACKNOWLEDGED", "Earlier."), ("RETRIED", "")]


def test_an_undo_reopens_only_its_own_dead_letters(api):
    DeadLetterFactory()
    DeadLetterFactory(status="ACKNOWLEDGED", note="Earlier.")

    undo = bulk.undo(api, bulk.run(api, "ACKNOWLEDGE", LETTERS, note="By mistake."))

    assert bulk.counts(undo) == (1, 1, 0)
    assert notes() == [("AWAITING_INTERVENTION", ""), ("ACKNOWLEDGED", "Earlier.")]


def test_an_undo_leaves_a_later_acknowledgement_alone(api):
    letter = DeadLetterFactory()
    first = bulk.run(api, "ACKNOWLEDGE", LETTERS, note="First.")
    bulk.undo(api, first)
    bulk.run(api, "ACKNOWLEDGE", LETTERS, note="Second.")

    assert bulk.failures(bulk.undo(api, first)) == {letter.pk: "It has been changed since."}
    assert notes() == [("ACKNOWLEDGED", "Second.")]


def test_an_undo_does_not_reopen_a_job_that_was_queued_again(api):
    letter = DeadLetterFactory()
    acknowledged = bulk.run(api, "ACKNOWLEDGE", LETTERS, note="Known.")
    api.mutate(f"requeueExecution(id: {letter.run_id}) {{ success }}")

    undo = bulk.undo(api, acknowledged)

    assert bulk.failures(undo) == {letter.pk: "Its job has been queued again since."}
