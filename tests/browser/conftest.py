import shutil

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.support.factories import PASSWORD, UserFactory
from tests.support.processes import TIMEOUT

CHROMIUM_ARGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
MAX_WAIT = TIMEOUT * 1_000


@pytest.fixture
def sign_in(trax, monkeypatch):
    """Starts a server, and gives a page that is signed in to it as an operator."""
    # Playwright runs an event loop on this thread, which makes Django refuse queries. Both the
    # loop and this override last only as long as one test.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    expect.set_options(timeout=MAX_WAIT)
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed.")
    problems = []

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_ARGS)

        def open_page(*serve_options, **context):
            user = UserFactory(role="Operators")
            user.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
            user.save()  # the server does not know the fast hasher of the tests' settings
            server = trax.serve(*serve_options)
            page = browser.new_page(base_url=server.url, **context)
            page.set_default_timeout(MAX_WAIT)
            page.on("pageerror", problems.append)
            page.on("console", lambda line: line.type == "error" and problems.append(line.text))
            page.on("request", lambda r: r.url.startswith(server.url) or problems.append(r.url))
            page.goto("/")
            page.get_by_label("Username").fill(user.username)
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name="Log in").click()
            expect(page.get_by_role("heading", name="Overview")).to_be_visible()
            return page

        yield open_page
        browser.close()
        connections.close_all()  # under the loop, Django opened a set of its own
    assert problems == []
