import math
import tracemalloc
from collections import Counter

import pytest
from pytest import approx

from lmir import InputError, datasets, evaluation, ir, text
from tests.samples import BIRDS, random_documents, random_sentences

PROTOTYPE = ir.NeighbourSmoothing(neighbours=10, sharpness=1, background="tokens")


def test_the_stavanger_rocchio_example():
    query, *documents = (
        dict(enumerate(vector))
        for vector in [
            (1, 1, 1, 1, 0, 0),
            *((1.5, 0, 3, 2, 0, 0), (1.5, 0, 4, 2, 0, 0)),
            *((1.5, 0.1, 0, 0, 0, 0), (1.5, 0.1, 0, 2, 2, 0), (1.5, 0, 0, 6, 2, 0)),
        ]
    )
    moved = ir.Rocchio(0.6, 0.2, 0.2).move(query, documents[:2], documents[2:])
    assert [weight.value for weight in moved.values()] == approx(
        [0.6, 0.587, 1.3, 0.467, -0.267, 0], abs=5e-4
    )


def test_rocchio_on_an_index_cuts_off_negative_weights():
    expanded = ir.Rocchio().expand(ir.Index(BIRDS), "fox", ["1"], ["2"])
    assert dict(expanded) == approx({"fox": 1 + 0.75 / math.sqrt(2), "red": 0.6 / math.sqrt(2)})


@pytest.mark.parametrize("base", [ir.BM25(), ir.Dirichlet(), ir.TfIdf()], ids=repr)
def test_rm3_on_a_tiny_collection(base):
    index, model = ir.Index(BIRDS), ir.RM3(base, documents=1)
    assert dict(model.expand(index, "fox")) == approx({"fox": 0.75, "red": 0.25})
    assert [hit.doc_id for hit in index.search("fox", model)] == ["1", "2"]


def test_rm3_weighs_documents_by_likelihood_and_long_queries_more():
    index = ir.Index({"a": "x x", "b": "x y"})
    model = ir.RM3(ir.JelinekMercer(0))
    assert model.feedback(index, "x x x x") == approx({"a": 16 / 17, "b": 1 / 17})
    assert model.expand(index, "x x x x")["y"] == approx(1 / 3 * 1 / 34)


def test_feedback_with_nothing_marked():
    with pytest.raises(InputError, match="Mark at least one"):
        ir.Rocchio().expand(ir.Index(BIRDS), "fox", [])
    with pytest.raises(InputError, match="Mark at least one"):
        ir.relevance_model(ir.Index(BIRDS), "fox", [])


def test_synonyms_go_through_the_analyzer():
    index = ir.Index(BIRDS, text.Analyzer(stem=True))
    groups = [["Foxes", "hens", "blue jay"], ["gray owl", "red"], []]
    assert dict(ir.expand_with_synonyms(index, "fox owl", groups)) == {
        **{"fox": 1, "owl": 1},
        **dict.fromkeys(["hen", "blue", "jay"], 0.5),
    }


def test_cooccurrence_by_hand():
    # Dice with x: y 2×2/(2+2), z 2×1/(2+3).
    index = ir.Index({"1": "x y z", "2": "x y", "3": "z", "4": "z w"})
    expanded = ir.expand_by_cooccurrence(index, "x", original_weight=0.3)
    assert dict(expanded) == approx({"x": 0.3, "y": 0.5, "z": 0.2})


def test_least_overlap():
    found = ir.least_overlap(
        ir.Index(BIRDS), {"q": "red fox"}, {"q": {"1": 1, "2": 1, "3": 1, "4": 0}}
    )
    assert [(one.doc_id, one.shared) for one in found] == [
        ("3", []),
        ("2", ["red"]),
        ("1", ["red", "fox"]),
    ]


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


def test_no_dense_matrix_is_held():
    words = [f"w{number}" for number in range(3000)]
    index = ir.Index({str(n): " ".join(s) for n, s in enumerate(random_sentences(0, 3000, words))})
    tracemalloc.start()
    index.search("w1 w20 w300", ir.RM3(ir.NeighbourSmoothing()))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3000 * 3000 * 8 / 6


@pytest.fixture(scope="module", params=["cranfield", "cacm", "npl"])
def mean_ap(request, data):
    data(request.param)
    collection = datasets.load_collection(request.param)
    index = ir.Index(collection.documents, text.Analyzer(stop=True, stem=True))
    topics = {topic: collection.topics[topic] for topic in collection.qrels}
    return request.param, lambda model: evaluation.evaluate(
        index.run(topics, model), collection.qrels
    )["AP"]


def test_the_prototypes_table(mean_ap):
    name, of = mean_ap
    models = [
        ir.BM25(),
        ir.Dirichlet(),
        ir.RM3(ir.BM25(), original_weight=0.5),
        PROTOTYPE,
        ir.RM3(PROTOTYPE, original_weight=0.5),
    ]
    expected = {
        "cranfield": [0.3088, 0.2948, 0.3437, 0.3480, 0.3714],
        "cacm": [0.3403, 0.2897, 0.3007, 0.3284, 0.3199],
        "npl": [0.2648, 0.2581, 0.2619, 0.2496, 0.2403],
    }
    # Which of several equally likely terms is the twentieth differs.
    assert list(map(of, models)) == approx(expected[name], abs=5e-4)


def test_the_defaults_beat_bm25(mean_ap):
    name, of = mean_ap
    assert (
        of(ir.RM3(ir.NeighbourSmoothing()))
        >= {"cranfield": 0.36, "cacm": 0.3403, "npl": 0.2648}[name]
    )
