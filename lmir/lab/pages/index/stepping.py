"""Phrase search, one call at a time."""

import math
from dataclasses import dataclass
from itertools import chain, islice

from lmir import ir
from lmir.cache import cached
from lmir.ir import probes
from lmir.ir.index.positions import Attempt, Call, Position
from lmir.lab.pages.index.state import MAX_STEPS, IndexState


@dataclass(frozen=True)
class Step:
    """Where the search stands after some number of calls."""

    attempt: Attempt
    done: list[Call]  # of this attempt's calls
    attempts: int
    matches: int

    @property
    def is_complete(self) -> bool:
        return len(self.done) == len(self.attempt.calls)

    @property
    def is_last(self) -> bool:
        return self.is_complete and self.attempt.end == math.inf


def present_step(state: IndexState) -> Step:
    left, matches, attempts = state.step, 0, 0
    for attempt in state.positions.attempts(state.words, state.start):
        attempts += 1
        matches += attempt.matched and left >= len(attempt.calls)
        if left <= len(attempt.calls) or attempt.end == math.inf:
            break
        left -= len(attempt.calls)
    return Step(attempt, attempt.calls[:left], attempts, matches)


def next_match(state: IndexState) -> dict[str, int] | None:
    """The settings under which the next match has just been found, if there is one."""
    index, words, step = state.positions, state.words, 0
    for attempt in index.attempts(words, state.start):
        step += len(attempt.calls)
        if step > MAX_STEPS:  # too far to step to, so the search starts afresh just before it
            starts = index.find_all(words)
            ahead = starts[starts > attempt.calls[0].position]
            return {"start": int(ahead[0]) - 1, "step": 2 * len(words) - 1} if len(ahead) else None
        if attempt.matched and step > state.step:
            return {"step": step}
    return None


def picture(
    index: ir.PositionalIndex, words: list[str], calls: list[Call]
) -> tuple[list[Position], list[set[Position]]]:
    """The positions to draw (the calls' and their neighbours), and which are each term's."""
    columns = {place for call in calls for place in (call.position, call.answer)}
    for call in calls:
        columns |= {index.prev(call.term, call.answer), index.next(call.term, call.answer)}
    finite = [place for place in columns if math.isfinite(place)]
    rows = [
        {place for place in finite if index.tokens(int(place), int(place)) == [word]}
        for word in words
    ]
    return sorted(columns), rows


@cached
def first_calls(index: ir.PositionalIndex, words: tuple[str, ...], start: Position) -> list[Call]:
    return list(
        islice(chain.from_iterable(one.calls for one in index.attempts(words, start)), MAX_STEPS)
    )


@cached
def probes_of_calls(
    index: ir.PositionalIndex, words: tuple[str, ...], start: Position, search: str
) -> list[list[int]]:
    return list(probes(index, first_calls(index, words, start), search))
