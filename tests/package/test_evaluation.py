import math

import pytest
from pytest import approx

from lmir import InputError
from lmir.evaluation import evaluate


def test_measures_by_hand():
    run = {"q": {"a": 3.0, "b": 2.0, "c": 1.0}}
    qrels = {"q": {"a": 0, "b": 1, "c": 2, "d": 1}}
    ideal = 2 + 1 / math.log2(3) + 1 / 2
    assert dict(evaluate(run, qrels, ["AP", "P@2", "P@5", "R@2", "RR", "nDCG"])) == approx(
        {
            "AP": (1 / 2 + 2 / 3) / 3,
            "P@2": 1 / 2,
            "P@5": 2 / 5,
            "R@2": 1 / 3,
            "RR": 1 / 2,
            "nDCG": (1 / math.log2(3) + 2 / 2) / ideal,
        }
    )


def test_ties_go_to_the_id_that_is_later_as_text():
    results = evaluate({"q": {"10": 1.0, "9": 1.0}}, {"q": {"10": 1}}, ["RR", "RR@10"])
    assert dict(results) == {"RR": 0.5, "RR@10": 0.5}


def test_leading_zeros_do_not_keep_ids_apart():
    assert evaluate({"1": {"d": 1.0}}, {"01": {"d": 1}})["AP"] == 1


def test_a_missing_query_counts_zero_and_is_reported():
    with pytest.warns(UserWarning, match="count 0: 2"):
        results = evaluate({"1": {"d": 1.0}, "3": {}}, {"1": {"d": 1}, "2": {"d": 1}})
    assert (results["AP"], results.missing, results.unjudged) == (0.5, ["2"], ["3"])


@pytest.mark.parametrize(
    ("run", "qrels", "measure", "message"),
    [
        ({"q1": {"d": 1.0}}, {"1": {"d": 1}}, "AP", "No query id"),
        ({"1": {"d": 1.0}}, {}, "AP", "no relevance judgments"),
        ({"1": {"d": math.nan}}, {"1": {"d": 1}}, "AP", "NaN"),
        ({"1": {"d": 1.0}}, {"1": {"d": 1}}, "P@0", "No measure"),
    ],
)
def test_bad_input_is_named(run, qrels, measure, message):
    with pytest.raises(InputError, match=message):
        evaluate(run, qrels, [measure])
