import json
import resource
import sys
import time
from contextlib import contextmanager


@contextmanager
def timed(figures=None):
    """Prints the block's seconds and the process's peak memory, and adds them to `figures`."""
    began = time.perf_counter()
    yield
    mib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    figures = {} if figures is None else figures
    figures.update(seconds=time.perf_counter() - began, mib=mib)
    print(json.dumps(figures))


def main(functions):
    name, *arguments = sys.argv[1:]
    functions[name](*(int(each) if each.isdecimal() else each for each in arguments))
