"""The ways to repair a vocabulary mismatch, behind one interface."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lmir import evaluation, ir
from lmir.evaluation import JudgedRanking
from lmir.lab.collections import Setup
from lmir.lab.runs import DEPTH, judged_topics

JUDGED_BY_THE_USER = 10

TITLES = {
    "synonyms": "Your synonyms",
    "cooccurrence": "Co-occurrence",
    "rocchio": "Feedback: Rocchio",
    "relevance": "Feedback: relevance model",
    "rm3": "Pseudo-relevance feedback (RM3)",
    "neighbours": "Neighbour smoothing",
}


def by_mark(marks: Mapping[str, bool]) -> tuple[list[str], list[str]]:
    """The documents marked as relevant, and those marked as not."""
    return [doc for doc in marks if marks[doc]], [doc for doc in marks if not marks[doc]]


@dataclass(frozen=True)
class Repair:
    """Only the fields that its kind uses are set, so that equal repairs are cached as one."""

    kind: str
    base: ir.RankingModel
    model: ir.RankingModel  # that ranks after the repair
    terms: int = 0
    weight: float | None = None
    synonyms: str = ""
    rocchio: ir.Rocchio | None = None

    @property
    def needs_marks(self) -> bool:
        return self.kind in ("rocchio", "relevance")

    @property
    def groups(self) -> list[list[str]]:
        return [re.split(r"\s*[,;=]\s*", line) for line in self.synonyms.splitlines()]

    def query(self, index: ir.Index, query: ir.Query, marks: Mapping[str, bool]) -> ir.Query:
        relevant, others = by_mark(marks)
        if self.kind == "synonyms":
            return ir.expand_with_synonyms(index, query, self.groups, self.weight or 0)
        if self.kind == "cooccurrence":
            return ir.expand_by_cooccurrence(index, query, self.terms, self.weight or 0)
        if self.rocchio:
            return self.rocchio.expand(index, query, relevant, others, self.terms)
        if self.kind == "relevance":
            return ir.relevance_model(index, query, relevant, self.terms, self.weight)
        return query

    def over_all_topics(
        self, setup: Setup, *, repaired: bool
    ) -> Iterator[tuple[str, JudgedRanking]]:
        """For feedback, a simulated user marks the top ten, which the measure leaves out."""
        index, qrels = setup.index, setup.collection.qrels
        for topic, text in judged_topics(setup).items():
            top = index.search(text, self.base, JUDGED_BY_THE_USER) if self.needs_marks else []
            marks = {hit.doc_id: qrels[topic].get(hit.doc_id, 0) > 0 for hit in top}
            learnable = not self.needs_marks or (
                bool(marks) if self.rocchio else any(marks.values())
            )
            query = self.query(index, text, marks) if repaired and learnable else text
            run = index.run(
                {topic: query}, self.model if repaired else self.base, DEPTH + len(marks)
            )
            rest, left = evaluation.residual(run, {topic: qrels[topic]}, {topic: marks})
            if left:
                yield topic, evaluation.judge(rest[topic], left[topic])
