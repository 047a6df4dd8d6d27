"""Files in and out."""

from lmir.formats.arpa import read_arpa, write_arpa
from lmir.formats.collection import Collection
from lmir.formats.counts import parse_counts
from lmir.formats.files import read_text
from lmir.formats.judgments import read_qrels, write_qrels
from lmir.formats.plays import parse_play
from lmir.formats.reading import read_collection, read_corpus
from lmir.formats.runs import read_run, write_run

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
