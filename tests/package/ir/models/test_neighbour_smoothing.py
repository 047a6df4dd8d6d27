import math
import random
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from pytest import approx

from lmir import datasets, evaluation, ir, text
from lmir.ir.index import checked_neighbours, neighbours
from lmir.ir.index.packed_vectors import Vectors
from tests.samples import BIRDS, random_documents, random_sentences


@pytest.mark.parametrize("seed", range(5))
def test_neighbour_smoothing_agrees_with_a_naive_version(seed):
    documents = random_documents(seed, count=12)
    bags = [Counter(body.split()) for body in documents.values()]
    df = Counter(term for bag in bags for term in bag)
    vectors = [
        {t: (1 + math.log(n)) * math.log(len(bags) / df[t]) for t, n in bag.items()} for bag in bags
    ]

    def cosine(a, b):
        return sum(a[t] * b.get(t, 0) for t in a) / (
            math.hypot(*a.values()) * math.hypot(*b.values()) or 1
        )

    expected = []
    for bag, vector in zip(bags, vectors, strict=True):
        loans = [
            (cosine(vector, v) ** 2, b["c"] / b.total())
            for b, v in zip(bags, vectors, strict=True)
            if b and b is not bag
        ]
        count = bag["c"]
        if weight := sum(w for w, _ in loans):
            count = 0.6 * count + 0.4 * bag.total() * sum(w * p for w, p in loans) / weight
        expected.append(math.log((count + 5 * df["c"] / df.total()) / (bag.total() + 5)))
    assert ir.Index(documents).scores(
        "c", ir.NeighbourSmoothing(5, neighbour_weight=0.4)
    ) == approx(expected)


def test_a_borrowed_term_is_evidence():
    assert [hit.doc_id for hit in ir.Index(BIRDS).search("fox", ir.NeighbourSmoothing())] == [
        "2",
        "1",
    ]


@pytest.mark.natively
def test_no_dense_matrix_is_held():
    words = [f"w{number}" for number in range(3000)]
    index = ir.Index({str(n): " ".join(s) for n, s in enumerate(random_sentences(0, 3000, words))})
    tracemalloc.start()
    index.search("w1 w20 w300", ir.RM3(ir.NeighbourSmoothing()))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3000 * 3000 * 8 / 6


def test_lenders_by_hand():
    # With idfs of ln 2 for "red" and ln 4 for the others, the cosine is 1 / (1 + 4).
    assert ir.NeighbourSmoothing().lenders(ir.Index(BIRDS), "1") == [("2", approx(1 / 5), 1)]
    assert ir.NeighbourSmoothing().lenders(ir.Index(BIRDS), "3") == []


@pytest.mark.natively
@pytest.mark.parametrize("name", ["cranfield", "cacm", "npl"])
def test_the_defaults_with_feedback_beat_bm25(data, name):
    data(name)
    collection = datasets.load_collection(name)
    index = ir.Index(collection.documents, text.Analyzer(stop=True, stem=True))
    topics = {topic: collection.topics[topic] for topic in collection.qrels}
    ours, bm25 = (
        evaluation.evaluate(index.run(topics, model), collection.qrels)["AP"]
        for model in (ir.RM3(ir.NeighbourSmoothing()), ir.BM25())
    )
    assert ours > bm25 + (0.05 if name == "cranfield" else 0)


def test_approximate_neighbours_are_exact_in_a_small_collection():
    index = ir.Index(random_documents(0, 40))
    for doc in index.ids:
        assert ir.NeighbourSmoothing(approximate=True).lenders(index, doc) == (
            ir.NeighbourSmoothing().lenders(index, doc)
        )


def test_a_budget_is_spent_by_weight_and_what_a_short_list_leaves_goes_to_the_others():
    sizes, weights = np.array([1_000, 50_000, 50_000]), np.array([0.5, 0.2, 0.1])
    assert list(neighbours._within_budget(sizes, weights)) == approx([1_000, 6_000, 3_000], abs=1)


def test_a_short_budget_goes_to_the_documents_where_a_term_weighs_most(monkeypatch):
    monkeypatch.setattr(neighbours, "_LEAST_BUDGET", 2)
    monkeypatch.setattr(neighbours, "_BUDGET_PER_TERM", 0)
    index = ir.Index({"1": "a x y z", "2": "a", "3": "a u v", "4": "a a w", "5": "b"})
    assert [one.doc_id for one in ir.NeighbourSmoothing(approximate=True).lenders(index, "2")] == [
        "4"
    ]


