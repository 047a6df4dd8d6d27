"""The index: documents in, rankings out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lmir.errors import InputError, require_range, require_whole
from lmir.explanation import Explanation, Floats
from lmir.ir.bm25 import BM25
from lmir.ir.document import Document, Documents, document_list
from lmir.ir.model import RankingModel, Scores, Terms
from lmir.ir.postings import Places, Postings
from lmir.text import Analyzer

# Text to analyze, or terms that are already analyzed, each with a weight.
Query = str | Mapping[str, float]

# For each query id, document ids and their scores, best first.
Run = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Hit:
    doc_id: str
    score: float


class Index:
    """A searchable collection. Documents and queries go through the same `analyzer`."""

    def __init__(self, documents: Documents, analyzer: Analyzer | None = None) -> None:
        self.documents = document_list(documents)
        self.analyzer = analyzer or Analyzer()
        self.postings = Postings.of(self.analyzer(doc.full_text) for doc in self.documents)
        self.ids = [document.id for document in self.documents]
        self._numbers = {doc_id: number for number, doc_id in enumerate(self.ids)}
        # trec_eval's rule: among equal scores, the id that is later as text comes first.
        self._tie_ranks = np.argsort(
            sorted(range(len(self)), key=self.ids.__getitem__, reverse=True)
        )

    def __len__(self) -> int:
        return len(self.documents)

    def __contains__(self, term: object) -> bool:
        return term in self.postings.terms

    def number(self, doc_id: str) -> int:
        if doc_id not in self._numbers:
            raise InputError(f"No document has the id “{doc_id}”.")
        return self._numbers[doc_id]

    def document(self, doc_id: str) -> Document:
        return self.documents[self.number(doc_id)]

    def document_frequency(self, term: str) -> int:
        postings = self.postings
        return int(postings.document_frequencies[postings.terms[term]]) if term in self else 0

    def terms(self, query: Query) -> Terms:
        """The query's terms and their counts, with those that the collection lacks."""
        if isinstance(query, str):
            return Counter(self.analyzer(query))
        if not isinstance(query, Mapping):
            raise InputError(f"A query is a string or {{term: weight}}, not {query!r}.")
        for term, weight in query.items():
            require_range(f"The weight of {term!r}", weight, 0)
        return {term: weight for term, weight in query.items() if weight}

    def search(self, query: Query, model: RankingModel | None = None, k: int = 10) -> list[Hit]:
        """The best k documents among those that have a query term. BM25 is the default model."""
        require_whole("k", k, 1)
        [scores] = (model or BM25()).score(self, [self.terms(query)])
        return [Hit(doc_id, score) for doc_id, score in self._ranking(scores, k).items()]

    def run(
        self, topics: Mapping[str, Query], model: RankingModel | None = None, k: int = 100
    ) -> Run:
        """`search` for many queries at once, which is faster than one by one."""
        require_whole("k", k, 1)
        scored = (model or BM25()).score(self, list(map(self.terms, topics.values())))
        return {name: self._ranking(s, k) for name, s in zip(topics, scored, strict=True)}

    def scores(self, query: Query, model: RankingModel) -> Floats:
        """The score of every document, in the collection's order."""
        [scores] = model.score(self, [self.terms(query)])
        return scores.values

    def explain(self, query: Query, model: RankingModel, doc_id: str) -> Explanation:
        """Any document's score, with its working."""
        return model.explain(self, self.terms(query), self.number(doc_id))

    def best(self, scores: Scores, k: int) -> Places:
        """The numbers of the top k among the matched documents, best first."""
        values = np.where(scores.matched, scores.values, -np.inf)
        cut = np.partition(values, -k)[-k] if k < len(values) else -np.inf
        [docs] = (scores.matched & (values >= cut)).nonzero()
        return docs[np.lexsort((self._tie_ranks[docs], -values[docs]))[:k]]

    def _ranking(self, scores: Scores, k: int) -> dict[str, float]:
        docs = self.best(scores, k)
        ids = map(self.ids.__getitem__, docs.tolist())
        return dict(zip(ids, scores.values[docs].tolist(), strict=True))
