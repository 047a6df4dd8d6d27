"""Who wrote it? A text's unigram model is a vector, and an author's texts lie near each other."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmir.errors import InputError, require_whole
from lmir.explanation import Floats, Ints
from lmir.lm.counts import largest
from lmir.lm.discounting import WittenBell
from lmir.lm.model import NgramModel
from lmir.lm.quotations import Quotations
from lmir.lm.vocabulary import UNKNOWN_ID, Vocabulary, token_list


@dataclass(frozen=True, eq=False)
class Sample:
    """The maximum-likelihood model of a stretch of text, as a sparse vector."""

    words: Ints
    probabilities: Floats

    def distance(self, model: Floats) -> float:
        """The Euclidean distance: the sample's own words, plus the words that only `model` has."""
        shared = model[self.words]
        squares = np.square(self.probabilities - shared).sum() + model @ model - shared @ shared
        return math.sqrt(max(squares, 0))


@dataclass(frozen=True, eq=False)
class Ball:
    """An author's model, and how far from it the author's own samples lie."""

    centre: Floats
    mean: float
    deviation: float

    def radius(self, deviations: float) -> float:
        return self.mean + deviations * self.deviation

    def accepted(self, distances: Sequence[float], deviations: float) -> int:
        return sum(distance <= self.radius(deviations) for distance in distances)


@dataclass(frozen=True)
class Driver:
    """A word's probability in each model, and its part of the squared distance to the author."""

    word: str
    in_text: float
    in_author: float
    in_background: float
    share: float


@dataclass(frozen=True, eq=False)
class Attribution:
    left_out: list[str]  # the known works that the text is, or quotes
    author: list[str]
    background: list[str]
    ball: Ball
    samples: list[Sample]  # none if the text is shorter than one sample
    distances: list[float]  # from each sample to the author
    to_author: float  # from the whole text
    to_background: float
    drivers: list[Driver]

    def verdict(self, deviations: float = 2.0) -> bool | None:
        """Whether most samples lie in the author's ball. None if the text is too short to say."""
        if not self.samples:
            return None
        return 2 * self.ball.accepted(self.distances, deviations) > len(self.samples)


@dataclass(frozen=True, eq=False)
class Fold:
    """The ball of an author without one work, against that work and against everyone else."""

    work: str
    ball: Ball
    own_distances: list[float]
    other_distances: list[float]


