import os

from celery import Celery

app = Celery("peer", broker=os.environ["PEER_BROKER_URL"], fixups=[])
app.conf.update(task_ignore_result=True, task_default_queue="peer")


@app.task(name="nothing")
def nothing():
    pass
