from itertools import count

from trax.testing import drain
from trax.trains import train

_numbers = count()


class Recorder:
    """A train with an input of one type, which keeps what it is given."""

    def __init__(self, annotation, name=None):
        self.received = []

        def record(run, given: annotation):
            self.received.append(given)

        self.train = train(name=name or f"records-{next(_numbers)}", max_retries=1)(record)

    def run(self):
        """What the train got. It must have run once."""
        assert [run.state for run in drain()] == ["COMPLETED"]
        return self.received.pop()
