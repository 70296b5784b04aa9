from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

SIGNED_IN, LOCKED = 302, 429


@pytest.fixture
def sign_in(admin_user, settings):
    settings.AXES_CLIENT_IP_CALLABLE = "trax.standalone.proxy.client_address"

    def attempt(password, forwarded="192.0.2.7", **meta):
        form = {"username": admin_user.username, "password": password}
        headers = {"X-Forwarded-For": forwarded}
        return Client().post(reverse("admin:login"), form, headers=headers, **meta).status_code

    return attempt


each_address_format = pytest.mark.parametrize(
    "forwarded",
    [
        "10.0.0.1:{port}",
        "203.0.113.9, 10.0.0.1:{port}",
        "[2001:db8::1]:{port}",
        "2001:db8::1:{port}",
        "[2001:DB8::1]",
        "::ffff:10.0.0.1",
        "fe80::1%eth{port}",
        "unknown",
        "junk-{port}",
        "",
    ],
)


@each_address_format
def test_sign_in_works_whatever_the_proxy_forwards(sign_in, forwarded):
    assert sign_in("password", forwarded.format(port=51234)) == SIGNED_IN


@each_address_format
def test_five_wrong_passwords_lock_whatever_the_proxy_forwards(sign_in, forwarded):
    for port in range(51230, 51235):
        sign_in("wrong", forwarded.format(port=port))

    assert sign_in("password", forwarded.format(port=51235)) == LOCKED


def test_lockout_works_on_a_unix_socket_with_no_address(sign_in):
    for _ in range(5):
        sign_in("wrong", "", REMOTE_ADDR="")

    assert sign_in("password", "", REMOTE_ADDR="") == LOCKED


@pytest.mark.parametrize("form", ["10.0.0.{}:51234", "[2001:db8::{}]:51234", "2001:db8::1:{}"])
def test_a_lock_leaves_other_addresses_alone(sign_in, form):
    for _ in range(5):
        sign_in("wrong", form.format(1))

    assert sign_in("password", form.format(2)) == SIGNED_IN


@pytest.mark.parametrize("password", ["password", "wrong"])
def test_an_attempt_during_a_lockout_does_not_prolong_it(sign_in, password):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(5):
            sign_in("wrong")
        clock.shift(timedelta(minutes=4))
        assert sign_in(password) == LOCKED

        clock.shift(timedelta(minutes=1, seconds=1))
        assert sign_in("password") == SIGNED_IN
