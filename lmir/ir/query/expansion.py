"""A query with added words, which can match documents that say the same thing otherwise."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lmir.errors import require_range
from lmir.explanation import Explanation, Role, named, total
from lmir.ir.query.syntax import BooleanQuery

Terms = Mapping[str, float]  # a query after analysis: each term's count or weight


@dataclass(frozen=True, eq=False)
class Expansion(Mapping[str, float]):
    """A new query: terms and their weights, heaviest first. Give it to `Index.search` as it is."""

    working: dict[str, Explanation]
    # The query that it came from, whose conditions and order of words still hold.
    typed: str | BooleanQuery | None = None

    @classmethod
    def of(cls, working: Mapping[str, Explanation]) -> Expansion:
        ranked = sorted(working.items(), key=lambda item: -item[1].value)
        return cls({term: named(weight, term) for term, weight in ranked if weight.value > 0})

    def replacing(self, query: object) -> Expansion:
        """The same terms, under the phrases and operators of `query`."""
        typed = query.typed if isinstance(query, Expansion) else query
        return Expansion(self.working, typed if isinstance(typed, str | BooleanQuery) else None)

    def parts(self, term: str) -> tuple[float, float]:
        """How much of a term's weight is from the original query, and how much was added."""
        own = self.working[term].sum_of(Role.OWN)
        return own, self[term] - own

    def __getitem__(self, term: str) -> float:
        return self.working[term].value

    def __iter__(self) -> Iterator[str]:
        return iter(self.working)

    def __len__(self) -> int:
        return len(self.working)

    def __repr__(self) -> str:
        return f"Expansion({dict(self)})"


def blend(original: Terms, added: Mapping[str, Explanation], original_weight: float) -> Expansion:
    """Mix two distributions over terms, each scaled to sum to 1."""
    require_range("original_weight", original_weight, 0, 1)
    kept = original_weight if added else 1.0
    length = Explanation(sum(original.values()), "length of the query")
    mass = Explanation(sum(part.value for part in added.values()), "sum over the terms kept")
    parts: dict[str, list[Explanation]] = {term: [] for term in [*original, *added]}
    for term, count in original.items():
        own = Explanation(kept, "weight of the original") * (
            Explanation(count, "count in the query") / length
        )
        parts[term].append(named(own, "from the query", Role.OWN))
    for term, evidence in added.items():
        new = Explanation(1 - kept, "weight of the addition") * (evidence / mass)
        parts[term].append(named(new, "added", Role.BORROWED))
    return Expansion.of({term: total(both) for term, both in parts.items()})


def blended_weights(original: Terms, added: Terms, original_weight: float) -> dict[str, float]:
    """What `blend` gives, without the working, which takes far longer than the arithmetic."""
    kept = original_weight if added else 1.0
    length, mass = sum(original.values()), sum(added.values())
    weights = {term: kept * (count / length) for term, count in original.items()}
    for term, evidence in added.items():
        weights[term] = weights.get(term, 0) + (1 - kept) * (evidence / mass)
    ranked = sorted(weights.items(), key=lambda item: -item[1])
    return {term: weight for term, weight in ranked if weight > 0}