def test_a_large_collection_gets_exact_cosines_from_a_short_budget(monkeypatch):
    """Document 2 is found only through "b", yet its "a" counts towards the cosine."""
    texts = {"1": "a b", "2": "a b c", "3": "a", "4": "a", "5": "a", "6": "d", "7": "d"}
    exact = ir.NeighbourSmoothing().lenders(ir.Index(texts), "1")
    monkeypatch.setattr(checked_neighbours, "_LEAST_POSTINGS", 2)
    monkeypatch.setattr(checked_neighbours, "_MOST_TERMS", 0)
    monkeypatch.setattr("lmir.ir.index.data.LARGE", 6)
    found = ir.NeighbourSmoothing().lenders(ir.Index(texts), "1")
    a, b, c = np.log([7 / 5, 7 / 2, 7])
    cosine = np.sqrt((a**2 + b**2) / (a**2 + b**2 + c**2))
    assert found[0][:2] == ("2", approx(cosine))
    assert len(found) < len(exact) == 4


def test_heavy_short_lists_are_read_first_and_the_next_as_far_as_the_budget_goes():
    """Weight⁴ for each posting: 0.0625 / 1000, 0.0016 / 10, 0.4096 / 50 and 0.0001 / 20."""
    sizes, weights = np.tile([1_000, 10, 50, 20], 2), np.tile([0.5, 0.2, 0.8, 0.1], 2)
    twice = Vectors(np.array([0, 4, 4, 8]), np.tile(range(4), 2), weights)  # around an empty one
    read = checked_neighbours._worth_reading(twice, sizes, budgets=np.array([100, 9, 55]))
    assert list(read) == [40, 10, 50, 0, 0, 5, 50, 0]


@pytest.mark.parametrize("seed", range(8))
def test_the_candidates_include_the_largest_values(seed):
    rng = random.Random(seed)
    values = [rng.choice([0, rng.randrange(3 if seed % 2 else 999)]) for _ in range(3**seed)]
    places = checked_neighbours._largest(np.array(values, dtype=float), 10)
    found = sorted((values[at] for at in places), reverse=True)
    assert found[:10] == sorted(filter(None, values), reverse=True)[:10]
    assert len(set(places)) == len(found) <= 20


@pytest.mark.parametrize("texts", [[""] * 3, ["a"] * 3, ["a", "b"], ["a", *[""] * 90, "a"]])
def test_the_search_for_large_collections_with_little_to_find(texts):
    postings = ir.Index(dict(enumerate(texts))).postings
    _, cosines = checked_neighbours.CheckedNeighbours(postings).nearest(1)
    assert cosines[:, 0] == approx([int(one == "a" and len(texts) > 3) for one in texts])


@pytest.mark.natively
def test_the_search_for_large_collections_keeps_the_map_of_npl(data):
    data("npl")
    npl = datasets.load_collection("npl")
    index = ir.Index(npl.documents, text.Analyzer(stop=True, stem=True))
    maps = []
    for search in (neighbours.Neighbours, checked_neighbours.CheckedNeighbours):
        index.neighbours = search(index.postings)
        run = index.run(npl.topics, ir.NeighbourSmoothing())
        maps.append(evaluation.evaluate(run, npl.qrels)["AP"])
    assert maps[1] == approx(maps[0], abs=0.003)


@pytest.mark.parametrize("seed", range(3))
def test_with_budget_enough_the_search_for_large_collections_misses_nothing(seed):
    """Documents of up to 50 terms take several rows each. One is empty, and all share a term."""
    rng = random.Random(seed)
    texts = [" ".join(f"w{n}" for n in rng.choices(range(200), k=size)) for size in range(0, 60, 2)]
    for common in ("", " all"):
        postings = ir.Index(dict(enumerate(text + common for text in texts))).postings
        docs, cosines = checked_neighbours.CheckedNeighbours(postings).nearest(5)
        exact_docs, exact_cosines = neighbours.Neighbours(postings).nearest(5)
        assert (docs.tolist(), cosines) == (exact_docs.tolist(), approx(exact_cosines))
