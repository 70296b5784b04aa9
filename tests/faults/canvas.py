"""A chord of Celery tasks, whose arguments and results all name the job that published it."""

import random
import time

from celery import Celery, chord

app = Celery(broker="trax://", backend="trax://")
app.conf.update(worker_pool="threads", task_acks_late=True, task_reject_on_worker_lost=True)


@app.task(name="soak.celery.first", bind=True, max_retries=None)
def first(self, key, position):
    time.sleep(random.uniform(0, 0.1))
    if random.random() < 0.3:
        raise self.retry(countdown=0.1)
    return [key, position]


@app.task(name="soak.celery.second")
def second(result):
    return result


@app.task(name="soak.celery.body")
def body(results, key):
    assert results == [[key, 0], [key, 1]]


def publish(key):
    members = [first.s(key, 0) | second.s(), first.s(key, 1)]
    return chord(members, body.s(key)).delay().id
