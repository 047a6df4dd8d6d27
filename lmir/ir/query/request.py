"""A query of any kind, in the one form that models take."""

from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from lmir.errors import InputError, require_range
from lmir.explanation import Flags
from lmir.ir.index.data import IndexData
from lmir.ir.query.expansion import Expansion, Terms
from lmir.ir.query.syntax import BooleanQuery


class Request(NamedTuple):
    """A query after analysis, as a ranking model gets it."""

    terms: Terms
    # A Boolean query has two more parts. Without them, the hits are the documents with evidence.
    allowed: Flags | None = None  # no other document is a hit
    satisfying: Flags | None = None  # hits even without evidence, as in "silver OR NOT fire"
    sequence: Sequence[str] = ()  # the terms as they were typed; weighted terms have no order


# Plain text, a typed query from `parse_query`, analyzed terms with a weight each, or a request.
Query = str | BooleanQuery | Mapping[str, float] | Request


def query_terms(index: IndexData, query: Query) -> Terms:
    """The query's terms and their counts, with those that the collection lacks."""
    if isinstance(query, str | BooleanQuery):
        return _counted(_sequence(index, query))
    if isinstance(query, Request):
        return query.terms
    if not isinstance(query, Mapping):
        raise InputError(f"A query is a string or {{term: weight}}, not {query!r}.")
    for term, weight in query.items():
        require_range(f"The weight of {term!r}", weight, 0)
    return {term: weight for term, weight in query.items() if weight}


def known_terms(index: IndexData, query: Query) -> dict[str, float]:
    return {term: count for term, count in query_terms(index, query).items() if term in index}


def request_for(index: IndexData, query: Query) -> Request:
    if isinstance(query, Request):
        return query
    sequence = _sequence(index, query)
    terms = _counted(sequence) if isinstance(query, str) else query_terms(index, query)
    allowed = satisfying = None
    if isinstance(query, BooleanQuery):
        allowed = satisfying = query.holds(partial(_containing, index))
    elif isinstance(query, Expansion) and isinstance(typed := query.typed, BooleanQuery):
        containing = partial(_containing, index)
        allowed = typed.conditions.holds(containing) if typed.conditions else None
        satisfying = typed.holds(containing)
    # Read-only, since models share requests.
    return Request(MappingProxyType(terms), allowed, satisfying, sequence)


def _sequence(index: IndexData, query: Query | None) -> tuple[str, ...]:
    if isinstance(query, str):
        return tuple(index.analyzer(query))
    if isinstance(query, BooleanQuery):
        return tuple(term for text in query.wanted() for term in index.analyzer(text))
    return _sequence(index, query.typed) if isinstance(query, Expansion) else ()


def _counted(terms: Sequence[str]) -> dict[str, float]:
    counts: dict[str, float] = {}
    for term in terms:  # for a few words, faster than a Counter
        counts[term] = counts.get(term, 0) + 1
    return counts


def _containing(index: IndexData, part: BooleanQuery) -> Flags | None:
    """A word that the analyzer cuts in pieces, such as "high-speed", is a phrase too."""
    terms = index.analyzer(part.text)
    return index.containing(terms) if terms else None
