"""What a ranking formula may read about a term and a document.

A formula is written against `Match`. Given an `ExplainedMatch` it returns its working for one
document. Given `AllDocuments` or `Matches`, the same lines compute on arrays.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, Generic

import numpy as np

from lmir.cache import cached_method
from lmir.explanation import Explanation, Floats, Value, share
from lmir.ir.index.postings import Places, Postings

# A function of a `Match` alone, so that its values can be kept with the index.
Formula = Callable[["Match[Any]"], Any]

_MOST_STORED = 2**21  # postings, for a formula with parameters: each value of those takes memory


class Match(ABC, Generic[Value]):
    """The counts of a term and a document that a ranking formula may read."""

    def __init__(self, postings: Postings) -> None:
        self.postings = postings

    @abstractmethod
    def of_posting(self, column: Floats, label: str) -> Value: ...

    @abstractmethod
    def of_term(self, column: Floats, label: str) -> Value: ...

    @abstractmethod
    def of_document(self, column: Floats, label: str) -> Value: ...

    @abstractmethod
    def constant(self, value: float, label: str) -> Value: ...

    @abstractmethod
    def of_count(self, function: Callable[[Floats], Floats], label: str) -> Value:
        """A function of `count` that is no plain arithmetic. It must treat each count by itself."""

    def stored(self, formula: Formula) -> Value:
        result: Value = formula(self)
        return result

    @property
    def count(self) -> Value:
        return self.of_posting(self.postings.counts, "count of the term in the document")

    @property
    def length(self) -> Value:
        return self.stored(_length)

    @property
    def mean_length(self) -> Value:
        return self.constant(self.postings.mean_length, "mean length")

    @property
    def document_frequency(self) -> Value:
        return self.of_term(self.postings.document_frequencies, "documents with the term")

    @property
    def document_probability(self) -> Value:
        return self.stored(_document_probability)

    @property
    def collection_probability(self) -> Value:
        return self.stored(_collection_probability)


def _length(match: Match[Value]) -> Value:
    return match.of_document(match.postings.lengths, "length of the document")


def _document_probability(match: Match[Value]) -> Value:
    return share(match.count, _length(match))


def _collection_probability(match: Match[Value]) -> Value:
    in_all: Value = match.of_term(match.postings.collection_counts, "count in the collection")
    return in_all / match.constant(match.postings.collection_length, "length of the collection")


class ExplainedMatch(Match[Explanation]):
    """One term and one document, which need not have the term."""

    def __init__(self, postings: Postings, term: int, doc: int) -> None:
        super().__init__(postings)
        self.term, self.doc = term, doc

    def of_posting(self, column: Floats, label: str) -> Explanation:
        [span] = self.postings.spans([self.term])
        return Explanation(float(column[span][self.postings.docs[span] == self.doc].sum()), label)

    def of_term(self, column: Floats, label: str) -> Explanation:
        return Explanation(float(column[self.term]), label)

    def of_document(self, column: Floats, label: str) -> Explanation:
        return Explanation(float(column[self.doc]), label)

    def constant(self, value: float, label: str) -> Explanation:
        return Explanation(float(value), label)

    def of_count(self, function: Callable[[Floats], Floats], label: str) -> Explanation:
        return Explanation(float(function(np.array([self.count.value]))[0]), label)


class Pairs(Match[Floats]):
    """Any terms with any documents, as arrays. By default, all terms and all documents."""

    def __init__(
        self,
        postings: Postings,
        terms: Places | slice = slice(None),
        docs: Places | slice = slice(None),
    ) -> None:
        super().__init__(postings)
        self._terms, self._docs = terms, docs

    @classmethod
    def of_every_posting(cls, postings: Postings) -> "Pairs":
        return cls(postings, postings.term_column, postings.docs)

    def of_posting(self, column: Floats, label: str) -> Floats:
        return column

    def of_term(self, column: Floats, label: str) -> Floats:
        return column[self._terms]

    def of_document(self, column: Floats, label: str) -> Floats:
        return column[self._docs]

    def constant(self, value: float, label: str) -> Floats:
        return np.array([value], dtype=np.float64)

    def of_count(self, function: Callable[[Floats], Floats], label: str) -> Floats:
        return function(self.count)


class AllDocuments(Pairs):
    """One term and every document, whether it has the term or not.

    Each array is a new one, so a formula that says `length += 1` does no harm.
    """

    def __init__(self, postings: Postings, term: int) -> None:
        super().__init__(postings, np.array([term]))
        [self._span] = postings.spans([term])

    def of_posting(self, column: Floats, label: str) -> Floats:
        spread = np.zeros(self.postings.size)
        spread[self.postings.docs[self._span]] = column[self._span]
        return spread

    def of_document(self, column: Floats, label: str) -> Floats:
        return column.copy()


class Matches(Pairs):
    """The postings of some terms, one term's stretch after another."""

    def __init__(self, postings: Postings, terms: Sequence[int]) -> None:
        super().__init__(postings)
        self.terms = terms
        self._spans = postings.spans(terms)
        self.docs: Places = np.concatenate([postings.docs[span] for span in self._spans])
        self.sizes = [span.stop - span.start for span in self._spans]
        self._columns: dict[Formula, Floats] = {}

    @cached_property
    def count(self) -> Floats:
        return super().count

    @cached_property
    def stretches(self) -> dict[int, slice]:
        ends = [0, *accumulate(self.sizes)]
        return dict(zip(self.terms, map(slice, ends, ends[1:]), strict=True))

    def of_posting(self, column: Floats, label: str) -> Floats:
        return np.concatenate([column[span] for span in self._spans])

    def of_term(self, column: Floats, label: str) -> Floats:
        return column[list(self.terms)].repeat(self.sizes)

    def of_document(self, column: Floats, label: str) -> Floats:
        return column[self.docs]

    def stored(self, formula: Formula) -> Floats:
        if formula not in self._columns:
            self._columns[formula] = self._column(formula)
        return self._columns[formula]

    def stored_in_time(self, formula: Formula) -> Floats:
        """For a formula with parameters, which may be used once, as by a slider, or for good.

        It is stored once it has been worked out for as many postings in a row as storing takes.
        """
        last, worked = self.postings.streak
        worked = len(self.docs) + (worked if last == formula else 0)
        self.postings.streak = formula, worked
        pays = self.postings.entries < min(worked, _MOST_STORED)
        return self._column(formula) if pays else formula(self)

    def _column(self, formula: Formula) -> Floats:
        # In the browser, copying whole stretches is ten times faster than looking up each posting.
        return self.of_posting(_for_every_posting(self.postings, formula), "")


@cached_method
def _for_every_posting(postings: Postings, formula: Formula) -> Floats:
    return np.asarray(formula(Pairs.of_every_posting(postings)))
