from playwright.sync_api import expect

from operations.actors import Actor
from operations.bulk import controls
from runs.filters import RunFilter
from runs.kinds import CANCEL
from tests.support.factories import DeadLetterFactory, RunFactory, many
from tests.trax.console.support import JOBS, row_url, url


def selected(page):
    return page.evaluate("getSelection().toString()")


def test_an_operations_page_updates_around_selected_text_until_it_ends(sign_in):
    many(RunFactory, 3, state="PENDING")  # the page would go on following a run in progress
    actor = Actor.command_line()
    operation = controls.start_now(CANCEL, actor, RunFilter(), {"per_second": 0.001})
    page = sign_in("--no-jobs")
    page.goto(row_url(operation))
    page.get_by_text(str(operation.pk)).select_text()

    controls.stop(operation.pk, actor)  # which adds "Ended" above the selection

    expect(page.get_by_text("Stopped by")).to_be_visible()
    assert selected(page) == str(operation.pk)
    shown = page.locator("#live dt").all_text_contents()
    polls = []
    page.on("request", polls.append)
    page.wait_for_timeout(2_500)
    assert polls == []
    page.reload()
    assert page.locator("#live dt").all_text_contents() == shown


def test_a_poll_keeps_an_open_form_with_its_text_and_focus(sign_in):
    letter = DeadLetterFactory()
    page = sign_in("--no-jobs")
    # This page is not live, so it is given a poll's answer: itself, with a notice at the top.
    page.goto(url(JOBS, "change", letter.run.entry_id))
    answer = page.content().replace(
        '<header class="heading">', '<p>News</p><header class="heading">'
    )
    page.get_by_text("Acknowledge…").click()
    page.get_by_label("Note").fill("Half a sent")

    page.evaluate("html => showPoll(document.getElementById('live'), html)", answer)

    expect(page.get_by_text("News")).to_be_visible()
    expect(page.get_by_label("Note")).to_be_focused()
    expect(page.get_by_label("Note")).to_have_value("Half a sent")


def test_focus_follows_a_cause_that_changes_places(sign_in):
    many(DeadLetterFactory, 2, cause="first")
    DeadLetterFactory(cause="second")
    page = sign_in("--no-jobs")
    page.locator("#requeue-first").focus()

    many(DeadLetterFactory, 2, cause="second")

    expect(page.locator(".causes code")).to_have_text(["second", "first"])
    expect(page.locator("#requeue-first")).to_be_focused()
