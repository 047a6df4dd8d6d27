import os
from importlib import import_module

import pytest
from pytest import approx

from lmir import formats, lm


@pytest.fixture(scope="module")
def kenlm():
    return import_module("kenlm") if os.environ.get("CI") else pytest.importorskip("kenlm")


@pytest.mark.parametrize(
    ("order", "smoothing"),
    [
        (2, lm.WittenBell()),
        (3, lm.ModifiedKneserNey()),
        (3, lm.Interpolation()),
        (5, lm.KneserNey()),
    ],
    ids=repr,
)
def test_kenlm_scores_our_file_as_we_do(kenlm, emma, tmp_path, order, smoothing):
    train, _, test = lm.split([emma[at : at + 17] for at in range(0, 34_000, 17)])
    model = lm.NgramModel(train, order, smoothing)
    formats.write_arpa(model, tmp_path / "ours.arpa")
    theirs = kenlm.Model(str(tmp_path / "ours.arpa"))
    expected = [10**score for words in test for score, _, _ in theirs.full_scores(" ".join(words))]
    assert model.evaluate(test).probabilities == approx(expected, rel=1e-5)
