from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The address that the proxy appended. Those before it are whatever the client sent."""
    forwarded = request.headers.get("X-Forwarded-For", "")
    return forwarded.rpartition(",")[2].strip() or str(request.META["REMOTE_ADDR"])
