"""Relevant documents that share few words with their query, and what repairs do for them."""

from collections.abc import Mapping
from dataclasses import dataclass

from lmir import ir
from lmir.cache import cached
from lmir.ir import Overlap, least_overlap
from lmir.lab.engine.page import Progress, Work
from lmir.lab.ir.collections import Setup
from lmir.lab.ir.rankings import SHOWN
from lmir.lab.ir.runs import DEPTH, judged_topics, prepared
from lmir.lab.pages.mismatch.repairs import Repair

_PAGE = 5
_MOST_TRIED = 400


@dataclass(frozen=True)
class Case:
    """A rank is None beyond the top 100."""

    overlap: Overlap
    before: int | None
    repair: str  # the one that ranks the document highest
    after: int | None

    @property
    def is_repaired(self) -> bool:
        return (self.after or DEPTH) <= SHOWN < (self.before or DEPTH)


@dataclass(frozen=True)
class Cases:
    overlaps: list[Overlap]  # of all the relevant documents
    shown: list[Case]
    first: int  # the place of the first one shown
    repaired: int
    tried: int
    page: int = _PAGE


@cached
def _least_overlap(setup: Setup) -> list[Overlap]:
    return least_overlap(setup.index, judged_topics(setup), setup.collection.qrels)


def page_of_cases(
    setup: Setup, base: ir.RankingModel, repairs: Mapping[str, Repair], first: int
) -> Work[Cases]:
    """Those that share least are mostly beyond repair, so a page of repaired ones is put first."""
    overlaps, repaired, tried = _least_overlap(setup), list[Overlap](), 0
    yield from prepared(setup, *(repair.model for repair in repairs.values()))

    def case(overlap: Overlap) -> Case:
        before = _ranks(setup, None, base, overlap.topic).get(overlap.doc_id)
        after = {
            name: _ranks(setup, repair, repair.model, overlap.topic).get(overlap.doc_id)
            for name, repair in repairs.items()
        }
        best = min(after, key=lambda name: after[name] or DEPTH + 1)
        return Case(overlap, before, best, after[best])

    while tried < min(len(overlaps), _MOST_TRIED) and len(repaired) < _PAGE:
        yield Progress("Trying the repairs", max(len(repaired) / _PAGE, tried / _MOST_TRIED))
        if case(overlaps[tried]).is_repaired:
            repaired.append(overlaps[tried])
        tried += 1
    first = first if first < len(overlaps) else 0
    order = repaired + [one for one in overlaps[: first + _PAGE] if one not in repaired]
    return Cases(overlaps, list(map(case, order[first:][:_PAGE])), first, len(repaired), tried)


@cached
def _ranks(
    setup: Setup, repair: Repair | None, model: ir.RankingModel, topic: str
) -> dict[str, int]:
    """Of the topic's judged documents."""
    index, text = setup.index, setup.collection.topics[topic]
    hits = index.search(repair.query(index, text, {}) if repair else text, model, DEPTH)
    grades = setup.collection.qrels[topic]
    return {hit.doc_id: rank for rank, hit in enumerate(hits, start=1) if hit.doc_id in grades}
