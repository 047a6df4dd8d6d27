"""Files in and out."""

from importlib import import_module
from typing import TYPE_CHECKING

from lmir.formats.collection import Collection
from lmir.formats.files import read_text
from lmir.formats.judgments import read_qrels, write_qrels
from lmir.formats.plays import parse_play
from lmir.formats.runs import read_run, write_run

# These bring in all of lmir.lm, which a retrieval page should not wait for.
_ON_FIRST_USE = {
    "parse_counts": "counts",
    "read_arpa": "arpa",
    "write_arpa": "arpa",
    "read_collection": "grouping",
    "read_corpus": "grouping",
}

if TYPE_CHECKING:
    from lmir.formats.arpa import read_arpa, write_arpa
    from lmir.formats.counts import parse_counts
    from lmir.formats.grouping import read_collection, read_corpus
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)


__all__ = [
    "Collection",
    "parse_counts",
    "parse_play",
    "read_arpa",
    "read_collection",
    "read_corpus",
    "read_qrels",
    "read_run",
    "read_text",
    "write_arpa",
    "write_qrels",
    "write_run",
]
