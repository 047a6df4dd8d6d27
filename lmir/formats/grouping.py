"""Putting files that have been read together as data sets."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Literal

from lmir.errors import InputError
from lmir.formats.collection import Collection, assemble, with_simulated_topics
from lmir.formats.files import FilePath
from lmir.formats.judgments import Judgments
from lmir.formats.reading import Reading, read_files
from lmir.ir import Document

Kind = Literal["text", "collection", "judgments", "run", "model", "counts"]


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
    texts, listed, topics, judgments = (
        [one for one in readings if one.role == role]
        for role in ("text", "documents", "topics", "judgments")
    )
    documents, found = [doc for one in listed for doc in one.content], []
    if texts_as_documents:
        documents += (Document(str(_path(one).with_suffix("")), one.content) for one in texts)
    elif texts:
        found.append(_corpus(texts))
    if not documents and len(judgments) > 1:  # rival judgments, for measuring runs
        for one in judgments:
            found.append(
                Found("judgments", _path(one).name, Collection([], qrels=one.content.qrels))
            )
        judgments = []
    if parts := [*listed, *texts * texts_as_documents, *topics, *judgments]:
        collection, notes = _collection(documents, topics, judgments, simulate=simulate)
        kind: Kind = "collection" if documents else "judgments"
        found.append(Found(kind, _title(listed or parts), collection, notes))
    for one in readings:
        if one.role in ("run", "model", "counts"):
            found.append(Found(one.role, _path(one).name, one.text))
    if not found:
        raise InputError("There is nothing here to add.")
    return found


def _corpus(texts: Sequence[Reading]) -> Found:
    whole = "\n\n".join(one.content for one in texts)
    if not whole.strip():
        raise InputError(f"{texts[0].name} has no text.")
    return Found("text", _title(texts), whole)


def _collection(
    documents: list[Document], topics: list[Reading], judgments: list[Reading], *, simulate: bool
) -> tuple[Collection, list[str]]:
    queries = [topic for one in topics for topic in one.content]
    merged = Judgments.merged(one.content for one in judgments)
    collection, notes = assemble(documents, queries, merged)
    if not (simulate and documents) or collection.qrels:
        return collection, notes
    if queries:
        notes.append(f"Simulated topics replace the {len(queries):,} that have no judgments.")
    return with_simulated_topics(collection.documents), notes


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
    every = data_sets(readings, texts_as_documents=as_files)
    found = next((one for one in every if one.kind == "collection"), None)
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
    first = _path(readings[0])
    if len(readings) == 1:
        return first.stem
    return first.parent.name or f"{first.stem} and {len(readings) - 1} more"


def _path(reading: Reading) -> PurePosixPath:
    return PurePosixPath(reading.name)
