"""Document expansion: a document borrows words from the documents most like it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, cast

import numpy as np

from lmir.errors import require_choice, require_range, require_whole
from lmir.explanation import Explanation, Floats, Role, Value, named, share, total
from lmir.ir.index.data import IndexData
from lmir.ir.index.match import AllDocuments, ExplainedMatch, Formula, Match, Matches
from lmir.ir.index.neighbour_models import NeighbourModels, neighbour_models
from lmir.ir.index.neighbours import MOST, Neighbours
from lmir.ir.index.postings import Places, Postings
from lmir.ir.models.dirichlet import Dirichlet
from lmir.ir.models.likelihood import missing_terms_get_the_leftover
from lmir.ir.scoring.batch import TABLE_CELLS, in_groups


class Lender(NamedTuple):
    doc_id: str
    similarity: float
    weight: float


@dataclass(frozen=True)
class NeighbourSmoothing(Dirichlet, shortcut=missing_terms_get_the_leftover):
    """Dirichlet smoothing of the counts (1 − α) tf + α |d| P(t | neighbours).

    After Tao, Wang, Mei and Zhai, "Language Model Information Retrieval with Document Expansion"
    (2006). α is `neighbour_weight`. The neighbours' models count in proportion to
    similarity^`sharpness`. The `background` model counts a term once for each of its "documents",
    or all its "tokens". Above 12,000 documents a few neighbours are missed, so that the time does
    not grow with the square of their number. An `approximate` search is quicker and rougher, at any
    size. docs/retrieval.md gives the reasons for the defaults.
    """

    neighbours: int = 30
    neighbour_weight: float = 0.5
    sharpness: float = 2.0
    background: Literal["documents", "tokens"] = "documents"
    approximate: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("neighbours", self.neighbours, 1, MOST)
        require_range("neighbour_weight", self.neighbour_weight, 0, 1)
        require_range("sharpness", self.sharpness, 0, 20)
        require_choice("background", self.background, ("documents", "tokens"))

    def own_share(self, match: Match[Value]) -> Value:
        borrowing, whole = cast(_Borrowing[Value], match), self.padded_length(match)
        kept = (1 - borrowing.alpha) * match.count
        lent = borrowing.alpha * match.length * borrowing.from_neighbours
        own = named(share(kept, whole), "document's share", Role.OWN)
        return own + named(share(lent, whole), "neighbours' share", Role.BORROWED)

    def probability(self, match: Match[Value]) -> Value:
        """As for any likelihood, except that `own_share` has named its two parts already."""
        rest = self.leftover(match) * self.background_probability(match)
        return self.own_share(match) + named(rest, "collection's share", Role.BORROWED)

    def background_probability(self, match: Match[Value]) -> Value:
        if self.background == "tokens":
            return match.collection_probability
        everything: Value = match.constant(
            match.postings.entries, "the same, summed over all terms"
        )
        return match.document_frequency / everything

    def lenders(self, index: IndexData, doc_id: str) -> list[Lender]:
        """The neighbours that a document borrows from, nearest first. Their weights sum to 1."""
        models, doc = self._models(index), index.number(doc_id)
        columns = (models.docs[doc], models.similarities[doc], models.weights[doc])
        return [
            Lender(index.ids[other], similarity, weight)
            for other, similarity, weight in zip(*(one.tolist() for one in columns), strict=True)
            if weight
        ]

    def prepare(self, index: IndexData) -> Iterator[tuple[str, float]]:
        for done in self._neighbours(index).progress():
            yield "Finding each document's neighbours", done

    def _neighbours(self, index: IndexData) -> Neighbours:
        return index.approximate_neighbours if self.approximate else index.neighbours

    def _models(self, index: IndexData) -> NeighbourModels:
        return neighbour_models(self._neighbours(index), self.neighbours, self.sharpness)

    def _one_document(self, index: IndexData, term: int, doc: int) -> ExplainedMatch:
        lenders, loans = self.lenders(index, index.ids[doc]), []
        for other, _, weight in lenders:
            theirs = ExplainedMatch(index.postings, term, index.number(other)).document_probability
            if theirs.value:
                there = named(theirs, f"in document {other}")
                loans.append(Explanation(weight, f"weight of document {other}") * there)
        match = _OneBorrower(index.postings, term, doc)
        match.alpha = Explanation(self.neighbour_weight * bool(lenders), "α")
        match.from_neighbours = named(total(loans), "P(t | neighbours)", Role.STEP)
        return match

    def _all_documents(self, index: IndexData, term: int) -> AllDocuments:
        match, models = _AllBorrowers(index.postings, term), self._models(index)
        match.alpha = self.neighbour_weight * models.has_neighbours
        [match.from_neighbours] = models.probabilities(index.postings, [term])
        return match

    def _matches(self, index: IndexData, terms: Sequence[int]) -> Matches:
        return _ExpandedPostings(index.postings, terms, self._models(index), self.neighbour_weight)


class _Borrowing(Generic[Value]):
    """What this model reads from a `Match`, beyond the usual."""

    alpha: Value  # 0 for a document with no neighbour, which keeps all of its own counts
    from_neighbours: Value


class _OneBorrower(ExplainedMatch, _Borrowing[Explanation]):
    pass


class _AllBorrowers(AllDocuments, _Borrowing[Floats]):
    pass


class _ExpandedPostings(Matches, _Borrowing[Floats]):
    """Each term's postings, with every document that keeps or borrows some of the term."""

    def __init__(
        self, postings: Postings, terms: Sequence[int], models: NeighbourModels, alpha: float
    ) -> None:
        super().__init__(postings, terms)
        alphas = alpha * models.has_neighbours
        some_terms = in_groups(terms, max(TABLE_CELLS // postings.size, 1))
        parts = (_expanded(Matches(postings, some), models, alphas) for some in some_terms)
        sizes, self.docs, self.count, self.from_neighbours = map(
            np.concatenate, zip(*parts, strict=True)
        )
        self.sizes = sizes.tolist()
        self.alpha = alphas[self.docs]

    def _column(self, formula: Formula) -> Floats:
        return np.asarray(formula(self))


def _expanded(
    own: Matches, models: NeighbourModels, alphas: Floats
) -> tuple[Places, Places, Floats, Floats]:
    """For each term, how many documents have some of it. For each of those, its number, its own
    count and P(t | neighbours)."""
    borrowed = models.probabilities(own.postings, own.terms)
    counts = np.zeros_like(borrowed)
    counts[np.arange(len(borrowed)).repeat(own.sizes), own.docs] = own.count
    has_some = (alphas < 1) & (counts > 0) | (alphas > 0) & (borrowed > 0)
    cells = np.flatnonzero(has_some)
    sizes = np.diff(cells.searchsorted(np.arange(len(borrowed) + 1) * len(alphas)))
    return sizes, cells % len(alphas), counts.ravel()[cells], borrowed.ravel()[cells]
