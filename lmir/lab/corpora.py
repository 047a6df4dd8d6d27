"""The choice of a corpus, which the language-model pages share, and its cached counts."""

from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from lmir import datasets, lm, text
from lmir.lab.state import Choice, State, Switch, Text, Whole, problem_with

OWN = "own"

FIVE_SENTENCES = """\
the fox sees the hen
the hen sees a worm
a fox eats the hen
the hen eats a worm
the worm hides"""

TOKENS = {
    "wordpunct": "Words and punctuation",
    "words": "Words only",
    "whitespace": "Split at spaces",
}

BOUNDARIES = {
    "sentences": "Start and end symbols",
    "start": "Start symbol only",
    "stream": "One stream, no symbols",
}

MAX_ORDER = 5


def text_options(state: object = None) -> dict[str, str]:
    bundled = {dataset.name: dataset.title for dataset in datasets.available("text")}
    return {OWN: "Your own sentences", **bundled}


def text_field(default: str, clears: str = "") -> Choice:
    return Choice("Corpus", default, text_options, clears=clears)


def corpus_field(clears: str = "") -> Text:
    label, hint = "Your sentences", "One sentence on each line."
    return Text(label, FIVE_SENTENCES, 20_000, hint=hint, clears=clears, shared=True)


@dataclass(frozen=True)
class Source:
    """A text and how to cut it up: all that its counts depend on."""

    name: str
    own_text: str
    analyzer: text.Analyzer
    boundaries: lm.Boundaries


class CorpusState(State):
    text = text_field(OWN)
    corpus = corpus_field()
    tokens = Choice("Tokens", "wordpunct", TOKENS)
    lowercase = Switch("Lower case", False)
    boundaries = Choice(
        "Sentence boundaries",
        lambda state: "sentences" if state.text == OWN else "stream",
        BOUNDARIES,
    )
    order = Whole("Order n", 2, 1, MAX_ORDER)

    @property
    def source(self) -> Source:
        return Source(
            self.text,
            self.corpus if self.text == OWN else "",
            _analyzer(self.tokens, self.lowercase),
            cast(lm.Boundaries, self.boundaries),
        )

    @property
    def counts(self) -> lm.NgramCounts:
        return counts_of(self.source)

    @property
    def corpus_problem(self) -> str:
        return problem_with(lambda: self.counts) if self.text == OWN else ""

    def analyze(self, typed: str) -> list[str]:
        return _analyzer(self.tokens, self.lowercase)(typed)


def _analyzer(tokens: str, lowercase: bool) -> text.Analyzer:
    return text.Analyzer(tokens, lowercase=lowercase)


@lru_cache(maxsize=3)
def sentences_of(source: Source) -> list[list[str]]:
    whole = source.own_text if source.name == OWN else datasets.load_text(source.name)
    if source.boundaries == "stream":
        pieces = [whole]
    else:
        pieces = whole.splitlines() if source.name == OWN else text.sentences(whole)
    return [tokens for piece in pieces if (tokens := source.analyzer(piece))]


@lru_cache(maxsize=3)
def counts_of(source: Source) -> lm.NgramCounts:
    """Counted once to the highest order, so that no slider ever recounts."""
    return lm.NgramCounts(sentences_of(source), MAX_ORDER, boundaries=source.boundaries)
