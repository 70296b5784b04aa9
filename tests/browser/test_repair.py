from playwright.sync_api import expect

from tests.browser.test_stories import follow, open_from_more, press
from tests.support.jobs import ended
from tests.support.trains import Job, fails_until_fixed, noted, taxes
from trax.trains import get_job


def test_from_a_customer_id_to_a_corrected_job_that_completes(sign_in, tmp_path):
    """On a phone, where no page may scroll sideways."""
    (tmp_path / "fixed").touch()
    wrong = str(tmp_path / "wrong")
    fails_until_fixed.enqueue_many([Job(n=n, folder=wrong) for n in (4711, 4712)])
    page = sign_in(viewport={"width": 360, "height": 700})

    def fits():
        return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("searchbox", name="Find a job").fill("4711")
    press(page, "Find")
    expect(page.get_by_text("Dead-lettered")).to_be_visible()
    expect(page.locator(".reason")).to_have_text("Request 4711 was refused.")
    assert fits()
    job = page.url

    follow(page, "Requeue with a correction…")
    page.get_by_label("n", exact=True).fill("not a number")
    page.get_by_label("folder", exact=True).fill(str(tmp_path))
    assert fits()
    press(page, "Preview the change")
    expect(page.get_by_text("0 would change and 1 would fail.")).to_be_visible()
    follow(page, "Change the correction")
    page.get_by_label("n", exact=True).clear()
    press(page, "Preview the change")
    expect(page.locator(".values del")).to_have_text(f'"{wrong}"')
    expect(page.locator(".values ins")).to_have_text(f'"{tmp_path}"')
    assert fits()
    press(page, "Requeue 1 dead letter")
    expect(page.get_by_text("1 completed")).to_be_visible()

    page.goto(job)
    expect(page.locator(".title")).to_contain_text("Completed")
    expect(page.locator("tbody .badge")).to_have_text(["Failed", "Completed"])
    assert noted(tmp_path, "completed") == [4711]
    for name in ("Queue", "Runs", "Dead letters"):
        open_from_more(page, name)
        page.get_by_role("link", name="All", exact=True).click()
        expect(page.get_by_text("n=4712")).to_be_visible()
        assert fits()


def test_from_a_cause_to_a_replay_from_one_step(sign_in, tmp_path):
    """The step that failed 3 jobs also completed 9 wrongly. No card is charged again."""
    ids = taxes.enqueue_many([Job(n=n, folder=str(tmp_path)) for n in range(12)])
    page = sign_in()
    ended(12)
    (tmp_path / "fixed").touch()

    follow(page, "Causes")
    page.locator("a.sample").click()
    press(page, "Requeue…")
    expect(page.get_by_text("not run again: “charge” (3 jobs), “tax” (3 jobs)")).to_be_visible()
    follow(page, "redo from that step")
    page.get_by_label("Redo from the step").select_option("tax")
    press(page, "Preview the plan")
    press(page, "Requeue 3 dead letters")
    expect(page.get_by_text("3 completed")).to_be_visible()

    follow(page, "Trains")
    follow(page, taxes.name)
    follow(page, "Its jobs")
    follow(page, "Completed 12")
    page.get_by_label("Select all 12").check()
    press(page, "Replay…")
    page.get_by_label("Redo from the step").select_option(label="tax (12 jobs)")
    press(page, "Preview the plan")
    expect(page.get_by_text("run again: “tax” (12 jobs), “receipt” (12 jobs)")).to_be_visible()
    page.get_by_label("Canary").fill("3")
    press(page, "Replay 12 jobs")
    expect(page.get_by_text("12 completed")).to_be_visible()
    expect(page.locator(".badge", has_text="Passed")).to_be_visible()

    page.get_by_role("searchbox", name="Find a job").fill("n=1")
    press(page, "Find")
    states = ["Done", "Kept", "Redone", "Redone", "Done", "Done"]
    expect(page.locator("#flow .badge")).to_have_text(states)
    assert [get_job(pk).result for pk in ids] == [20] * 12
    assert sorted(noted(tmp_path, "charged")) == list(range(12))
