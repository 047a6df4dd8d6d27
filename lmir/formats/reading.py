"""Reading a file of any form."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from lmir.errors import InputError
from lmir.formats import tabular
from lmir.formats.archives import File, unpacked
from lmir.formats.files import FilePath, decode, read_bytes, unfenced
from lmir.formats.forms import FORMS, Role, guess_form
from lmir.formats.records import Records


@dataclass(frozen=True)
class Choices:
    """What a user may correct about a file. Whatever is left empty is guessed."""

    form: str = ""
    encoding: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Reading:
    name: str
    form: str
    text: str = ""
    content: Any = None  # as its form's role says: a text, documents, topics, `Judgments` ...
    columns: Sequence[str] = ()
    meanings: Mapping[str, str] = field(default_factory=dict)  # "id", "title", "text" → column
    notes: Sequence[str] = ()
    problem: str = ""

    @property
    def role(self) -> Role:
        return FORMS[self.form].role


def read(file: File, choices: Choices | None = None, role: Role | None = None) -> Reading:
    """Never raises for a bad file: the reading says what is wrong, so that it can be corrected."""
    choices = choices or Choices()
    reading = Reading(file.name, choices.form or "text")
    try:
        if choices.form == "skip":
            return reading
        text = unfenced(decode(file.data, choices.encoding))
        reading = Reading(file.name, choices.form or guess_form(file.name, text, role), text)
        content = FORMS[reading.form].parse(text)
        if isinstance(content, Records):
            reading = replace(reading, columns=content.columns, notes=content.notes)
            places = tabular.meanings(content, choices.columns)
            named = {
                meaning: content.columns[at] for meaning, at in places.items() if at is not None
            }
            reading = replace(reading, meanings=named)
            from_rows = tabular.topics if reading.role == "topics" else tabular.documents
            content = from_rows(content, choices.columns)
        return replace(reading, content=content)
    except InputError as error:
        return replace(reading, problem=f"{file.name}: {error}")


def left_out(readings: Sequence[Reading]) -> list[Reading]:
    """What is probably no data: pictures, and notes beside a collection, run or model."""
    structured = any(one.role in ("documents", "topics", "judgments", "run") for one in readings)
    readable = any(one.text for one in readings)
    return [
        one
        for one in readings
        if (readable and one.problem and not one.text)
        or (structured and (one.role == "text" or "readme" in one.name.lower()))
    ]


def read_files(paths: Iterable[FilePath], role: Role | None = None) -> list[Reading]:
    """Files or archives on disk, with every form guessed."""
    files = unpacked(
        File(PurePosixPath(str(path).replace("\\", "/")).name, read_bytes(path)) for path in paths
    )
    readings = [
        read(file, Choices("judgments" if role == "judgments" else ""), role) for file in files
    ]
    unwanted = [] if role else left_out(readings)
    return [one for one in readings if one not in unwanted]
