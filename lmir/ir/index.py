"""The index: documents in, rankings out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from lmir.errors import InputError, require_range, require_whole
from lmir.explanation import Explanation, Floats, named, total
from lmir.ir.bm25 import BM25
from lmir.ir.document import Document, Documents, document_list
from lmir.ir.model import QueryPostings, RankingModel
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
        self._tie_order = np.array(sorted(range(len(self)), key=self.ids.__getitem__, reverse=True))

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

    def terms(self, query: Query) -> Mapping[str, float]:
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
        [ranking] = self.run({"": query}, model, k).values()
        return [Hit(doc_id, score) for doc_id, score in ranking.items()]

    def run(
        self, topics: Mapping[str, Query], model: RankingModel | None = None, k: int = 100
    ) -> Run:
        """`search` for many queries at once. A term that several share is scored only once."""
        require_whole("k", k, 1)
        scored = self._score(list(topics.values()), model or BM25())
        return {
            topic: self._best(scores, with_evidence, k)
            for topic, (scores, with_evidence) in zip(topics, scored, strict=True)
        }

    def scores(self, query: Query, model: RankingModel) -> Floats:
        """The score of every document, in the collection's order."""
        [(scores, _)] = self._score([query], model)
        return scores

    def explain(self, query: Query, model: RankingModel, doc_id: str) -> Explanation:
        """Any document's score, as a sum with a child for each query term."""
        doc, asked = self.number(doc_id), self.terms(query)
        terms, weights = self._weighted(asked, model)
        weight_of = dict(zip(terms.tolist(), weights.tolist(), strict=True))
        parts = []
        for term in asked:
            if term not in self:
                parts.append(Explanation(0.0, term, role="skipped"))
                continue
            number = self.postings.terms[term]
            part = model.term_score(self.postings.explained_match(number, doc))
            if weight_of[number] != 1:
                part = Explanation(weight_of[number], "weight in the query") * part
            parts.append(named(part, term))
        return total(parts, f"score of document {doc_id}")

    def _weighted(self, asked: Mapping[str, float], model: RankingModel) -> tuple[Places, Floats]:
        """A term that the collection lacks would treat all documents alike, so it is skipped."""
        numbers = self.postings.terms
        known = [term for term in asked if term in numbers]
        terms = np.array([numbers[term] for term in known], dtype=np.intp)
        counts = np.array([asked[term] for term in known], dtype=np.float64)
        return terms, model.query_weights(self.postings, terms, counts)

    def _score(
        self, queries: Sequence[Query], model: RankingModel
    ) -> Iterator[tuple[Floats, Places]]:
        """For each query, every document's score, and the documents that have a query term."""
        weighted = [self._weighted(self.terms(query), model) for query in queries]
        distinct = list(dict.fromkeys(term for terms, _ in weighted for term in terms.tolist()))
        matches = self.postings.matches(np.array(distinct, dtype=np.intp))
        ends = [0, *accumulate(map(int, self.postings.document_frequencies[distinct]))]
        span_of = dict(zip(distinct, map(slice, ends, ends[1:]), strict=True))
        score = model.scorer(matches)
        for terms, weights in weighted:
            spans = [span_of[term] for term in terms.tolist()]
            docs = np.concatenate([matches.docs[:0], *(matches.docs[span] for span in spans)])
            yield score(QueryPostings(terms, weights, spans, docs, len(self))), docs

    def _best(self, scores: Floats, with_evidence: Places, k: int) -> dict[str, float]:
        eligible = np.zeros(len(self), dtype=bool)
        eligible[with_evidence] = True
        docs = self._tie_order[eligible[self._tie_order]]
        scores = scores[docs]
        if len(docs) > k:
            good_enough = scores >= np.partition(scores, -k)[-k]
            docs, scores = docs[good_enough], scores[good_enough]
        order = np.argsort(-scores, kind="stable")[:k]
        ids = map(self.ids.__getitem__, docs[order].tolist())
        return dict(zip(ids, scores[order].tolist(), strict=True))
