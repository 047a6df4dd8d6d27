"""Query likelihood: rank documents by the probability that their model generates the query."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from lmir.explanation import Explanation, Floats, Role, Value, log, named
from lmir.ir.index.data import IndexData
from lmir.ir.index.match import Match, Matches, Pairs
from lmir.ir.scoring.batch import Batch, PostingValues
from lmir.ir.scoring.model import Scores
from lmir.ir.scoring.term_model import Scorer, TermModel


class QueryLikelihood(TermModel):
    """P(t | d) = the document's own share + its leftover weight × P(t | collection).

    Every smoothing method in Zhai and Lafferty (2001) has this form.
    """

    @abstractmethod
    def own_share(self, match: Match[Value]) -> Value:
        """The probability that a term gets from its count in the document."""

    @abstractmethod
    def leftover(self, match: Match[Value]) -> Value:
        """The weight that the document leaves to the collection, whatever the term."""

    def background_probability(self, match: Match[Value]) -> Value:
        return match.collection_probability

    def probability(self, match: Match[Value]) -> Value:
        own = named(self.own_share(match), "document's share", Role.OWN)
        borrowed = self.leftover(match) * self.background_probability(match)
        return own + named(borrowed, "collection's share", Role.BORROWED)

    def term_score(self, match: Match[Value]) -> Value:
        return log(self.probability(match))

    def explain_term(self, index: IndexData, term: str, doc_id: str) -> Explanation:
        """P(term | document), with its working."""
        return named(self.probability(self._match(index, term, doc_id)), f"P({term} | {doc_id})")

    @property
    def gives_log_likelihood(self) -> bool:
        return True

    @property
    def has_naive_version(self) -> bool:
        return True


def missing_terms_get_the_leftover(
    model: QueryLikelihood, matches: Matches, *, store: bool = False
) -> Scorer:
    """The shortcut: score every document as if it had none of the terms, then credit the postings.

    It needs an own share of 0 for a missing term, a leftover that depends only on the document,
    and a background that depends only on the term.
    """
    leftover = model.leftover(Pairs(matches.postings))
    if not leftover.all():
        return _unsmoothed(model, matches, leftover)
    credit = _Credit(model)
    values = matches.stored_in_time(credit) if store else credit(matches)
    return _on_floor(model, matches, values, leftover)


def leftover_with_stored_credits(model: QueryLikelihood, matches: Matches) -> Scorer:
    """The same for a model that is hashable and never changes, so the index may keep its work."""
    return missing_terms_get_the_leftover(model, matches, store=True)


@dataclass(frozen=True)
class _Credit:
    """How much more a term scores in a document than if it were missing there."""

    model: QueryLikelihood

    def __call__(self, match: Match[Floats]) -> Floats:
        if_missing = self.model.leftover(match) * self.model.background_probability(match)
        return np.log(1 + self.model.own_share(match) / if_missing)


def _on_floor(model: QueryLikelihood, matches: Matches, credit: Floats, leftover: Floats) -> Scorer:
    """The credit for each posting, on top of the score of a document with no query term."""
    credits, log_leftover = PostingValues(matches, credit), np.log(leftover)

    def score(batch: Batch) -> Scores:
        values, matched = batch.add_up(credits)
        background = model.background_probability(Pairs(matches.postings, batch.terms))
        values += batch.lengths * log_leftover + batch.by_query(np.log(background))
        return Scores(values, matched)

    return score


def _unsmoothed(model: QueryLikelihood, matches: Matches, leftover: Floats) -> Scorer:
    """With nothing left over, a missing term makes the score −∞, which no credit can undo.

    Such a document gets a stand-in weight of 1, which cancels out if it has every term.
    """
    unsmoothed = np.broadcast_to(leftover == 0, matches.postings.size)
    stand_in = np.where(unsmoothed, 1.0, leftover)
    if_missing = stand_in[matches.docs] * model.background_probability(matches)
    finite = _on_floor(model, matches, log(model.probability(matches) / if_missing), stand_in)

    def score(batch: Batch) -> Scores:
        values, matched = finite(batch)
        lacks_a_term = batch.terms_present < [[len(query)] for query in batch.queries]
        return Scores(np.where(unsmoothed & lacks_a_term, -np.inf, values), matched)

    return score
