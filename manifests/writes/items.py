"""The items in which callers describe a manifest. Every interface uses them."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from manifests.schedules import check_cron
from manifests.trains.options import PRIORITY_HELP, YEAR, MaxRetries, Priority
from operations.batches.items import Item
from trax.core.inputs.stored import Input
from trax.core.values import MAX_NAME, JsonText, Moment, Name, check_zone

TimeoutSeconds = Annotated[int, Field(ge=1, le=YEAR)]
Version = Annotated[int, Field(ge=1, lt=2**31)]
Cron = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(check_cron)]

JobInput = Annotated[Any, BeforeValidator(JsonText.parsed)]


def _optional(description: str) -> Any:
    return Field(None, description=description)


class JobItem(Item):
    """What manifests and queue entries have in common."""

    input: JobInput = _optional("The train's input, as a JSON object.")

    def input_over(self, stored: Input, schema: dict[str, Any] | None) -> Any:
        """Return the input to validate: this item's, or the stored one if the item has none.

        The rows of an imported file override this, to change single fields.
        """
        return stored.masked() if self.input is None else self.input


class ManifestItem(JobItem):
    """A field left out takes its default in a new manifest, and keeps its value in an update."""

    ref: Name = Field(description="The manifest's external id.")
    version: Version | None = _optional("For an update, the version that was read.")
    train: Name | None = _optional("The train's name. A new manifest needs one.")
    group: Name | None = _optional("The group's name. A new name makes a new group.")
    enabled: bool | None = _optional("Whether it is scheduled.")
    cron: Cron | None = _optional("A cron expression of five fields, or a nickname such as @daily.")
    timezone: Annotated[Name, AfterValidator(check_zone)] | None = _optional(
        "The time zone in which to read `cron`."
    )
    interval_seconds: Annotated[int, Field(ge=1, le=10 * YEAR)] | None = _optional(
        "The seconds between runs."
    )
    run_at: Moment | None = _optional("The time of its one run, with an offset.")
    depends_on: Name | None = _optional("The ref of the manifest after whose success it runs.")
    priority: Priority | None = _optional(PRIORITY_HELP)
    max_retries: MaxRetries | None = _optional("Retries before a dead letter.")
    timeout_seconds: TimeoutSeconds | None = _optional("Overrides the train's timeout.")
    replay_decisions_on_retry: bool | None = _optional("Whether a retry replays decisions.")
    hold_on_dead_letter: bool | None = _optional("Whether an awaiting dead letter holds it.")


class ManifestUpdate(ManifestItem):
    version: Version = Field(description="The version that was read.")


class VersionedRef(Item):
    ref: Name = Field(description="The manifest's external id.")
    version: Version = Field(description="The version that was read.")
