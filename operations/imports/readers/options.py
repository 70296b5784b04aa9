"""What a person says about a file, and what Trax tells them that it read."""

import csv
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from trax.core.text import counted
from trax.core.values import Name, Text, check_zone, parse

Format = Literal["CSV", "TSV", "XLSX", "JSON Lines"]


def _check_encoding(name: str) -> str:
    try:
        "".encode(name)  # unlike `codecs.lookup`, this refuses codecs such as base64
    except (LookupError, ValueError):
        raise ValueError("There is no such encoding. Use a name such as windows-1250.") from None
    return name


def _headings(given: object) -> object:
    if not isinstance(given, str):
        return given
    lines = csv.reader(given[:10_000].splitlines(), skipinitialspace=True)
    return [heading.strip() for line in lines for heading in line if heading.strip()]


class ReadOptions(BaseModel):
    """What a file cannot say about itself. Every interface offers these, with these words."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    encoding: Annotated[Name, AfterValidator(_check_encoding)] | None = Field(
        default=None,
        title="Encoding",
        description="For text that is not UTF-8, UTF-16 or Windows-1252, such as windows-1250.",
    )
    timezone: Annotated[Name, AfterValidator(check_zone)] | None = Field(
        default=None,
        title="Time zone",
        description="The time zone of times with no offset, such as Europe/Paris.",
    )
    skip_columns: Annotated[
        tuple[Text, ...], BeforeValidator(_headings, json_schema_input_type=str)
    ] = Field(
        default=(),
        title="Skip columns",
        description="The headings of columns to leave out, with commas between.",
    )

    @classmethod
    def among(cls, values: Mapping[str, object]) -> Self:
        """Pick the options out of a form's or a command's values, where a blank means none."""
        return parse(cls, {name: values[name] for name in cls.model_fields if values.get(name)})


def option_named(name: str) -> str:
    """Name an option by its label, since a stored message is shown in every interface."""
    return f"the option “{ReadOptions.model_fields[name].title}”"


class Reading(BaseModel):
    """How an import's file was read."""

    format: Format
    encoding: str | None = Field(description="Null for a workbook.")
    timezone: str | None = Field(description="The time zone given for times with no offset.")
    columns: list[str]
    skipped_columns: list[str]
    ignored_columns: list[str] = Field(default=[], description="Headings that Trax does not know.")
    hidden_rows: int = Field(description="Rows that the workbook hides. They are imported too.")

    def __str__(self) -> str:
        encoding = f" in {self.encoding}" if self.encoding else ""
        said = [f"Read as {self.format}{encoding}.", f"Columns: {', '.join(self.columns)}."]
        if self.skipped_columns:
            said.append(f"Skipped: {', '.join(self.skipped_columns)}.")
        if self.ignored_columns:
            said.append(f"Ignored as unknown: {', '.join(self.ignored_columns)}.")
        if self.timezone:
            said.append(f"Times with no offset are in {self.timezone}.")
        if self.hidden_rows:
            said.append(f"It includes {counted(self.hidden_rows, 'hidden row')}.")
        return " ".join(said)
