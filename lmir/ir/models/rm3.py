"""Pseudo-relevance feedback."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from lmir.errors import require_range, require_whole
from lmir.explanation import Explanation, Flags, Floats
from lmir.ir.index.data import IndexData
from lmir.ir.index.positions import Window
from lmir.ir.index.postings import Places
from lmir.ir.models.dirichlet import Dirichlet
from lmir.ir.query.expansion import Expansion, Terms, blend, blended_weights
from lmir.ir.query.feedback import likeliest_terms, relevance_model, weight_to_keep
from lmir.ir.query.request import Query, Request, known_terms, request_for
from lmir.ir.scoring.batch import SMALL_GROUP, in_groups
from lmir.ir.scoring.model import RankingModel, Scores
from lmir.ir.scoring.top import best


@dataclass(frozen=True)
class RM3(RankingModel):
    """Take the base model's top documents as relevant, and search again with a relevance model.

    Lavrenko and Croft's (2001) relevance model, mixed with the query as UMass did at TREC 2004.
    The new query's weights are scaled to add up to the old one's length, so that a document prior
    in the base model keeps its strength.
    """

    base: RankingModel = field(default_factory=Dirichlet)
    documents: int = 10
    terms: int = 20
    original_weight: float | None = None

    def __post_init__(self) -> None:
        require_whole("documents", self.documents, 1)
        require_whole("terms", self.terms, 0)
        require_range("original_weight", self.original_weight or 0, 0, 1)

    def feedback(self, index: IndexData, query: Query) -> dict[str, float]:
        [top] = best(index, [request_for(index, query)], self.base, self.documents)
        return self._trusted(index, *top)

    def expand(self, index: IndexData, query: Query) -> Expansion:
        trusted, original = self.feedback(index, query), known_terms(index, query)
        if not (trusted and original):
            return blend(original, {}, 1).replacing(query)
        return relevance_model(index, query, trusted, self.terms, self.original_weight)

    def explain(self, index: IndexData, request: Request, doc: int) -> Explanation:
        return self.base.explain(index, self._second_request(index, request), doc)

    def score(self, index: IndexData, requests: Sequence[Request]) -> Iterator[Scores]:
        for group in in_groups(requests, SMALL_GROUP):
            yield from self.base.score(index, self._second_requests(index, group))

    def evidence(self, index: IndexData, request: Request) -> Flags:
        return self.base.evidence(index, self._second_request(index, request))

    def prepare(self, index: IndexData) -> Iterator[tuple[str, float]]:
        return self.base.prepare(index)

    def windows(self, index: IndexData, query: Query) -> Sequence[Window]:
        return self.base.windows(index, query)

    def weightless_terms(self, index: IndexData, query: Query) -> list[str]:
        return self.base.weightless_terms(index, query)

    def _second_request(self, index: IndexData, request: Request) -> Request:
        return _rescaled(index, request, self.expand(index, request))

    def _second_requests(self, index: IndexData, requests: Sequence[Request]) -> list[Request]:
        """The first searches are faster together, but a subclass may expand in its own way."""
        if type(self) is not RM3:
            return [self._second_request(index, request) for request in requests]
        tops = best(index, requests, self.base, self.documents)
        return [
            _rescaled(index, request, self._weights(index, request, self._trusted(index, *top)))
            for request, top in zip(requests, tops, strict=True)
        ]

    def _weights(self, index: IndexData, request: Request, trusted: dict[str, float]) -> Terms:
        """The numbers of `expand`, without their working."""
        original = known_terms(index, request)
        added = likeliest_terms(index, trusted, self.terms) if trusted and original else {}
        return blended_weights(original, added, weight_to_keep(original, self.original_weight))

    def _trusted(self, index: IndexData, docs: Places, scores: Floats) -> dict[str, float]:
        """Likelihoods and positive scores are scaled to sum to 1. Other scores only rank."""
        ids, weights = [index.ids[doc] for doc in docs], scores[docs]
        if self.base.gives_log_likelihood and ids and math.isfinite(weights[0]):
            weights = np.exp(weights - weights[0])
        elif not (weights > 0).all():
            weights = np.ones(len(ids))
        return dict(zip(ids, (weights / weights.sum()).tolist(), strict=True))


def _rescaled(index: IndexData, request: Request, expansion: Terms) -> Request:
    length = sum(known_terms(index, request).values())
    skipped = {term: count for term, count in request.terms.items() if term not in index}
    weights = {term: length * weight for term, weight in expansion.items()}
    return request._replace(terms=weights | skipped)
