"""Stands in for a host project that has a Celery app of its own."""

import os

from celery import Celery, shared_task

from trax.trains import train

app = Celery("shop", broker=os.environ["SHOP_BROKER_URL"])


@shared_task(name="shop.notify")
def notify():
    pass


@train(name="shop.delegates")
def delegates(run, job: dict):
    notify.delay()
