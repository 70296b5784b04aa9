from typing import Annotated

from django.db.models import Q

from manifests.access import hidden_trains, train_scope
from manifests.models import Manifest
from manifests.schedules import ScheduleType
from manifests.trains.registry import ADMIN_TRAINS
from operations.filters import Filter, Where, containing
from operations.listings import Listing, RowTrains
from trax.core.values import Id, Text

# Fields that several lists share.
TrainName = Annotated[Text | None, Where("train_name", "the train is {}")]
ManifestId = Annotated[Id | None, Where("manifest", "the manifest's id is {}")]
HideAdminTrains = Annotated[
    bool | None,
    Where(
        lambda hide: ~Q(train_name__in=ADMIN_TRAINS) if hide else Q(),
        "the train is not Trax's own housekeeping",
    ),
]


def by_group(manifest: str = "") -> Where:
    """`manifest` leads from the list's rows to their manifests, as `manifest__` does."""
    return Where(f"{manifest}group__name", "the group is {}")


def by_group_id(manifest: str = "") -> Where:
    return Where(f"{manifest}group", "the group's id is {}", is_offered=False)


class ManifestFilter(Filter):
    is_enabled: Annotated[bool | None, Where("is_enabled", "enabled is {}")] = None
    schedule_type: Annotated[ScheduleType | None, Where("schedule_type", "the schedule is {}")] = (
        None
    )
    train_name: TrainName = None
    name_contains: Annotated[
        Text | None,
        Where(containing("train_name", ignore_case=False), "the train's name contains {}"),
    ] = None
    external_id_contains: Annotated[
        Text | None,
        Where(containing("external_id", ignore_case=True), "the external id contains {}"),
    ] = None
    group: Annotated[Text | None, by_group()] = None
    manifest_group_id: Annotated[Id | None, by_group_id()] = None
    hide_admin_trains: HideAdminTrains = None


MANIFESTS = Listing(
    "manifests", Manifest, ManifestFilter, train_scope, trains=RowTrains(hidden_trains)
)
