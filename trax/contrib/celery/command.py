"""The subcommand `celery trax`. Loading it also teaches the `celery` program the URL `trax://`."""

import click
from django.core.management import execute_from_command_line


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def trax(arguments: tuple[str, ...]) -> None:
    """Run `manage.py trax`, as in `celery -A shop trax work`."""
    execute_from_command_line(["celery", "trax", *arguments])
