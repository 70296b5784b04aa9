"""A child process finds the shop's settings, trains and database by itself."""

import io

import pytest
from django.core.management import call_command
from shop.models import Order
from shop.trains import print_receipt

from trax.trains import get_job


@pytest.mark.django_db(transaction=True)
def test_an_isolated_crash_spares_the_node_and_the_next_job():
    order = Order.objects.create()
    crashes, works = (print_receipt.enqueue(pk) for pk in (order.pk + 1, order.pk))

    call_command("trax", "work", "--drain", "--processes", "1", stderr=io.StringIO())

    assert get_job(crashes).error == "Crashed: Its process exited with code 70."
    assert get_job(works).result == order.pk
