import random

import ir_measures
import numpy as np
import pytest
from pytest import approx
from scipy import stats

from lmir import evaluation

# Left out: IPrec, where ir_measures follows an older trec_eval, and RR@k, for its other tie rule.
MEASURES = ["AP", "AP@5", "P@3", "P@50", "R@10", "Rprec", "RR", "nDCG", "nDCG@5"]


@pytest.mark.parametrize("seed", range(20))
def test_ir_measures_on_random_runs_with_ties(seed):
    dice, docs = random.Random(seed), [str(number) for number in range(30)]
    run = {
        q: {d: float(dice.randrange(4)) for d in dice.sample(docs, dice.randint(1, 25))}
        for q in "abcde"
    }
    qrels = {
        q: {d: dice.choice([0, 0, 1, 2, 3]) for d in dice.sample(docs, dice.randint(1, 15))}
        for q in "abcde"
    }
    theirs = ir_measures.iter_calc(map(ir_measures.parse_measure, MEASURES), qrels, run)
    ours = evaluation.evaluate(run, qrels, MEASURES).per_query
    assert {(str(m.measure), m.query_id): m.value for m in theirs} == approx(
        {(name, query): value for name, values in ours.items() for query, value in values.items()}
    )


def paired(size):
    dice = random.Random(size)
    return [dice.random() + 0.1 for _ in range(size)], [dice.random() for _ in range(size)]


@pytest.mark.parametrize("size", [2, 3, 4, 9, 50, 225])
def test_scipys_t_test(size):
    ours, theirs = evaluation.paired_t_test(*paired(size)), stats.ttest_rel(*paired(size))
    assert (ours.t, ours.p, *ours.interval) == approx(
        (theirs.statistic, theirs.pvalue, *theirs.confidence_interval())
    )


def scipy_p(gaps):
    return stats.permutation_test(
        [gaps], np.mean, permutation_type="samples", n_resamples=20_000, rng=0
    ).pvalue


@pytest.mark.parametrize(("size", "tolerance"), [(10, 1e-9), (40, 0.02)])
def test_scipys_permutation_test(size, tolerance):
    ours, gaps = evaluation.randomisation_test(*paired(size)), np.subtract(*paired(size))
    assert ours.p == approx(scipy_p(gaps), abs=tolerance)
    assert [scipy_p(gaps - edge) for edge in ours.interval] == approx([0.05, 0.05], abs=0.01)
