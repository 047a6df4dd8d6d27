"""A text under test beside the known works, and what the two methods find."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from lmir import lm
from lmir.cache import cached
from lmir.explanation import Floats
from lmir.lab.engine.page import Progress, Work
from lmir.lab.engine.session import Session
from lmir.lab.pages.authorship import known_works
from lmir.lm import sample_map
from lmir.lm.classification.ball import Attribution
from lmir.lm.classification.delta import Nearest

MAPPED = 150  # samples of each kind


@dataclass(frozen=True)
class Known:
    """The known works, and the same by author."""

    session: Session
    works: tuple[str, ...]
    authors: tuple[tuple[str, tuple[str, ...]], ...]

    @property
    def library(self) -> lm.Stylometry:
        return known_works.library(self.session, self.works)


@dataclass(frozen=True)
class Case:
    work: str
    pasted: str
    known: Known

    @property
    def tokens(self) -> list[str]:
        return (
            pasted_words(self.pasted)
            if self.pasted
            else known_works.words_of(self.known.session, self.work)
        )


def trials_of(known: Known, size: int) -> Work[list[lm.Trial]]:
    found: list[lm.Trial] = []
    for author, works in known.authors:
        for work in works:
            yield Progress(f"Trying samples of {size:,} words", len(found) / len(known.works))
            found.append(lm.Trial(work, author, _named(known, work, size)))
    return [trial for trial in found if trial.tally.tries]


@cached
def pasted_words(pasted: str) -> list[str]:
    return known_works.WORDS(pasted)


@cached
def nearest_of(case: Case) -> Nearest:
    return case.known.library.nearest(case.tokens, dict(case.known.authors))


@cached
def _named(known: Known, work: str, size: int) -> Counter[str]:
    return known.library.trial(work, dict(known.authors), size)


@cached
def attribution_of(case: Case, author: str, size: int) -> Attribution:
    return case.known.library.attribute(case.tokens, dict(case.known.authors)[author], size)


@cached
def mapped(case: Case, author: str, size: int) -> list[Floats]:
    """The points of the author's samples, of the other authors', and of the text's."""
    found, samples = attribution_of(case, author, size), case.known.library.samples(size)
    known = (
        [one for name in works for one in samples[name]]
        for works in (found.author, found.background)
    )
    groups = [group[:: len(group) // MAPPED + 1] for group in (*known, found.samples)]
    points = sample_map([one for group in groups for one in group], found.ball.centre)
    return np.split(points, np.cumsum([len(group) for group in groups[:-1]]))


@cached
def cross_entropy_of(case: Case, works: tuple[str, ...]) -> float:
    return case.known.library.cross_entropy(case.tokens, works)
