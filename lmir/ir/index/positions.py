"""A positional index that knows nothing of documents: each term has a list of token positions."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple

import numpy as np

from lmir.errors import InputError
from lmir.ir.index.postings import Places

Position = float  # a whole number from 1, or ±∞ for "beyond the ends"


@dataclass(frozen=True)
class Call:
    """One call that `next_phrase` makes, and its answer."""

    method: Literal["next", "prev"]
    slot: int  # the term's place in the phrase
    term: str
    position: Position
    answer: Position


@dataclass(frozen=True)
class Attempt:
    """Forwards through the terms to `end`, then back through them to `start`."""

    calls: list[Call]
    start: Position
    end: Position
    matched: bool

    @property
    def distance(self) -> Position:
        return self.end - self.start


class PositionalIndex:
    """The positions of each term in a list of tokens, counted from 1."""

    def __init__(self, tokens: Iterable[str]) -> None:
        if isinstance(tokens, str):
            raise InputError("Give the index a list of tokens, not a string.")
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._ids = np.fromiter(map(numbers.__getitem__, tokens), dtype=np.intp)
        self._numbers, self._terms = dict(numbers), list(numbers)
        self._positions = np.argsort(self._ids, kind="stable") + 1
        self._starts = np.append(0, np.cumsum(np.bincount(self._ids)))

    def __len__(self) -> int:
        return len(self._ids)

    @cached_property
    def dictionary(self) -> list[str]:
        return sorted(self._terms)

    def postings(self, term: str) -> Places:
        if (number := self._numbers.get(term)) is None:
            return self._positions[:0]
        return self._positions[self._starts[number] : self._starts[number + 1]]

    def tokens(self, first: int, last: int) -> list[str]:
        """The text from one position to another, both included."""
        return [self._terms[term] for term in self._ids[max(first - 1, 0) : max(last, 0)].tolist()]

    def first(self, term: str) -> Position:
        return self.next(term, -math.inf)

    def last(self, term: str) -> Position:
        return self.prev(term, math.inf)

    def next(self, term: str, position: Position) -> Position:
        """The term's first position after `position`, or ∞."""
        postings = self.postings(term)
        at = bisect_right(postings, position)
        return int(postings[at]) if at < len(postings) else math.inf

    def prev(self, term: str, position: Position) -> Position:
        """The term's last position before `position`, or −∞."""
        postings = self.postings(term)
        at = bisect_left(postings, position)
        return int(postings[at - 1]) if at else -math.inf

    def next_phrase(
        self, phrase: Sequence[str], position: Position = -math.inf
    ) -> tuple[Position, Position]:
        """The first occurrence of `phrase` that starts after `position`, or (∞, ∞)."""
        matches = (one for one in self.attempts(phrase, position) if one.matched)
        return next(((one.start, one.end) for one in matches), (math.inf, math.inf))

    def attempts(self, phrase: Sequence[str], position: Position = -math.inf) -> Iterator[Attempt]:
        """The work of `next_phrase`, on to the end of the text. A loop has no depth limit."""
        phrase = _checked(phrase)
        while True:
            calls = []
            for slot, term in enumerate(phrase):
                calls.append(
                    Call("next", slot, term, position, position := self.next(term, position))
                )
            end = position
            if end == math.inf:
                yield Attempt(calls, end, end, matched=False)
                return
            for slot, term in reversed(list(enumerate(phrase[:-1]))):
                calls.append(
                    Call("prev", slot, term, position, position := self.prev(term, position))
                )
            yield Attempt(calls, position, end, matched=end - position == len(phrase) - 1)

    def find_all(self, phrase: Sequence[str]) -> Places:
        """Where every occurrence starts, found all at once from the rarest term."""
        phrase = _checked(phrase)
        rarest = min(range(len(phrase)), key=lambda slot: len(self.postings(phrase[slot])))
        starts = self.postings(phrase[rarest]) - rarest
        starts = starts[(starts >= 1) & (starts + len(phrase) - 1 <= len(self))]
        for slot, term in enumerate(phrase):
            starts = starts[self._ids[starts + slot - 1] == self._numbers.get(term, -1)]
        return starts


class Window(NamedTuple):
    """Two terms within a stretch of `width` terms. If `ordered`, `first` must come first."""

    first: str
    second: str
    width: int
    ordered: bool

    def __str__(self) -> str:
        return f"{self.first}{' ' if self.ordered else ' ~ '}{self.second}"

    def matches(self, positions: PositionalIndex) -> tuple[Places, Places]:
        """Where each match starts and ends: at one of the terms, and at the other's next place.

        So no two matches start together, and a text has fewer matches than terms.
        """
        first, second = positions.postings(self.first), positions.postings(self.second)
        starts, ends = _with_next(first, second)
        if not self.ordered and self.first != self.second:
            more_starts, more_ends = _with_next(second, first)
            starts, ends = np.concatenate([starts, more_starts]), np.concatenate([ends, more_ends])
        close = ends - starts < self.width
        return starts[close], ends[close]


def _with_next(these: Places, those: Places) -> tuple[Places, Places]:
    """Each of `these` positions that one of `those` follows, and the nearest such."""
    following = those.searchsorted(these, "right")
    is_followed = following < len(those)
    return these[is_followed], those[following[is_followed]]


def _checked(phrase: Sequence[str]) -> Sequence[str]:
    if isinstance(phrase, str) or not phrase:
        raise InputError("A phrase is a list of one or more terms.")
    return phrase
