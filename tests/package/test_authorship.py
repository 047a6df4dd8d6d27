import math
import statistics

import numpy as np
import pytest
from pytest import approx

from lmir import InputError, lm
from lmir.lab.pages.authorship import AUTHORS, _library

TINY = {"one": list("aabbaaab"), "two": list("abab"), "other": list("cccb")}


def test_distances_and_the_ball_by_hand():
    found = lm.Stylometry(TINY).attribute(list("aayz"), ["one", "two"], sample_size=4)
    # The author has a 7/12 and b 5/12. The text has a 1/2, and y and z 1/4 each.
    assert found.to_author == approx(math.hypot(1 / 12, 5 / 12, 1 / 4, 1 / 4))
    assert found.to_background == approx(math.hypot(1 / 2, 1 / 4, 3 / 4, 1 / 4, 1 / 4))
    own = [0, math.hypot(1 / 4, 1 / 4), math.hypot(1 / 8, 1 / 8)]  # each from the other work
    assert found.ball.radius(2) == approx(statistics.mean(own) + 2 * statistics.stdev(own))
    assert (found.drivers[0].word, found.drivers[0].share) == ("b", approx(25 / 44))
    assert (found.verdict(2), found.verdict(3)) == (False, True)


def test_a_short_text_gets_no_verdict():
    assert lm.Stylometry(TINY).attribute(list("aab"), ["one", "two"], 4).verdict() is None


def test_the_map_keeps_every_distance_to_the_centre():
    library = lm.Stylometry(TINY)
    samples = [sample for work in library.samples(4).values() for sample in work]
    radii = np.hypot(*lm.sample_map(samples, library.model(["two"])).T)
    assert radii == approx([0, math.hypot(1 / 4, 1 / 4), 0, math.hypot(1 / 2, 1 / 4, 3 / 4)])


@pytest.mark.parametrize("excerpt", [slice(None), slice(1003, 1030)])
def test_a_work_is_never_its_own_evidence(excerpt):
    library = _library()
    found = library.attribute(
        ["an", "opening", *library.works["hamlet"][excerpt]], AUTHORS["Shakespeare"]
    )
    assert found.left_out == ["hamlet"]
    assert "hamlet" not in found.author + found.background
    assert found.ball.centre[library.vocabulary.ids(["ophelia"])] == [0]


def test_shakespeare_is_told_from_the_others_at_least_as_well_as_by_the_prototype():
    folds = _library().leave_one_work_out(AUTHORS["Shakespeare"], 5000)
    assert sum(len(fold.own_distances) for fold in folds) == 32
    assert sum(fold.ball.accepted(fold.own_distances, 2) for fold in folds) >= 27
    assert {(len(f.other_distances), f.ball.accepted(f.other_distances, 2)) for f in folds} == {
        (94, 0)
    }


def test_too_little_to_judge_by():
    with pytest.raises(InputError, match="too few are left"):
        lm.Stylometry(TINY).attribute(TINY["one"], ["one"], 4)
    with pytest.raises(InputError, match="fewer than two samples"):
        lm.Stylometry(TINY).ball(["two"], 4)
