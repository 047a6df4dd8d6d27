"""Learning a better query from documents that are relevant."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from lmir.errors import InputError, require_range, require_whole
from lmir.explanation import Explanation, Role, named
from lmir.ir.index.data import IndexData
from lmir.ir.query.expansion import Expansion, Terms, blend
from lmir.ir.query.request import Query, known_terms


@dataclass(frozen=True)
class Rocchio:
    """Move the query's vector towards the relevant documents' mean, away from the others'.

    Rocchio (1971), with the weights that "Introduction to Information Retrieval" suggests.
    """

    query_weight: float = 1.0
    relevant_weight: float = 0.75
    non_relevant_weight: float = 0.15

    def __post_init__(self) -> None:
        for name, weight in vars(self).items():
            require_range(name, weight, 0)

    def move(
        self, query: Terms, relevant: Sequence[Terms], non_relevant: Sequence[Terms]
    ) -> dict[str, Explanation]:
        """The new vector, before negative weights are cut off."""
        moved = {}
        alpha = Explanation(self.query_weight, "α")
        beta = Explanation(self.relevant_weight, "β")
        gamma = Explanation(self.non_relevant_weight, "γ")
        for term in dict.fromkeys(chain(query, *relevant, *non_relevant)):
            own = named(
                alpha * Explanation(query.get(term, 0), "in the query"), "from the query", Role.OWN
            )
            towards = beta * _mean(term, relevant, "relevant")
            away = gamma * _mean(term, non_relevant, "non-relevant")
            moved[term] = own + named(towards - away, "from feedback", Role.BORROWED)
        return moved

    def expand(
        self,
        index: IndexData,
        query: Query,
        relevant: Sequence[str],
        non_relevant: Sequence[str] = (),
        terms: int = 20,
    ) -> Expansion:
        """`move` on count vectors of length 1. The ranking model brings its own idf, so here idf
        only picks the `terms` new terms to keep."""
        if not (relevant or non_relevant):
            raise InputError(
                "Mark at least one document, so that there is something to learn from."
            )
        original = known_terms(index, query)
        marked = (
            [_unit(index.counts(doc_id)) for doc_id in ids] for ids in (relevant, non_relevant)
        )
        moved = self.move(_unit(original), *marked)
        new = [term for term in moved if term not in original]
        new.sort(key=lambda t: -moved[t].value * index.idf(t, "shifted"))
        kept = {term: moved[term] for term in [*original, *new[:terms]]}
        return Expansion.of(kept).replacing(query)


def relevance_model(
    index: IndexData,
    query: Query,
    documents: Mapping[str, float] | Sequence[str],
    terms: int = 20,
    original_weight: float | None = None,
) -> Expansion:
    """Mix the query with the likeliest terms of P(t | R) = Σ weight(d) P(t | d).

    That is Lavrenko and Croft's (2001) relevance model.
    By default a query of n terms keeps √n / (√n + 1) of the weight: half for a single word, and
    more for a long query, which has less to gain and more to lose.
    """
    require_whole("terms", terms, 0)
    if not documents:
        raise InputError(
            "Mark at least one relevant document, so that there is something to learn from."
        )
    weights = (
        documents
        if isinstance(documents, Mapping)
        else dict.fromkeys(documents, 1 / len(documents))
    )
    likeliest = likeliest_terms(index, weights, terms)
    added = {term: Explanation(p, "P(t | R)") for term, p in likeliest.items()}
    original = known_terms(index, query)
    return blend(original, added, weight_to_keep(original, original_weight)).replacing(query)


def likeliest_terms(index: IndexData, weights: Mapping[str, float], terms: int) -> dict[str, float]:
    """The largest values of P(t | R), for documents with these weights."""
    postings, docs = index.postings, list(map(index.number, weights))
    places = [postings.of_document(doc) for doc in docs]
    shares = [
        w * postings.counts[at] / postings.lengths[doc]
        for w, at, doc in zip(weights.values(), places, docs, strict=True)
    ]
    model = np.bincount(postings.term_column[np.concatenate(places)], np.concatenate(shares))
    [present] = model.nonzero()
    best = present[np.argsort(-model[present], kind="stable")[:terms]].tolist()
    return {postings.names[at]: model.item(at) for at in best}


def weight_to_keep(original: Terms, chosen: float | None) -> float:
    root = math.sqrt(sum(original.values()))
    return root / (root + 1) if chosen is None else chosen


def _mean(term: str, vectors: Sequence[Terms], kind: str) -> Explanation:
    mean = sum(vector.get(term, 0) for vector in vectors) / max(len(vectors), 1)
    return Explanation(mean, f"mean in the {kind} documents")


def _unit(vector: Terms) -> Terms:
    length = math.hypot(*vector.values())
    return {term: value / length for term, value in vector.items()}
