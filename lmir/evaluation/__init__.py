"""Measuring retrieval runs against relevance judgments."""

from lmir.evaluation.judging import Results, evaluate, judge, match_ids, ranked
from lmir.evaluation.measures import JudgedRanking, measure

__all__ = ["JudgedRanking", "Results", "evaluate", "judge", "match_ids", "measure", "ranked"]
