import json
import sys
import time
from contextlib import contextmanager
from pathlib import Path

calls = []  # each job adds an item, which shows that its function was called
figures = {}


def peak_mib(pid="self"):
    """Not from `getrusage`, whose peak starts at that of the process that started this one."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM:")) / 1024


@contextmanager
def timed(count=None):
    """Records the block's seconds, the process's peak memory, and `count` as a rate a second."""
    began = time.perf_counter()
    yield
    seconds = time.perf_counter() - began
    if count:
        figures["rate"] = count / seconds
    figures.update(seconds=seconds, mib=peak_mib())


def main(*functions):
    """Calls the function that the command names. The figures are printed once its checks pass."""
    by_name = {function.__name__: function for function in functions}
    name, *arguments = sys.argv[1:] or [""]
    if name not in by_name:
        sys.exit(f"Name one of these, and then its arguments: {', '.join(by_name)}.")
    by_name[name](*(int(each) if each.isdecimal() else each for each in arguments))
    print(json.dumps(figures))
