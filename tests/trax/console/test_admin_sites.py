"""The console on a second admin site, and under a Content-Security-Policy."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib import admin
from django.core import checks
from django.urls import path, resolve
from django.utils.functional import SimpleLazyObject

from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory, RunFactory
from tests.trax.console.support import OVERVIEW, add_host, url
from trax.admin import add_console_to


@pytest.fixture(params=["beside the default site", "alone", "beside a site with no console"])
def _second_site(request, settings):
    site = admin.AdminSite(name="ops")
    add_console_to(site)
    others = {
        "beside the default site": [path("admin/", admin.site.urls)],
        "alone": [],
        "beside a site with no console": [path("bare/", admin.AdminSite(name="bare").urls)],
    }
    settings.ROOT_URLCONF = (path("ops/", site.urls), *others[request.param])


def targets(page):
    found = re.findall(r'\b(?:href|src|action|formaction|hx-get)="([^"]*)"', page.text)
    return {urljoin(page.request["PATH_INFO"], unescape(each)) for each in found}


@pytest.mark.slow
@pytest.mark.usefixtures("_second_site")
def test_every_link_form_and_redirect_stays_on_the_site(administrator):
    DeadLetterFactory(), RunFactory(), EntryFactory(), ManifestFactory(), add_host()
    plan = administrator.submit("/ops/deadletters/deadletter/", action="requeue", select_across=1)
    [(plan_url, _)] = plan.redirect_chain
    confirmed = administrator.submit("/ops/runs/run/", action="cancel", select_across=1)
    started = administrator.post(urljoin(confirmed.request["PATH_INFO"], "../confirm/"))

    waiting, seen = ["/ops/", plan_url, started.url], set()
    while waiting:
        address = urlsplit(target := waiting.pop()).path
        if address == "/" or address.startswith("/static/") or address in seen:
            continue
        assert address.startswith("/ops/")
        seen.add(address)
        page = administrator.get(target)
        assert page.status_code in (200, 302, 405), target
        if page.status_code == 302:
            waiting.append(page.url)
        elif "html" in page["Content-Type"]:
            waiting += sorted(targets(page))

    assert len({resolve(address).url_name for address in seen}) > 40
    assert checks.run_checks(tags=["trax"]) == []


def sets_nonce(get_response):
    """As django-csp does, and as Django 6 does under another name."""

    def middleware(request):
        setattr(request, request.headers["Attribute"], SimpleLazyObject(lambda: "n0nce"))
        return get_response(request)

    return middleware


@pytest.mark.parametrize("attribute", ["csp_nonce", "_csp_nonce"])
def test_our_scripts_and_style_sheets_carry_the_nonce(viewer, settings, attribute):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.sets_nonce"]
    page = viewer.get(url(OVERVIEW), headers={"Attribute": attribute})

    tags = re.findall(r'<(?:script|style|link rel="stylesheet")[^>]*>', page.text)
    ours = [tag for tag in tags if "/static/admin/" not in tag]
    assert len(ours) >= 6
    assert [tag for tag in ours if 'nonce="n0nce"' not in tag] == []
