import weakref

import pytest

from lmir import InputError, ir
from lmir.ir.models.likelihood import missing_terms_get_the_leftover
from tests.samples import BIRDS


def test_a_dropped_index_is_freed_at_once():
    index = ir.Index(BIRDS)
    index.run({"a": "red", "b": "fox"}, ir.RM3(ir.NeighbourSmoothing()))
    index.run({"a": "red", "b": "fox"}, ir.TitleAndBody())
    alive = weakref.ref(index.postings)
    del index
    assert alive() is None


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: ir.Index({}), "no documents"),
        (lambda: ir.Index(["red fox"]), "Give the documents"),
        (lambda: ir.Index([ir.Document("1", "a")] * 2), "2 documents have the id"),
        (lambda: ir.Index(BIRDS).explain("red", ir.BM25(), "9"), "No document"),
        (lambda: ir.Index(BIRDS).search("red", k=0), "k must"),
        (lambda: ir.Index(BIRDS).search("red", ir.WithPrior(ir.BM25(), "recency")), "has a year"),
        (lambda: ir.Index(BIRDS).idf("zebra"), "no idf"),
        (lambda: ir.naive_search(ir.Index(BIRDS), "red", ir.BM25()), "not BM25"),
        (lambda: ir.JelinekMercer(1.1), "collection_weight"),
    ],
)
def test_bad_input_is_named(action, message):
    with pytest.raises(InputError, match=message):
        action()


@pytest.mark.parametrize("make", [ir.JelinekMercer, ir.Dirichlet, ir.TitleAndBody])
def test_a_model_in_steady_use_scores_as_it_did_at_first(make):
    """After some queries the index keeps the model's value for every posting."""
    index, asked = ir.Index(BIRDS), [(0.2, "red fox")] * 20 + [(0.2, "red"), (0.7, "red")] * 2
    for value, query in asked:
        assert index.search(query, make(value)) == ir.Index(BIRDS).search(query, make(value))


def test_a_changing_model_that_names_the_shortcut_scores_anew():
    class Changing(ir.QueryLikelihood, shortcut=missing_terms_get_the_leftover):
        own_share, leftover = ir.JelinekMercer.own_share, ir.JelinekMercer.leftover

    index, model = ir.Index(BIRDS), Changing()
    for model.collection_weight in [0.2] * 20 + [0.7]:
        hits = index.search("red fox", model)
    assert hits == ir.Index(BIRDS).search("red fox", ir.JelinekMercer(0.7))
