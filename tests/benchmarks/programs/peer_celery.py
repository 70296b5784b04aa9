import os

from celery import Celery

app = Celery("peer", broker=os.environ["PEER_BROKER_URL"], fixups=[])
app.conf.update(task_ignore_result=True, task_default_queue="peer")
_tally = os.open(os.environ["PEER_TALLY"], os.O_WRONLY | os.O_APPEND)


@app.task(name="nothing")
def nothing():
    os.write(_tally, b".")  # a byte for each call, which takes a few microseconds
