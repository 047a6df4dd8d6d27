"""How well a model predicted a text."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmir.errors import InputError
from lmir.explanation import Flags, Floats, log
from lmir.lm.vocabulary import Boundaries, Sentences, padding


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A probability for each predicted token of `sentences`, and the usual summaries."""

    sentences: Sentences
    boundaries: Boundaries
    probabilities: Floats
    unknown: Flags
    normalised: bool = True

    @cached_property
    def tokens(self) -> list[str]:
        """The predicted tokens: the words, and the end symbols."""
        _, after = padding(self.boundaries)
        return [token for sentence in self.sentences for token in (*sentence, *after)]

    @property
    def log_probability(self) -> float:
        return float(log(self.probabilities).sum())

    @property
    def running_product(self) -> Floats:
        """The probability so far, multiplied out. On a long text it underflows to 0."""
        with np.errstate(under="ignore"):
            return np.cumprod(self.probabilities, dtype=np.float64)

    @property
    def running_log(self) -> Floats:
        """The natural log of the probability so far, added up. It never underflows."""
        return np.cumsum(log(self.probabilities))

    @property
    def surprisals(self) -> Floats:
        """−log₂ P for each token, in bits."""
        if not self.normalised:
            raise InputError("This model's scores are not probabilities, so it has no perplexity.")
        return -log(self.probabilities) / math.log(2)

    @property
    def cross_entropy(self) -> float:
        """The mean surprisal, in bits for each token."""
        return float(self.surprisals.mean())

    @property
    def perplexity(self) -> float:
        return _perplexity(self.surprisals)

    @property
    def perplexity_without_unknown(self) -> float:
        """Perplexity over the known tokens alone. NaN if there are none."""
        return _perplexity(self.surprisals[~self.unknown])

    @property
    def unknown_words(self) -> list[str]:
        return list(dict.fromkeys(self.tokens[at] for at in np.flatnonzero(self.unknown)))

    @property
    def first_zero(self) -> str | None:
        """The first token with probability 0, which makes the perplexity infinite."""
        zeros = np.flatnonzero(self.probabilities == 0)
        return self.tokens[zeros[0]] if len(zeros) else None


def _perplexity(surprisals: Floats) -> float:
    return float(np.exp2(surprisals.mean())) if len(surprisals) else math.nan
