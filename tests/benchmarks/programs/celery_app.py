import os

from celery import Celery

app = Celery("bench")
app.config_from_object("django.conf:settings", namespace="CELERY")
_tally = os.open(os.environ["BENCH_TALLY"], os.O_WRONLY | os.O_APPEND)


@app.task(name="bench.add")
def add(x, y):
    os.write(_tally, b".")
    return x + y


@app.task(name="bench.total")
def total(numbers):
    return sum(numbers)
