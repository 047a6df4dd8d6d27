"""Measuring retrieval runs against relevance judgments, and comparing them."""

from typing import TYPE_CHECKING

from lmir.evaluation.feedback import misplaced_weight, residual, simulated_marks
from lmir.evaluation.ids import match_ids, match_topics
from lmir.evaluation.judging import JudgedRun, Results, evaluate
from lmir.evaluation.measures import (
    RECALL_LEVELS,
    Measure,
    eleven_point_average,
    interpolated_precision,
    measure,
    recall_and_precision,
    relevant_needed,
)
from lmir.evaluation.ranking import JudgedRanking, judge, ranked
from lmir.lazy import on_first_use

# Search measures runs too, and should not wait for these.
_ON_FIRST_USE = {
    **dict.fromkeys(["Sweep", "sweep"], "tuning"),
    **dict.fromkeys(
        ["RandomisationTest", "TTest", "paired_t_test", "randomisation_test"], "significance"
    ),
    **dict.fromkeys(["Comparison", "compare"], "comparison"),
    **dict.fromkeys(["BaselineTable", "Contrast", "against_baseline"], "baseline"),
    **dict.fromkeys(["MatchedRun", "match_run"], "matching"),
    **dict.fromkeys(["Contribution", "contributions", "pool"], "pooling"),
    "corrected": "corrections",
}

if TYPE_CHECKING:
    from lmir.evaluation.baseline import BaselineTable, Contrast, against_baseline
    from lmir.evaluation.comparison import Comparison, compare
    from lmir.evaluation.corrections import corrected
    from lmir.evaluation.matching import MatchedRun, match_run
    from lmir.evaluation.pooling import Contribution, contributions, pool
    from lmir.evaluation.significance import (
        RandomisationTest,
        TTest,
        paired_t_test,
        randomisation_test,
    )
    from lmir.evaluation.tuning import Sweep, sweep
else:
    __getattr__ = on_first_use(__name__, _ON_FIRST_USE)

__all__ = [
    "RECALL_LEVELS",
    "BaselineTable",
    "Comparison",
    "Contrast",
    "Contribution",
    "JudgedRanking",
    "JudgedRun",
    "MatchedRun",
    "Measure",
    "RandomisationTest",
    "Results",
    "Sweep",
    "TTest",
    "against_baseline",
    "compare",
    "contributions",
    "corrected",
    "eleven_point_average",
    "evaluate",
    "interpolated_precision",
    "judge",
    "match_ids",
    "match_run",
    "match_topics",
    "measure",
    "misplaced_weight",
    "paired_t_test",
    "pool",
    "randomisation_test",
    "ranked",
    "recall_and_precision",
    "relevant_needed",
    "residual",
    "simulated_marks",
    "sweep",
]
