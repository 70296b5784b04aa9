"""What each `@task` said. A task may be declared before Trax's models can be imported."""

from typing import Any, NamedTuple

from trax.tasks.frameworks import Framework, Task


class Declaration(NamedTuple):
    task: Task
    framework: Framework
    options: dict[str, Any]


declarations: dict[str, Declaration] = {}  # by the task's path
