"""Smoothing with a fixed share for the collection."""

from dataclasses import dataclass

from lmir.errors import require_range
from lmir.explanation import Value
from lmir.ir.index.match import Match
from lmir.ir.models.likelihood import QueryLikelihood, leftover_with_stored_credits


@dataclass(frozen=True)
class JelinekMercer(QueryLikelihood, shortcut=leftover_with_stored_credits):
    """P(t | d) = (1 − λ) tf / |d| + λ P(t | collection), where λ is `collection_weight`.

    As in Zhai and Lafferty (2001).
    """

    collection_weight: float = 0.2

    def __post_init__(self) -> None:
        require_range("collection_weight", self.collection_weight, 0, 1)

    def own_share(self, match: Match[Value]) -> Value:
        weight: Value = match.constant(1 - self.collection_weight, "1 − λ")
        return weight * match.document_probability

    def leftover(self, match: Match[Value]) -> Value:
        return match.constant(self.collection_weight, "λ")
