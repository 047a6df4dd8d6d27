"""Pairs of terms that stand close together, counted from the positional index as if terms."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lmir.cache import cached_method
from lmir.explanation import Floats
from lmir.ir.index.data import NEW_BODY, NEW_DOCUMENT, IndexData
from lmir.ir.index.neighbours import Neighbours
from lmir.ir.index.positions import PositionalIndex, Window
from lmir.ir.index.postings import Inverted, Places, Postings, read_only


class WindowIndex(IndexData):
    """The same documents, with some windows for terms. So any model can score a window."""

    def __init__(self, words: IndexData, windows: Sequence[Window]) -> None:
        self.documents, self.analyzer = words.documents, words.analyzer
        self.ids, self._numbers, self._words = words.ids, words._numbers, words
        self.postings = _WindowPostings(words.postings, _counted(words, tuple(windows)))

    @cached_property
    def neighbours(self) -> Neighbours:
        return self._words.neighbours

    @cached_property
    def approximate_neighbours(self) -> Neighbours:
        return self._words.approximate_neighbours


class _Counted(NamedTuple):
    inverted: Inverted
    title_counts: Floats


class _WindowPostings(Postings):
    """A window has its own counts, but a document's length is still counted in words."""

    def __init__(self, words: Postings, counted: _Counted) -> None:
        super().__init__(*counted.inverted, words.size, words.titles)
        self._words, self.title_counts = words, counted.title_counts
        self.lengths, self.collection_length = words.lengths, words.collection_length
        self.different_terms, self.entries = words.different_terms, words.entries

    @cached_property
    def title_lengths(self) -> Floats:
        return self._words.title_lengths


@cached_method
def _counted(index: IndexData, windows: tuple[Window, ...]) -> _Counted:
    """A window that matches nowhere is left out, like a term that the collection lacks."""
    edges, size = _field_edges(index.positions), len(index)
    found: dict[str, Places] = {}
    for window in windows:
        starts, ends = (edges.searchsorted(at) - 1 for at in window.matches(index.positions))
        if len(fields := starts[starts == ends]):
            found[str(window)] = fields
    # Field 2d is the title of document d, and field 2d + 1 is its body.
    fields = np.concatenate([np.zeros(0, np.intp), *found.values()])
    numbers = np.arange(len(found) + 1, dtype=np.int64)
    keys = numbers[:-1].repeat(list(map(len, found.values()))) * size + fields // 2
    keys, postings = np.unique(keys, return_inverse=True)
    inverted = Inverted(
        {name: number for number, name in enumerate(found)},
        keys.searchsorted(numbers * size),
        (keys % size).astype(np.intp),
        read_only(np.bincount(postings).astype(np.float64)),
    )
    return _Counted(inverted, read_only(np.bincount(postings, fields % 2 == 0).astype(np.float64)))


@cached_method
def _field_edges(positions: PositionalIndex) -> Places:
    return np.column_stack([positions.postings(NEW_DOCUMENT), positions.postings(NEW_BODY)]).ravel()
