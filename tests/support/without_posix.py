"""The `trax` command, in a Python that lacks the names and modules that Windows lacks."""

import os
import signal
import sys

OS_NAMES = (
    "fork forkpty register_at_fork getuid geteuid getgid getegid getpgid getpgrp setsid killpg"
    " chown fchown mkfifo nice uname getloadavg sched_getaffinity O_ASYNC O_NONBLOCK"
)
WINDOWS_SIGNALS = "SIGABRT SIGFPE SIGILL SIGINT SIGSEGV SIGTERM SIG_DFL SIG_IGN"
SIGNAL_FUNCTIONS = "alarm pause pthread_kill pthread_sigmask setitimer siginterrupt"
MODULES = "fcntl grp gunicorn pty pwd resource syslog termios tty"

if __name__ == "__main__":
    signals = {name for name in vars(signal) if name.startswith("SIG")} - {*WINDOWS_SIGNALS.split()}
    for name in (*signals, *SIGNAL_FUNCTIONS.split()):
        vars(signal).pop(name, None)
    for name in OS_NAMES.split():
        vars(os).pop(name, None)
    sys.modules.update(dict.fromkeys(MODULES.split()))  # so that importing one raises

    from trax.cli.script import main

    main()
