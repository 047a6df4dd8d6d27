"""Language models: counts, smoothing, evaluation, generation, and what they are good for."""

from lmir.lm.authorship import Stylometry
from lmir.lm.authorship_map import sample_map
from lmir.lm.backoff import BackoffModel
from lmir.lm.base import Distribution, Factor, LanguageModel
from lmir.lm.count_table import CountTable
from lmir.lm.counts import NgramCounts
from lmir.lm.custom import Custom, check_sums
from lmir.lm.discounting import AbsoluteDiscounting, KneserNey, ModifiedKneserNey, WittenBell
from lmir.lm.generation import Generation, Step, generate, tempered
from lmir.lm.held_out import fit_interpolation, shannon_guess, split
from lmir.lm.long_run import LongRun
from lmir.lm.markov import MarkovChain
from lmir.lm.mixture import Mixture, compare
from lmir.lm.model import NgramModel
from lmir.lm.perplexity import Evaluation, PreparedText
from lmir.lm.phrases import chain_rule, joint_probability, occurrences
from lmir.lm.smoothing import MLE, AddK, Interpolation, Smoothing, StupidBackoff, UnknownWord
from lmir.lm.sparsity import (
    PowerLaw,
    coverage,
    good_turing_unseen_mass,
    novelty,
    rank_frequencies,
    seen_once,
    vocabulary_growth,
)
from lmir.lm.spelling import Speller, seeded_typos
from lmir.lm.typos import ErrorModel
from lmir.lm.vocabulary import END, START, UNKNOWN, Boundaries, Vocabulary

__all__ = [
    "END",
    "MLE",
    "START",
    "UNKNOWN",
    "AbsoluteDiscounting",
    "AddK",
    "BackoffModel",
    "Boundaries",
    "CountTable",
    "Custom",
    "Distribution",
    "ErrorModel",
    "Evaluation",
    "Factor",
    "Generation",
    "Interpolation",
    "KneserNey",
    "LanguageModel",
    "LongRun",
    "MarkovChain",
    "Mixture",
    "ModifiedKneserNey",
    "NgramCounts",
    "NgramModel",
    "PowerLaw",
    "PreparedText",
    "Smoothing",
    "Speller",
    "Step",
    "StupidBackoff",
    "Stylometry",
    "UnknownWord",
    "Vocabulary",
    "WittenBell",
    "chain_rule",
    "check_sums",
    "compare",
    "coverage",
    "fit_interpolation",
    "generate",
    "good_turing_unseen_mass",
    "joint_probability",
    "novelty",
    "occurrences",
    "rank_frequencies",
    "sample_map",
    "seeded_typos",
    "seen_once",
    "shannon_guess",
    "split",
    "tempered",
    "vocabulary_growth",
]
