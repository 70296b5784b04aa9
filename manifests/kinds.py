from functools import partial

from django.db.models import Q

from manifests import actions
from manifests.filters import MANIFESTS
from operations.bulk.kinds import Kind, register, register_undo


def _register(name: str, *, enabled: bool) -> Kind:
    kind = Kind(
        name,
        name.capitalize(),
        MANIFESTS,
        partial(actions.set_enabled, enabled=enabled),
        permissions=("manifests.change_manifest",),
        changeable=Q(is_enabled=not enabled),
    )
    register_undo(kind, int, partial(actions.put_flag_back, enabled=not enabled))
    return register(kind)


ENABLE = _register("ENABLE", enabled=True)
DISABLE = _register("DISABLE", enabled=False)
