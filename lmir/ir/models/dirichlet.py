"""Smoothing that trusts a long document more than a short one."""

from dataclasses import dataclass

from lmir.errors import require_range
from lmir.explanation import Value, share
from lmir.ir.index.match import Match
from lmir.ir.index.postings import Postings
from lmir.ir.models.likelihood import QueryLikelihood, leftover_with_stored_credits


@dataclass(frozen=True)
class Dirichlet(QueryLikelihood, shortcut=leftover_with_stored_credits):
    """Add μ words from the collection to every document: (tf + μ P(t | collection)) / (|d| + μ).

    As in Zhai and Lafferty (2001).
    """

    mu: float | None = None

    def __post_init__(self) -> None:
        require_range("mu", self.mu or 0, 0)

    def own_share(self, match: Match[Value]) -> Value:
        return share(match.count, self.padded_length(match))

    def leftover(self, match: Match[Value]) -> Value:
        return share(match.constant(self.mu_for(match.postings), "μ"), self.padded_length(match))

    def padded_length(self, match: Match[Value]) -> Value:
        return match.length + match.constant(self.mu_for(match.postings), "μ")

    def mu_for(self, postings: Postings) -> float:
        """By default three times the mean length, which suits short and long texts alike."""
        return 3 * postings.mean_length if self.mu is None else self.mu
