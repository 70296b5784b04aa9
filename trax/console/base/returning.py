"""Leads a user back to the page on which they pressed a button."""

from urllib.parse import urlencode, urlsplit

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

BACK = "back"  # the query parameter that carries that page through a form and a plan


def local_url(request: HttpRequest, parameter: str) -> str:
    """Return a query parameter if it is a path on this site, or else ""."""
    return _if_local(request.GET.get(parameter, ""))


def referrer(request: HttpRequest) -> str:
    """Return the page that sent the request, or "" if the browser does not say."""
    url = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(url, request.get_host()):
        return ""
    parts = urlsplit(url)._replace(scheme="", netloc="")
    # Under a strict referrer policy, every page is given as the site's root.
    return "" if parts.path == "/" else _if_local(parts.geturl())


def button_page(request: HttpRequest) -> str:
    """Return the page of a button that posts to a list."""
    return referrer(request) or request.get_full_path()


def with_back(url: str, back: str) -> str:
    if not (url and back):
        return url
    return f"{url}{'&' if '?' in url else '?'}{urlencode({BACK: back})}"


def _if_local(url: str) -> str:
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else ""
