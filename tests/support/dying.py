"""Named in a child's TRAX_TRAINS, this kills it with its third batch written but not committed."""

import os
import signal
from itertools import count

from django.db.backends.signals import connection_created
from django.dispatch import receiver

_batches = count(1)


def _die_in_third_batch(execute, sql, *rest):
    result = execute(sql, *rest)
    is_count = sql.startswith('UPDATE "trax_bulk_operation"') and '"status"' not in sql
    if is_count and next(_batches) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return result


@receiver(connection_created)
def _watch(connection, **_):
    connection.execute_wrappers.append(_die_in_third_batch)
