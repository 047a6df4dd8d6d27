"""What the reader types to try an idea out: a few queries, and vectors for Rocchio."""

from lmir import ir
from lmir.errors import InputError
from lmir.ir import unexpanded
from lmir.text.typed import parse_numbers

PROBES = 4

# For each model, each document's score, or None if the query's operators rule it out.
ProbeScores = dict[str, list[float | None]]


def probe_scores(index: ir.Index, typed: str) -> dict[str, ProbeScores]:
    probes = [query.strip() for query in typed.split(",") if query.strip()]
    if len(probes) > PROBES:
        raise InputError(f"There is room for {PROBES} queries, not {len(probes)}.")
    return {probe: _scores(index, ir.parse_query(probe)) for probe in probes}


def _scores(index: ir.Index, query: ir.Query) -> ProbeScores:
    conditions = index.request(unexpanded(index, query)).allowed
    allowed = [True] * len(index) if conditions is None else conditions.tolist()
    return {
        name: [s if ok else None for s, ok in zip(index.scores(query, model), allowed, strict=True)]
        for name, model in (("TF-IDF", ir.TfIdf()), ("BM25", ir.BM25()))
    }


def parse_vectors(typed: str) -> list[list[dict[str, float]]]:
    """The lines that start with q, those with +, and those with -."""
    marked: dict[str, list[dict[str, float]]] = {"q": [], "+": [], "-": []}
    for line in filter(None, map(str.strip, typed.lower().replace("−", "-").splitlines())):
        if line[0] not in marked:
            raise InputError("Start each line with q, + or -.")
        numbers = enumerate(parse_numbers(line[1:]), start=1)
        marked[line[0]].append({f"term {n}": x for n, x in numbers})
    lengths = {len(vector) for group in marked.values() for vector in group}
    if len(marked["q"]) != 1 or len(lengths) != 1:
        raise InputError("Give one query, and vectors that are all of one length.")
    return list(marked.values())
