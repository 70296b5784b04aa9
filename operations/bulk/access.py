"""Who may see which operations, audit entries and quota usage.

These records can reveal something about restricted rows. An actor who is denied a train therefore
sees their own records, and only those others that are known to touch no such train.
"""

import json
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from operations import involved_trains
from operations.actors import Actor, permission
from operations.bulk.kinds import filter_listings, kinds
from operations.bulk.rehearsal import Rehearsal
from operations.bulk.summary import Summary
from operations.models import AuditEntry, BulkOperation, QuotaUsage, Status
from operations.models.operation import BulkOperationQuerySet

SummaryT = TypeVar("SummaryT", bound=Summary)


def visible_operations(actor: Actor) -> BulkOperationQuerySet:
    """Return the actor's own operations, and others' confirmed ones whose rows are all visible."""
    others = Q(pk=None)
    if actor.is_administrator:
        others = ~Q(status=Status.PLANNED)
    elif actor.can(permission("view", BulkOperation)):
        readable = [it.name for it in kinds.values() if actor.can(*it.listing.view_permissions)]
        others = Q(kind__in=readable) & ~Q(status=Status.PLANNED) & _touches_nothing_hidden(actor)
    return BulkOperation.objects.filter(actor.own | others).exclude(status=Status.DRAFT)


def readable_operations(actor: Actor) -> BulkOperationQuerySet:
    """Return `visible_operations`, or raise if the actor may neither view nor start operations."""
    if not any(actor.can(*kind.permissions) for kind in kinds.values()):
        actor.require(permission("view", BulkOperation))
    return visible_operations(actor)


def may_see_values(operation: BulkOperation, actor: Actor) -> bool:
    """Whether the actor may see an operation's rehearsal and its action's options.

    Trax cannot tell what is private in a host project's rows, so that takes the right to act.
    """
    if not operation.is_custom or actor.is_administrator:
        return True
    return operation.kind in kinds and actor.can(*kinds[operation.kind].permissions)


def rehearsal_of(operation: BulkOperation, actor: Actor) -> Rehearsal | None:
    """What a plan would do, as of when it was last shown."""
    return _as_seen_by(actor, operation, Rehearsal, operation.rehearsal)


def effects_of(operation: BulkOperation, actor: Actor) -> Summary | None:
    """The values that an operation has changed so far."""
    return _as_seen_by(actor, operation, Summary, operation.effects)


def _as_seen_by(
    actor: Actor, operation: BulkOperation, model: type[SummaryT], stored: Any
) -> SummaryT | None:
    """Leave out the values that are hidden from the actor, who may have lost access since."""
    kind = kinds.get(operation.kind)
    if not (kind and stored and may_see_values(operation, actor)):
        return None
    summary, listing = model.model_validate(stored), kind.listing
    if not listing.shows_inputs_to(actor):
        summary.rows, summary.fields = [], []
    elif listing.scope(actor):
        rows = listing.visible(actor).filter(pk__in=[row.key for row in summary.rows])
        visible = set(map(str, rows.values_list("pk", flat=True)))
        summary.rows = [row for row in summary.rows if row.key in visible]
        if not BulkOperation.objects.filter(_touches_nothing_hidden(actor), pk=operation.pk):
            summary.fields = []
    return summary


def action_options(operation: BulkOperation, actor: Actor) -> dict[str, Any] | None:
    """The options of a host project's action, if it has any and the actor may see them."""
    stored = operation.options.get("action_options")
    return json.loads(stored) if stored and may_see_values(operation, actor) else None


def visible_audit_entries(actor: Actor) -> QuerySet[AuditEntry]:
    others = _touches_nothing_hidden(actor)
    return AuditEntry.objects.filter(actor.own | others if others else Q())


def visible_quota_usage(actor: Actor) -> QuerySet[QuotaUsage]:
    return QuotaUsage.objects.filter(Q(user=actor.user) if _hidden_trains(actor) else Q())


def _touches_nothing_hidden(actor: Actor) -> Q:
    """Match the records that involve no train that is hidden from the actor."""
    hidden = _hidden_trains(actor)
    return involved_trains.none_of(hidden) if hidden else Q()


def _hidden_trains(actor: Actor) -> set[str]:
    readers = {each.trains.hidden_from for each in filter_listings().values() if each.trains}
    return {name for hidden_from in readers for name in hidden_from(actor)}
