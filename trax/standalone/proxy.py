from contextlib import suppress
from ipaddress import ip_address

from django.http import HttpRequest

_UNKNOWN = "0.0.0.0"  # a Unix socket has no address, and a blank one would never be locked out


def client_address(request: HttpRequest) -> str:
    """Return the address that the proxy added to X-Forwarded-For. Earlier ones can be forged."""
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    # Some proxies add the client's port, which is new for each connection.
    without_port = forwarded.rpartition(":")[0]
    for text in (forwarded, without_port, request.META.get("REMOTE_ADDR", "")):
        with suppress(ValueError):
            # Drop any IPv6 zone, as in fe80::1%eth0, which PostgreSQL cannot store.
            return str(ip_address(ip_address(text.strip("[]")).packed))
    return _UNKNOWN
