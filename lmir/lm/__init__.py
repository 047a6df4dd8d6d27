"""Language models: n-gram counts, smoothing, generation and Markov chains."""

from lmir.lm.counts import NgramCounts
from lmir.lm.generation import Generation, Step, generate, tempered
from lmir.lm.long_run import LongRun
from lmir.lm.markov import MarkovChain
from lmir.lm.model import Distribution, Factor, NgramModel
from lmir.lm.perplexity import Evaluation
from lmir.lm.smoothing import MLE, AddK, Interpolation, Smoothing, UnknownWord
from lmir.lm.vocabulary import END, START, UNKNOWN, Boundaries, Vocabulary

__all__ = [
    "END",
    "MLE",
    "START",
    "UNKNOWN",
    "AddK",
    "Boundaries",
    "Distribution",
    "Evaluation",
    "Factor",
    "Generation",
    "Interpolation",
    "LongRun",
    "MarkovChain",
    "NgramCounts",
    "NgramModel",
    "Smoothing",
    "Step",
    "UnknownWord",
    "Vocabulary",
    "generate",
    "tempered",
]
