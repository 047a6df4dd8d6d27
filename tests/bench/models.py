import tempfile
from functools import partial

import kenlm
from nltk.lm import KneserNeyInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline

from lmir import datasets, formats, lm
from lmir.text import Analyzer
from lmir.text import sentences as split_sentences
from tests.bench.report import Row, data_file
from tests.bench.timing import medians, peak_memory


def sentences(part):
    return [
        line.split() for line in formats.read_text(data_file(f"kenlm-emma/{part}.txt")).splitlines()
    ]


def trained(text):
    model = lm.NgramModel(text, 3, lm.KneserNey())
    model.evaluate(text[:1])  # the totals for each context are worked out on first use
    return model


def trained_by_nltk(text):
    model = KneserNeyInterpolated(3, discount=0.75)
    model.fit(*padded_everygram_pipeline(3, text))
    return model


def library():
    """Every book and all 37 plays: real text, with a vocabulary that keeps growing."""
    data_file("shakespeare-37")
    names = ["emma", "persuasion", "alice", "brown", "thursday", "paradise", "shakespeare-37"]
    return [sentence for name in names for sentence in split_sentences(datasets.load_text(name))]


def rows():
    train, test = sentences("train"), sentences("test")
    ours, theirs = medians(partial(trained, train), partial(trained_by_nltk, train), repeats=5)
    yield Row("Training a Kneser-Ney trigram on Emma", ours, "nltk.lm", theirs, at_least=30)

    model, nltk_model = trained(train), trained_by_nltk(train)
    sample = [sentence[:3] for sentence in test if len(sentence) > 2][::15]
    ours, theirs = medians(
        partial(model.evaluate, test),
        lambda: [nltk_model.score(c, (a, b)) for a, b, c in sample],
        repeats=3,
    )
    tokens = sum(map(len, test)) + len(test)
    yield Row(
        "Scoring one test token", ours / tokens, "nltk.lm", theirs / len(sample), at_least=5000
    )

    with tempfile.TemporaryDirectory() as folder:
        formats.write_arpa(model, f"{folder}/emma.arpa")
        exported = kenlm.Model(f"{folder}/emma.arpa")
    lines = list(map(" ".join, test))
    ours, theirs = medians(
        lambda: model.evaluate(map(str.split, lines)).log_probability,
        lambda: sum(map(exported.score, lines)),
        repeats=21,
    )
    yield Row("Scoring the Emma test split", ours, "kenlm", theirs, at_most=3)

    large, analyze = library(), Analyzer("wordpunct")
    ten, one = (partial(trained, list(map(analyze, part))) for part in (large, large[::10]))
    ten_time, one_time = medians(ten, one, repeats=15)
    yield Row(
        "Training on all the books and plays",
        ten_time,
        "Every tenth sentence",
        one_time,
        at_most=13,
    )
    yield Row(
        "Its peak memory",
        peak_memory(ten),
        "Every tenth sentence",
        peak_memory(one),
        at_most=11,
        unit="B",
    )
