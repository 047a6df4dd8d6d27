"""The table in docs/limits.md has the numbers that the code has."""

import re
from pkgutil import resolve_name

import pytest

from lmir.lab import pages
from lmir.resources import ROOT

# By the first two cells of a row: constants as module:NAME, and fields as page/name.
SOURCES = {
    "Data | Files, after": "formats.limits:MAX_BYTES",
    "Data | Documents": "formats.limits:MAX_DOCUMENTS",
    "Data | Topics": "formats.limits:MAX_TOPICS formats.limits:MAX_DOCUMENTS",
    "Data | Judgments": "formats.limits:MAX_JUDGMENTS",
    "Data | Results": "formats.limits:MAX_RESULTS",
    "Data | Nesting": "formats.limits:MAX_NESTING",
    "Data | Fields": "formats.tables.json_records:_MOST_COLUMNS",
    "models | A corpus |": "lab.lm.corpora:MOST_TOKENS",
    "models | Order": "lm.ngram.counts:MAX_ORDER",
    "models | A corpus above": "lab.lm.corpora:LARGE",
    "models | Your own": "ngrams/corpus spelling/small neural/lines tokens/prose",
    "models | Byte-pair": "ngrams/merges classify/merges text.byte_pairs.encoding:MOST_MERGES",
    "models | A model": "lab.lm.arpa_models:MOST_SAVED",
    "models | A token": "lab.display.symbols:LONGEST_SHOWN",
    "Sentences | Sentences": "lab.pages.sentences.state:MAX_RANKED",
    "N-grams | A pasted": "ngrams/arpa",
    "Generate | Generated": "lab.pages.generate.state:MAX_LENGTH",
    "Tokens | The corpus": "lab.pages.tokens.corpus:MOST_CHARACTERS",
    "Tokens | A typed": "tokens/sample",
    "Neural | Weights": "lab.pages.neural.runs:MOST_WEIGHTS",
    "Neural | Training": "lm.neural.training:FEWEST_TOKENS",
    "Neural | Passes": "lm.neural.training:MOST_PASSES",
    "Spelling | A sentence": "spelling/sentence lm.spelling.typos:MAX_EDITS",
    "Classify | Classes": "lab.pages.classify.classes:MOST_CLASSES",
    "Classify | Typed": "classify/examples classify/lines",
    "Classify | A text": "classify/sample",
    "Classify | Training": "lab.pages.classify.training:_MOST_CHARACTERS",
    "Classify | Test": "lab.pages.classify.curves:_MOST_CHARACTERS",
    "Authorship | A": "authorship/pasted lab.pages.authorship.known_works:FEWEST_WORDS",
    "Markov | States": "lab.pages.markov.chain_editor:MAX_STATES",
    "Markov | A random": "markov/walk",
    "Retrieval | A query": "search/query ir.query.syntax:MAX_DEPTH",
    "Retrieval | Your own": "search/tiny",
    "Retrieval | Exact": "ir.index.checked_neighbours:LARGE",
    "Retrieval | Latent": "ir.models.latent_semantic:MOST_DIMENSIONS",
    "Retrieval | Documents": "ir.models.latent_semantic:MOST_COORDINATES",
    "Index | Phrase": "lab.pages.index.state:MAX_STEPS",
    "Experiments | Depth": "experiments/depth",
    "Code | What": "formula.answering:MOST_LINES formula.answering:MOST_CHARACTERS",
    "Python | One display": "showing.display:MOST_ROWS showing.display:MOST_STEPS",
    "Lessons | A lesson": "lessons.reading:MAX_CHARACTERS",
    "Lessons | Cards": "lessons.reading:MAX_BLOCKS",
    "Lessons | Items": "lessons.keys:MAX_ITEMS",
    "Lessons | A formula": "lessons.formulas:LONGEST",
    "Lessons | A call": "lessons.question_blocks:MAX_CALL",
    "Hand-ins | One hand-in": "lessons.hand_ins:MAX_BYTES",
    "Hand-ins | One answer": "lessons.hand_ins:MAX_ANSWER",
    "Hand-ins | Figures": "lessons.hand_ins:MAX_FIGURES lessons.hand_ins:MAX_PIXELS",
    "Marking | All": "lessons.marking.pile:MAX_BYTES lessons.marking.pile:MAX_FILES",
}


def value_of(source):
    if ":" in source:
        return resolve_name(f"lmir.{source}") // (2**20 if source.endswith("BYTES") else 1)
    page, name = source.split("/")
    field = pages.load(page).state.fields()[name]
    return getattr(field, "limit", None) or field.high


@pytest.mark.parametrize(("start", "sources"), SOURCES.items())
def test_a_row_has_its_constants(start, sources):
    lines = (ROOT / "docs/limits.md").read_text("utf-8").splitlines()
    [row] = [line for line in lines if start in line]
    stated = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", row)}
    assert set(map(value_of, sources.split())) <= stated
