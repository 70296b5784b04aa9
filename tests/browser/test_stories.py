import json

from playwright.sync_api import expect

from deadletters.grouping import cause_of
from deadletters.models import DeadLetter
from runs.models import QueueEntry, Run
from tests.support.factories import DeadLetterFactory, RunFactory, many
from tests.support.trains import noted


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def open_from_more(page, name):
    menu = page.get_by_role("navigation", name="Trax")
    if not (link := menu.get_by_role("link", name=name, exact=True)).is_visible():
        menu.get_by_text("More").click()
    link.click()


def test_an_operator_cancels_2500_runs(sign_in):
    """Filters, selects all, confirms, changes the pace, and opens the failures."""
    ended = many(RunFactory, 12, train_name="chosen", state="COMPLETED")
    many(RunFactory, 2_488, train_name="chosen")
    other = RunFactory()
    page = sign_in("--no-jobs")

    open_from_more(page, "Runs")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Train is", exact=True).fill("chosen")
    press(page, "Apply filters")
    expect(page).to_have_url("/admin/runs/run/?train_name=chosen")
    expect(page.get_by_role("button", name="Cancel…")).to_be_disabled()
    page.get_by_label("Select all 2,500").check()
    page.get_by_label(f"Tick run {other.pk - 1}").uncheck()
    expect(page.get_by_label("Select all 2,500")).not_to_be_checked()
    page.get_by_label("Select all 2,500").check()
    press(page, "Cancel…")

    page.get_by_label("Pace").fill("1")
    press(page, "Cancel 2,500 runs")
    press(page, "Pause")
    page.get_by_label("Pace").fill("2000")
    for _ in range(2):  # the second poll begins only once the first has been shown
        page.wait_for_event("requestfinished")
    expect(page.get_by_label("Pace")).to_have_value("2000")
    press(page, "Resume")
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "2500")
    expect(page.get_by_text("Finished: 2,488 of 2,500 asked to stop, 12 failed.")).to_be_visible()

    follow(page, "See all 12")
    follow(page, str(ended[-1].pk))
    expect(page.get_by_role("heading", name=f"Run {ended[-1].pk}")).to_be_visible()
    assert list(Run.objects.active().filter(cancel_requested=False)) == [other]


def test_an_operator_recovers_from_an_outage(sign_in, tmp_path):
    """A canary stops a requeue that comes too early. After the fix, a paced one succeeds."""
    train = "test.fails_until_fixed"
    job = {"n": 1, "folder": str(tmp_path)}
    cause = cause_of(train, "ConnectionError", "", "Request 1 was refused.")
    many(DeadLetterFactory, 20, train_name=train, cause=cause, run__job__input=json.dumps(job))
    unrelated = DeadLetterFactory()
    page = sign_in()

    def plan_the_top_cause():
        follow(page, "Causes")
        page.get_by_role("button", name="Requeue…").first.click()

    follow(page, train)
    press(page, "Pause")
    expect(page.get_by_text("is paused")).to_be_visible()
    plan_the_top_cause()
    page.get_by_label("Canary").fill("3")
    press(page, "Requeue 20 dead letters")
    expect(page.get_by_text("3 queued")).to_be_visible()
    operation = page.url
    pause = page.get_by_role("button", name="Pause")
    place = pause.evaluate("button => button.getBoundingClientRect().x")

    follow(page, "Overview")
    follow(page, train)
    press(page, "Resume")
    expect(page.get_by_text("is not paused")).to_be_visible()
    page.goto(operation)
    expect(page.get_by_text("The canary braked: 3 of 3 jobs did not complete.")).to_be_visible()
    assert pause.evaluate("button => button.getBoundingClientRect().x") == place
    press(page, "Resume")
    follow(page, "Go back")
    press(page, "Stop")
    expect(page.get_by_text("17 untouched")).to_contain_text("Stopped by")

    (tmp_path / "fixed").touch()
    plan_the_top_cause()
    page.get_by_label("Pace").fill("20")
    press(page, "Requeue 20 dead letters")
    expect(page.get_by_text("20 completed")).to_be_visible()
    assert len(noted(tmp_path, "completed")) == 20
    assert list(DeadLetter.objects.awaiting()) == [unrelated]


def test_the_console_works_on_a_phone_without_javascript(sign_in):
    """Requeues one dead letter by keyboard alone, and no page scrolls sideways."""
    ticked, _ = many(DeadLetterFactory, 2, reason="x" * 500)
    page = sign_in("--no-jobs", java_script_enabled=False, viewport={"width": 360, "height": 700})

    def fits():
        return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    assert fits()
    page.get_by_text("More", exact=True).press("Enter")
    page.get_by_role("link", name="Dead letters", exact=True).press("Enter")
    page.get_by_label(f"Tick dead letter {ticked.pk}").press("Space")
    assert fits()
    page.get_by_role("button", name="Requeue…").press("Enter")
    page.get_by_role("button", name="Requeue 1 dead letter").press("Enter")
    expect(page.get_by_text("Finished: 1 of 1 done")).to_be_visible()
    assert fits()
    assert QueueEntry.objects.queued().get().dead_letters.get() == ticked


def test_an_operator_overrides_a_rate_and_queues_a_job(sign_in):
    page = sign_in()

    follow(page, "Trains")
    follow(page, "test.succeeds")
    page.get_by_label("Most starts").fill("5/s")
    press(page, "Set the rate")
    expect(page.get_by_text("5/s, set by an operator")).to_be_visible()
    press(page, "Use the code's rate")
    expect(page.get_by_text("set by an operator")).to_have_count(0)
    follow(page, "Queue a job")
    page.get_by_label("Input").fill('{"n": 7}')
    press(page, "Queue the job")

    expect(page.get_by_text("Queued as job")).to_be_visible()
    assert QueueEntry.objects.get(train_name="test.succeeds").stored_input.masked()["n"] == 7