class Stylometry:
    """Some works of known authorship, by name, each a list of tokens."""

    def __init__(self, works: Mapping[str, Sequence[str]]) -> None:
        self.works = {name: token_list(tokens) for name, tokens in works.items()}
        self.vocabulary = Vocabulary(self.works.values())
        self._ids = {name: self.vocabulary.ids(tokens) for name, tokens in self.works.items()}
        width = len(self.vocabulary)
        self._counts = {
            name: np.bincount(ids.astype(np.intp), minlength=width)
            for name, ids in self._ids.items()
        }
        self._sampled: tuple[int, dict[str, list[Sample]]] = (0, {})

    def model(self, works: Collection[str]) -> Floats:
        counts = np.sum([self._counts[name] for name in works], axis=0, dtype=np.float64)
        return np.asarray(counts / max(counts.sum(), 1))

    def samples(self, size: int) -> dict[str, list[Sample]]:
        """Each work in equal stretches: a shorter text lies further from any model by chance."""
        require_whole("sample_size", size, 1)
        if self._sampled[0] != size:
            cut = {name: self._cut(self.works[name], ids, size) for name, ids in self._ids.items()}
            self._sampled = size, cut
        return self._sampled[1]

    def ball(self, author: Collection[str], sample_size: int) -> Ball:
        """Each sample is measured from the author's other works, as an unknown text would be."""
        distances: list[float] = []
        for work in author:
            rest = self.model([other for other in author if other != work] or author)
            distances += (sample.distance(rest) for sample in self.samples(sample_size)[work])
        if len(distances) < 2:
            raise InputError(
                f"The author's known works make fewer than two samples of {sample_size:,} words."
            )
        return Ball(self.model(author), float(np.mean(distances)), float(np.std(distances, ddof=1)))

    def attribute(
        self, text: Sequence[str], author: Collection[str], sample_size: int = 5000
    ) -> Attribution:
        """Hold `text` against the works named in `author`, and against all others as background."""
        tokens = token_list(text)
        if not tokens:
            raise InputError("The text has no words.")
        left_out = self.works_within(tokens)
        own = [name for name in self._named(author) if name not in left_out]
        others = [name for name in self.works if name not in (*author, *left_out)]
        if not (own and others):
            raise InputError(
                "Without the works that this text quotes, too few are left to judge it by."
            )
        ball, background = self.ball(own, sample_size), self.model(others)
        ids = self.vocabulary.ids(tokens)
        samples = self._cut(tokens, ids, sample_size)
        [whole] = self._cut(tokens, ids, len(tokens))
        distances = [sample.distance(ball.centre) for sample in samples]
        to_both = whole.distance(ball.centre), whole.distance(background)
        drivers = self._drivers(tokens, ball.centre, background)
        return Attribution(left_out, own, others, ball, samples, distances, *to_both, drivers)

    def cross_entropy(self, text: Sequence[str], works: Collection[str]) -> float:
        """Bits for each word of `text`, by a Witten-Bell unigram model on the shared vocabulary."""
        corpus = [self.works[name] for name in works]
        model = NgramModel(corpus, 1, WittenBell(), boundaries="stream", vocabulary=self.vocabulary)
        return model.evaluate([text]).cross_entropy

    def leave_one_work_out(self, author: Collection[str], sample_size: int = 5000) -> list[Fold]:
        if len(self._named(author)) < 2:
            raise InputError("Leaving one work out needs an author with two or more.")
        samples = self.samples(sample_size)
        strangers = [one for name in self.works if name not in author for one in samples[name]]
        folds = []
        for work in author:
            ball = self.ball([other for other in author if other != work], sample_size)
            own, other = (
                [s.distance(ball.centre) for s in group] for group in (samples[work], strangers)
            )
            folds.append(Fold(work, ball, own, other))
        return folds

    def works_within(self, tokens: list[str]) -> list[str]:
        """The known works that share a long run of words with `tokens`."""
        found = self._quotations.sources(self.vocabulary.ids(tokens))
        return [
            name
            for number, name in enumerate(self.works)
            if number in found or self.works[name] == tokens
        ]

    def _named(self, works: Collection[str]) -> list[str]:
        for name in works:
            if name not in self.works:
                raise InputError(f"No known work is called {name!r}.")
        return list(works)

    @cached_property
    def _quotations(self) -> Quotations:
        return Quotations(list(self._ids.values()))

    @staticmethod
    def _cut(tokens: list[str], ids: Ints, size: int) -> list[Sample]:
        samples = []
        for start in range(0, len(ids) - size + 1, size):
            stretch = ids[start : start + size]
            words, counts = np.unique(stretch[stretch != UNKNOWN_ID], return_counts=True)
            # Each new word is a direction of its own, in which every known model is 0.
            new = Counter(
                tokens[start + at] for at in np.flatnonzero(stretch == UNKNOWN_ID).tolist()
            )
            words = np.append(words, np.full(len(new), UNKNOWN_ID))
            samples.append(Sample(words, np.append(counts, list(new.values())) / size))
        return samples

    def _drivers(self, tokens: list[str], author: Floats, background: Floats) -> list[Driver]:
        counts = Counter(tokens)
        words = [*self.vocabulary.words, *(word for word in counts if word not in self.vocabulary)]
        ids = self.vocabulary.ids(words)
        in_text = np.array([counts.get(word, 0) for word in words]) / len(tokens)
        squares = np.square(in_text - author[ids])
        return [
            Driver(
                words[at],
                in_text[at],
                author[ids[at]],
                background[ids[at]],
                squares[at] / squares.sum(),
            )
            for at in largest(squares, 12)
        ]
