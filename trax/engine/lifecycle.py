"""Signals for the code that adapts another library's tasks, whose workers have such hooks."""

from django.dispatch import Signal

node_starting = Signal()
node_started = Signal()
node_stopping = Signal()
node_stopped = Signal()
# These two are sent in a child process.
child_started = Signal()
child_stopping = Signal()
