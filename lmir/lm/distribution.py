"""What may come next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lmir.errors import InputError, require_range, require_whole
from lmir.explanation import Floats, share
from lmir.lm.vocabulary import History


@dataclass(frozen=True)
class Distribution:
    """What may follow `context`. Each array has an entry for each of `words`."""

    context: History
    words: Sequence[str]
    counts: Floats
    probabilities: Floats
    own: Floats  # the part of each probability that comes from its count in this very context
    # What Kneser-Ney uses in place of `counts`, in a context shorter than its own.
    continuation_counts: Floats | None = None
    has_counts: bool = True

    @classmethod
    def uncounted(cls, context: History, words: Sequence[str], probabilities: Floats) -> Self:
        """For a model that does not work from counts."""
        counts = np.zeros(len(words))
        return cls(context, words, counts, probabilities, probabilities, has_counts=False)

    def likeliest(self, limit: int) -> list[int]:
        return largest(self.probabilities, limit)

    @property
    def borrowed(self) -> Floats:
        return self.probabilities - self.own

    @property
    def counts_used(self) -> Floats:
        return self.counts if self.continuation_counts is None else self.continuation_counts

    @property
    def total_used(self) -> float:
        return float(self.counts_used.sum())

    @property
    def choices(self) -> int:
        """How many words have any probability."""
        return int(np.count_nonzero(self.probabilities))

    @property
    def mass(self) -> float:
        return float(self.probabilities.sum())

    @property
    def sums_to_one(self) -> bool:
        return abs(self.mass - 1) <= 1e-9

    @property
    def unseen_mass(self) -> float:
        """The probability of all the words that never followed this context."""
        return float(self.probabilities[self.counts == 0].sum())

    def stretch(self, at: int) -> tuple[float, float]:
        """Where a word starts and ends, when the probabilities are laid end to end."""
        return float(self.probabilities[:at].sum()), float(self.probabilities[: at + 1].sum())

    def tempered(self, temperature: float) -> Self:
        """The chances of being drawn: see `lm.tempered`."""
        return self._with(tempered(self.probabilities, temperature))

    def truncated(self, top_k: int | None = None, top_p: float | None = None) -> Self:
        """Only the likeliest words: see `lm.truncated`."""
        return self._with(truncated(self.probabilities, top_k, top_p))

    def _with(self, chances: Floats) -> Self:
        own = chances * share(self.own, self.probabilities)
        return replace(self, probabilities=chances, own=own)

    def lumped(self, kept: Sequence[int]) -> "Distribution":
        """The words at the places `kept`, and then one entry for all the others."""
        places, is_other = np.array(kept, dtype=np.intp), np.ones(len(self.counts), dtype=bool)
        is_other[places] = False
        counts, probabilities, own = (
            np.concatenate([values[places], values[is_other].sum(keepdims=True)])
            for values in (self.counts, self.probabilities, self.own)
        )
        words = [*map(self.words.__getitem__, kept), "(others)"]
        return Distribution(self.context, words, counts, probabilities, own, None, self.has_counts)


def tempered(probabilities: Floats, temperature: float) -> Floats:
    """p^(1/T), rescaled to sum to 1. T below 1 sharpens a distribution, and above 1 flattens."""
    require_range("temperature", temperature, 0.01)
    weights, possible = np.zeros(len(probabilities)), np.flatnonzero(probabilities > 0)
    if not len(possible):
        raise InputError("The model gives every word probability 0, so none can be drawn.")
    weights[possible] = (probabilities[possible] / probabilities.max()) ** (1 / temperature)
    return weights / float(weights.sum())


def truncated(
    probabilities: Floats, top_k: int | None = None, top_p: float | None = None
) -> Floats:
    """Keep the `top_k` likeliest, then the fewest of those with the share `top_p` of their mass.

    What is kept is rescaled to sum to 1. Among equals, earlier places are kept first.
    """
    if top_k is None and top_p is None:
        return probabilities
    if top_k is not None:
        require_whole("top_k", top_k, 1)
    kept = np.argsort(-probabilities, kind="stable")[:top_k]
    if top_p is not None:
        require_range("top_p", top_p, 0, 1)
        mass = np.cumsum(probabilities[kept])
        kept = kept[: mass.searchsorted(top_p * mass[-1] * (1 - 1e-12)) + 1]  # 0.1 + 0.7 < 0.8
    chances = np.zeros(len(probabilities))
    chances[kept] = probabilities[kept] / probabilities[kept].sum()
    return chances


def largest(values: Floats, limit: int) -> list[int]:
    """The places of the largest positive values, earlier places first among equals."""
    cut = np.partition(values, -limit)[-limit] if 0 < limit < len(values) else 0
    places = np.flatnonzero((values >= cut) & (values > 0))
    return [int(place) for place in places[np.argsort(-values[places], kind="stable")[:limit]]]
