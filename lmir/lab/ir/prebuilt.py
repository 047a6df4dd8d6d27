"""The index that the retrieval pages open with. The build makes it, so that no visit has to."""

from pathlib import Path

import numpy as np

from lmir.ir.index.postings import Inverted, Postings, read_only
from lmir.text import Analyzer

FOLDER = Path(__file__).with_name("indexes")  # only in the browser: see lmir/site/packs.py


def file_name(collection: str, analyzer: Analyzer) -> str:
    return f"{collection} with {analyzer}"


def packed(postings: Postings) -> bytes:
    """The terms on one line, then 32-bit numbers. Gaps between documents compress best."""
    columns = [postings.starts, np.diff(postings.docs, prepend=0), postings.counts]
    numbers = np.concatenate(columns).astype("<i4")
    return " ".join(postings.terms).encode() + b"\n" + numbers.tobytes()


def find(collection: str, analyzer: Analyzer) -> Inverted | None:
    if not (file := FOLDER / file_name(collection, analyzer)).is_file():
        return None
    line, _, rest = file.read_bytes().partition(b"\n")
    terms, numbers = line.decode().split(), np.frombuffer(rest, "<i4")
    starts, (gaps, counts) = numbers[: len(terms) + 1], numbers[len(terms) + 1 :].reshape(2, -1)
    return Inverted(
        dict(zip(terms, range(len(terms)), strict=True)),
        starts.astype(np.intp),
        gaps.cumsum(dtype=np.intp),
        read_only(counts.astype(np.float64)),
    )
