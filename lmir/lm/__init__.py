"""Language models: counts, smoothing, evaluation, generation, and what they are good for."""

from typing import TYPE_CHECKING

from lmir.lazy import on_first_use
from lmir.lm.base import LanguageModel
from lmir.lm.classification.delta import Trial
from lmir.lm.classification.stylometry import Stylometry
from lmir.lm.distribution import Distribution, tempered, truncated
from lmir.lm.factor import Factor, Origin, Product
from lmir.lm.generation import Generation, Step, generate
from lmir.lm.guessing import shannon_guess
from lmir.lm.held_out import split
from lmir.lm.markov.bigrams import bigram_moves
from lmir.lm.markov.chain import MarkovChain
from lmir.lm.markov.long_run import LongRun
from lmir.lm.mixture import Mixture, compare
from lmir.lm.ngram.backoff import BackoffModel
from lmir.lm.ngram.count_table import CountTable
from lmir.lm.ngram.counts import NgramCounts
from lmir.lm.ngram.model import NgramModel
from lmir.lm.ngram.phrases import chain_rule, joint_probability, occurrences
from lmir.lm.ngram.smoother import MLE, Smoothing
from lmir.lm.ngram.sparsity import (
    PowerLaw,
    coverage,
    good_turing_unseen_mass,
    novelty,
    rank_frequencies,
    seen_once,
    vocabulary_growth,
)
from lmir.lm.perplexity import Evaluation, PreparedText
from lmir.lm.smoothing.custom import Custom, check_sums
from lmir.lm.smoothing.discounting import (
    AbsoluteDiscounting,
    KneserNey,
    ModifiedKneserNey,
    WittenBell,
)
from lmir.lm.smoothing.interpolation import Interpolation, fit_interpolation
from lmir.lm.smoothing.simple import AddK, StupidBackoff, UnknownWord, default_unknown_mass
from lmir.lm.spelling.speller import Speller, candidate_factors, candidate_shares, seeded_typos
from lmir.lm.spelling.typos import ErrorModel
from lmir.lm.tally import Tally
from lmir.lm.vocabulary import END, START, UNKNOWN, Boundaries, Vocabulary

# Only some pages need these, and the others should not wait for them.
_ON_FIRST_USE = {
    "CacheModel": "cache",
    "Classifier": "classification.bayes",
    "Design": "neural.training",
    "Ensemble": "ensemble",
    "InPieces": "spelling.in_pieces",
    "Katz": "smoothing.katz",
    "NeuralModel": "neural.model",
    "Training": "neural.training",
    "fit_mixture": "ensemble",
    "hold_out": "classification.confusion",
    "sample_map": "classification.sample_map",
    "text_cost": "spelling.text_cost",
    "train_neural": "neural.training",
}

if TYPE_CHECKING:
    from lmir.lm.cache import CacheModel
    from lmir.lm.classification.bayes import Classifier
    from lmir.lm.classification.confusion import hold_out
    from lmir.lm.classification.sample_map import sample_map
    from lmir.lm.ensemble import Ensemble, fit_mixture
    from lmir.lm.neural.model import NeuralModel
    from lmir.lm.neural.training import Design, Training, train_neural
    from lmir.lm.smoothing.katz import Katz
    from lmir.lm.spelling.in_pieces import InPieces
    from lmir.lm.spelling.text_cost import text_cost
else:
    __getattr__ = on_first_use(__name__, _ON_FIRST_USE)

__all__ = [
    "END",
    "MLE",
    "START",
    "UNKNOWN",
    "AbsoluteDiscounting",
    "AddK",
    "BackoffModel",
    "Boundaries",
    "CacheModel",
    "Classifier",
    "CountTable",
    "Custom",
    "Design",
    "Distribution",
    "Ensemble",
    "ErrorModel",
    "Evaluation",
    "Factor",
    "Generation",
    "InPieces",
    "Interpolation",
    "Katz",
    "KneserNey",
    "LanguageModel",
    "LongRun",
    "MarkovChain",
    "Mixture",
    "ModifiedKneserNey",
    "NeuralModel",
    "NgramCounts",
    "NgramModel",
    "Origin",
    "PowerLaw",
    "PreparedText",
    "Product",
    "Smoothing",
    "Speller",
    "Step",
    "StupidBackoff",
    "Stylometry",
    "Tally",
    "Training",
    "Trial",
    "UnknownWord",
    "Vocabulary",
    "WittenBell",
    "bigram_moves",
    "candidate_factors",
    "candidate_shares",
    "chain_rule",
    "check_sums",
    "compare",
    "coverage",
    "default_unknown_mass",
    "fit_interpolation",
    "fit_mixture",
    "generate",
    "good_turing_unseen_mass",
    "hold_out",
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
    "text_cost",
    "train_neural",
    "truncated",
    "vocabulary_growth",
]
