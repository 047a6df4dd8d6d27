"""Term weights: every variant of tf and of idf that lmir uses."""

from typing import Literal, get_args

import numpy as np

from lmir.cache import cached_method
from lmir.errors import require_choice
from lmir.explanation import Floats, Value, share
from lmir.ir.index.match import Match, Pairs
from lmir.ir.index.postings import Postings, read_only

Tf = Literal["raw", "log", "binary"]
Idf = Literal["none", "plain", "shifted", "smooth", "positive", "rank_bm25"]


def idf(documents: int, df: Floats, kind: Idf) -> Floats:
    """The inverse document frequency of terms that `df` of the `documents` have."""
    require_choice("idf", kind, get_args(Idf))
    odds = (documents - df + 0.5) / (df + 0.5)
    match kind:
        case "none":
            return np.ones_like(df)
        case "plain":
            return np.log(documents / df)
        case "shifted":  # never 0, so that even a term of every document can be chosen
            return np.log(1 + documents / df)
        case "smooth":  # as in scikit-learn
            return np.log((1 + documents) / (1 + df)) + 1
        case "positive":  # as in Lucene's BM25Similarity
            return np.log1p(odds)
        case "rank_bm25":  # as in the package of that name
            logs = np.log(odds)
            return np.where(logs < 0, 0.25 * logs.mean(), logs) if len(logs) else logs


@cached_method
def idfs(postings: Postings, kind: Idf) -> Floats:
    """By term number."""
    return read_only(idf(postings.size, postings.document_frequencies, kind))


def tf(counts: Floats, kind: Tf) -> Floats:
    """A count below 1, which only an expanded query has, is kept as it is."""
    if kind == "raw":
        return counts
    capped = np.minimum(counts, 1)
    return capped if kind == "binary" else capped + np.log(np.maximum(counts, 1))


def tf_idf(match: Match[Value], tf_kind: Tf, idf_kind: Idf) -> Value:
    if tf_kind == "raw":
        frequency = match.count
    else:
        frequency = match.of_count(lambda counts: tf(counts, tf_kind), f"{tf_kind} tf")
    return frequency * match.of_term(idfs(match.postings, idf_kind), "idf")


def unit_tf_idf(match: Match[Value], tf_kind: Tf, idf_kind: Idf) -> Value:
    """The same in a document's vector that is scaled to length 1."""
    lengths = vector_lengths(match.postings, tf_kind, idf_kind)
    return share(
        tf_idf(match, tf_kind, idf_kind), match.of_document(lengths, "length of the vector")
    )


@cached_method
def vector_lengths(postings: Postings, tf_kind: Tf, idf_kind: Idf) -> Floats:
    weights = tf_idf(Pairs.of_every_posting(postings), tf_kind, idf_kind)
    return np.sqrt(postings.by_document(weights**2))
