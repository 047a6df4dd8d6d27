"""Files in and out."""

from lmir.formats.arpa import read_arpa, write_arpa
from lmir.formats.collection import Collection, read_collection
from lmir.formats.files import read_text
from lmir.formats.judgments import read_qrels
from lmir.formats.runs import read_run

__all__ = [
    "Collection",
    "read_arpa",
    "read_collection",
    "read_qrels",
    "read_run",
    "read_text",
    "write_arpa",
]
