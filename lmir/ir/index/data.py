"""A collection after analysis: all that models and queries may read. `ir.Index` adds searching."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain

import numpy as np

from lmir.errors import InputError
from lmir.explanation import Flags, Floats
from lmir.ir.index.checked_neighbours import LARGE, CheckedNeighbours
from lmir.ir.index.documents import Document, Documents, document_list
from lmir.ir.index.neighbours import ApproximateNeighbours, Neighbours
from lmir.ir.index.positions import PositionalIndex
from lmir.ir.index.postings import Inverted, Places, Postings, read_only
from lmir.ir.index.weighting import Idf, idfs
from lmir.text import Analyzer, Tokenizer

# In the positional index these open each document and its body. No analyzer can produce them.
NEW_DOCUMENT, NEW_BODY = "<new document>", "<new body>"


class IndexData:
    """Outside, a document has an id. Inside it has a number: its place in `documents`."""

    def __init__(
        self,
        documents: Documents,
        analyzer: Tokenizer | None = None,
        *,
        progress: Callable[[float], object] = float,
        inverted: Inverted | None = None,
    ) -> None:
        """`progress` is told the share of the documents that is done, every few thousand.

        `inverted` saves the work, where an earlier index of the same documents has done it.
        """
        self.documents = document_list(documents)
        self.analyzer: Tokenizer = analyzer or Analyzer()
        titles = partial(map, self.analyzer, [document.title for document in self.documents])
        if inverted:
            self.postings = Postings(*inverted, len(self.documents), titles)
        else:
            self.postings = Postings.of(self._analyzed(progress), titles)
        self.ids = [document.id for document in self.documents]
        self._numbers = {doc_id: number for number, doc_id in enumerate(self.ids)}

    def __len__(self) -> int:
        return len(self.documents)

    def __contains__(self, term: object) -> bool:
        return term in self.postings.terms

    def has_document(self, doc_id: str) -> bool:
        return doc_id in self._numbers

    def number(self, doc_id: str) -> int:
        if not self.has_document(doc_id):
            raise InputError(f"No document has the id “{doc_id}”.")
        return self._numbers[doc_id]

    def document(self, doc_id: str) -> Document:
        return self.documents[self.number(doc_id)]

    def document_frequency(self, term: str) -> int:
        postings = self.postings
        return int(postings.document_frequencies[postings.terms[term]]) if term in self else 0

    def idf(self, term: str, kind: Idf = "plain") -> float:
        if term not in self:
            raise InputError(f"No document has the term “{term}”, so it has no idf.")
        return idfs(self.postings, kind).item(self.postings.terms[term])

    def counts(self, doc_id: str) -> dict[str, float]:
        """A document's terms and their counts."""
        postings, own = self.postings, self.postings.of_document(self.number(doc_id))
        names = map(postings.names.__getitem__, postings.term_column[own].tolist())
        return dict(zip(names, postings.counts[own].tolist(), strict=True))

    def containing(self, phrase: Sequence[str]) -> Flags:
        """For each document, whether it has these terms one after another."""
        found = np.zeros(len(self), dtype=bool)
        if len(phrase) > 1:
            found[self.documents_at(self.positions.find_all(phrase))] = True
        elif phrase[0] in self:
            [span] = self.postings.spans([self.postings.terms[phrase[0]]])
            found[self.postings.docs[span]] = True
        return found

    @cached_property
    def positions(self) -> PositionalIndex:
        analyze = self.analyzer
        pieces = (
            [NEW_DOCUMENT, *analyze(d.title), NEW_BODY, *analyze(d.text)] for d in self.documents
        )
        return PositionalIndex(chain.from_iterable(pieces))

    def positions_progress(self) -> Iterator[tuple[str, float]]:
        """Build `positions`, unless that has been done, after a pause to say so."""
        if "positions" not in vars(self):
            yield "Noting where each term stands", 0.0
            _ = self.positions

    def documents_at(self, positions: Places) -> Places:
        return self.positions.postings(NEW_DOCUMENT).searchsorted(positions, "right") - 1

    @cached_property
    def neighbours(self) -> Neighbours:
        return (CheckedNeighbours if len(self) > LARGE else Neighbours)(self.postings)

    @cached_property
    def approximate_neighbours(self) -> Neighbours:
        return ApproximateNeighbours(self.postings)

    @cached_property
    def years(self) -> Floats:
        return read_only(np.array([one.year for one in self.documents], dtype=np.float64))

    @cached_property
    def tie_ranks(self) -> Places:
        """trec_eval's rule: among equal scores, the id that is later as text comes first."""
        ranks = np.argsort(sorted(range(len(self)), key=self.ids.__getitem__, reverse=True))
        return ranks.astype(np.int16) if len(self) < 2**15 else ranks  # which sorts by radix

    def _analyzed(self, progress: Callable[[float], object]) -> Iterator[list[str]]:
        for done, document in enumerate(self.documents, start=1):
            if done % 4000 == 0:
                progress(done / len(self.documents))
            yield self.analyzer(document.title) + self.analyzer(document.text)
