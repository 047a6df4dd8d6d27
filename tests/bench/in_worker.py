"""Runs inside the Search page's own worker, on the index that the page has built."""

import math
from collections import Counter
from itertools import count

from timing import medians

from lmir import ir, text
from lmir.lab.engine import worker
from lmir.lab.ir import runs
from lmir.lab.ir.collections import Setup

setup = Setup(worker._session, "cranfield", text.Analyzer("whitespace"))
queries = list(setup.collection.topics.values())
texts = [document.full_text.lower().split() for document in setup.collection.documents]
collection_counts = Counter(token for tokens in texts for token in tokens)
collection_length = collection_counts.total()
rounds = count(1)


def plain_loop(query, weight=0.2):
    """A Counter for each document, for each query."""
    terms = [term for term in query.lower().split() if term in collection_counts]
    scored = []
    for doc_id, tokens in zip(setup.index.ids, texts, strict=True):
        counts, score = Counter(tokens), 0.0
        for term in terms:
            own = counts[term] / len(tokens) if tokens else 0.0
            score += math.log(
                (1 - weight) * own + weight * collection_counts[term] / collection_length
            )
        scored.append((score, doc_id))
    return [doc_id for _, doc_id in sorted(scored, reverse=True)[:10]]


def with_postings(query, weight=0.2):
    return [hit.doc_id for hit in setup.index.search(query, ir.JelinekMercer(weight), k=10)]


def every_query():
    """With a λ that is new each time, so that nothing is kept for it yet."""
    weight = 0.2 + next(rounds) / 1000
    return [with_postings(query, weight) for query in queries]


def one_query():
    assert list(map(with_postings, queries)) == list(map(plain_loop, queries))
    times = medians(every_query, lambda: list(map(plain_loop, queries)), repeats=3)
    return [time / len(queries) for time in times]


def some_plain_loops():
    for query in queries[::45]:
        plain_loop(query)


def baseline():
    return medians(some_plain_loops, repeats=3)[0] / 5


def sweep():
    """What the Search page does for its curve, with nothing kept from before."""

    def curve():
        runs._judged.clear()
        setup.index.requests(["other", "topics"])
        for step in range(1, 20):
            for _ in runs.outcome(setup, ir.JelinekMercer(step / 20)):
                pass
        return [entry.value.mean() for entry in runs._judged.entries.values()]

    ours, plain = medians(curve, some_plain_loops, repeats=5)
    return ours, plain / 5
