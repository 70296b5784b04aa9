import json
import resource
import sys
import time
from contextlib import contextmanager


@contextmanager
def timed():
    """Prints the block's seconds, and the process's peak memory, for the benchmark to read."""
    began = time.perf_counter()
    yield
    mib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps({"seconds": time.perf_counter() - began, "mib": mib}))


def main(functions):
    name, *arguments = sys.argv[1:]
    functions[name](*(int(each) if each.isdecimal() else each for each in arguments))
