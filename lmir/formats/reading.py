"""Reading one file of any form, and putting several together as data sets."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any, Literal

from lmir.errors import InputError
from lmir.formats import tabular
from lmir.formats.archives import File, unpacked
from lmir.formats.collection import Collection, assemble
from lmir.formats.files import FilePath, decode, read_bytes
from lmir.formats.forms import FORMS, Role, guess_form
from lmir.formats.judgments import Judgments
from lmir.formats.records import Records
from lmir.ir import Document, known_item_topics

Kind = Literal["text", "collection", "judgments", "run", "model", "counts"]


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
        text = decode(file.data, choices.encoding)
        reading = Reading(file.name, choices.form or guess_form(file.name, text, role), text)
        content = FORMS[reading.form].parse(text)
        if isinstance(content, Records):
            reading = replace(reading, columns=content.columns, notes=content.notes)
            places = tabular.meanings(content, choices.columns)
            reading = replace(
                reading,
                meanings={m: content.columns[at] for m, at in places.items() if at is not None},
            )
            content = (tabular.topics if reading.role == "topics" else tabular.documents)(
                content, choices.columns
            )
        return replace(reading, content=content)
    except InputError as error:
        return replace(reading, problem=f"{file.name}: {error}")


@dataclass(frozen=True, eq=False)
class Found:
    """A data set that some files make."""

    kind: Kind
    title: str
    content: str | Collection  # runs, models and counts stay the text that they were read from
    notes: Sequence[str] = ()


def data_sets(
    readings: Sequence[Reading], *, texts_as_documents: bool = False, simulate: bool = False
) -> list[Found]:
    """Texts join into one corpus, and documents, topics and judgments into one collection.

    With `simulate`, a collection that has no judgments gets known-item topics.
    """
    for reading in readings:
        if reading.problem:
            raise InputError(reading.problem)
    by_role = {
        role: [one for one in readings if one.role == role]
        for role in ("text", "documents", "topics", "judgments")
    }
    documents = [doc for reading in by_role["documents"] for doc in reading.content]
    found = []
    if texts_as_documents:
        documents += (
            Document(str(PurePosixPath(one.name).with_suffix("")), one.content)
            for one in by_role["text"]
        )
    elif texts := by_role["text"]:
        whole = "\n\n".join(one.content for one in texts)
        if not whole.strip():
            raise InputError(f"{texts[0].name} has no text.")
        found.append(Found("text", _title(texts), whole))
    if not documents and len(by_role["judgments"]) > 1:  # rival judgments, for measuring runs
        found += (
            Found(
                "judgments", PurePosixPath(one.name).name, Collection([], qrels=one.content.qrels)
            )
            for one in by_role.pop("judgments")
        )
        by_role["judgments"] = []
    if parts := [
        *by_role["documents"],
        *by_role["text"] * texts_as_documents,
        *by_role["topics"],
        *by_role["judgments"],
    ]:
        topics = [topic for reading in by_role["topics"] for topic in reading.content]
        collection, notes = assemble(
            documents, topics, Judgments.merged(one.content for one in by_role["judgments"])
        )
        if simulate and documents and not collection.qrels:
            if topics:
                notes.append(
                    f"Simulated topics replace the {len(topics):,} that have no judgments."
                )
            collection = Collection(
                collection.documents,
                *known_item_topics(collection.documents),
                {1: "the document sought (simulated)"},
                True,
            )
        found.append(
            Found(
                "collection" if documents else "judgments",
                _title(by_role["documents"] or parts),
                collection,
                notes,
            )
        )
    for one in readings:
        if one.role in ("run", "model", "counts"):
            found.append(Found(one.role, PurePosixPath(one.name).name, one.text))
    if not found:
        raise InputError("There is nothing here to add.")
    return found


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


def read_collection(
    documents: FilePath, topics: FilePath | None = None, qrels: FilePath | None = None
) -> Collection:
    """Documents, topics and judgments in any of the forms that docs/formats.md lists.

    An archive that holds all three can be given alone. Judgments that match nothing warn.
    """
    readings = read_files([documents])
    as_files = len(readings) > 1 and all(one.role == "text" for one in readings)
    if len(readings) == 1:
        readings = read_files([documents], "documents")
    readings += read_files([topics], "topics") if topics else []
    readings += read_files([qrels], "judgments") if qrels else []
    found = next(
        (
            one
            for one in data_sets(readings, texts_as_documents=as_files)
            if one.kind == "collection"
        ),
        None,
    )
    if found is None or not isinstance(found.content, Collection):
        raise InputError(f"{documents} has no documents.")
    for note in found.notes:
        warnings.warn(note, stacklevel=2)
    return found.content


def read_corpus(*paths: FilePath) -> str:
    """The running text of plain, Markdown, HTML or XML files, which may be in archives."""
    readings = [
        one if one.role == "text" else replace(one, form="text", content=one.text, problem="")
        for one in read_files(paths)
    ]
    return str(data_sets(readings)[0].content)


def _title(readings: Sequence[Reading]) -> str:
    first = PurePosixPath(readings[0].name)
    if len(readings) == 1:
        return first.stem
    return first.parent.name or f"{first.stem} and {len(readings) - 1} more"
