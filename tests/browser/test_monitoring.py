import re

from playwright.sync_api import expect

from manifests.trains.limits import update_train
from operations.actors import Actor
from tests.browser.test_stories import follow, press
from tests.support.trains import Job, reports_back, succeeds


def test_an_operator_finds_why_a_job_waits_and_watches_the_run_ahead_of_it(sign_in, tmp_path):
    page = sign_in()
    update_train(reports_back.name, Actor.command_line(), max_active_jobs=1)
    reports_back.enqueue_many([Job(folder=str(tmp_path))] * 2)

    follow(page, "Its train is at its limit, 1 of 1.")
    follow(page, "Running 1 of 1")
    page.locator("tbody th a").click()
    page.get_by_role("link", name=re.compile(r"^Run \d+$")).click()
    expect(page.get_by_role("log")).to_contain_text("Reached step 1.")
    expect(page.get_by_text("Progress 1 of 2")).to_be_visible()

    (tmp_path / "go-1").touch()
    expect(page.get_by_role("log")).to_contain_text("Reached step 2.")
    expect(page.get_by_text("Progress 2 of 2")).to_be_visible()
    (tmp_path / "go-2").touch()
    expect(page.locator(".title .badge")).to_have_text("Completed")


def test_charts_stay_live_when_zoomed_and_leave_a_form_alone(sign_in):
    page = sign_in()
    follow(page, "Hour")
    succeeds.enqueue()
    expect(page.locator(".chart rect")).to_have_count(1)
    expect(page.get_by_role("heading", name="Runs in the last hour")).to_be_visible()

    follow(page, "Trains")
    follow(page, succeeds.name)
    page.get_by_label("Most jobs at once").fill("3")
    succeeds.enqueue()
    expect(page.get_by_role("link", name="2 completed", exact=True)).to_be_visible()
    press(page, "Set the limit")

    expect(page.get_by_text("with at most 3 at once")).to_be_visible()
