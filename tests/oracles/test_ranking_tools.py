"""Scores against the packages that students compare with."""

import bm25s
import pytest
from pytest import approx
from rank_bm25 import BM25Okapi
from sklearn.feature_extraction.text import TfidfVectorizer

from lmir import datasets, ir, text


@pytest.fixture(scope="module")
def scenes():
    collection = datasets.load_collection("scenes")
    index = ir.Index(collection.documents, text.Analyzer())
    tokens = [index.analyzer(document.full_text) for document in collection.documents]
    return index, tokens, [f"{query} the the" for query in list(collection.topics.values())[:20]]


def test_rank_bm25(scenes):
    index, tokens, queries = scenes
    theirs = BM25Okapi(tokens)
    for query in queries:
        ours = index.scores(query, ir.BM25(k1=1.5, idf="rank_bm25"))
        assert ours == approx(theirs.get_scores(query.split()))


def test_bm25s_but_for_its_missing_factor(scenes):
    index, tokens, queries = scenes
    theirs = bm25s.BM25(k1=1.2, b=0.75, dtype="float64")
    theirs.index(tokens, show_progress=False)
    for query in queries:
        assert index.scores(query, ir.BM25()) == approx(2.2 * theirs.get_scores(query.split()))


def test_scikit_learn(scenes):
    index, tokens, queries = scenes
    vectorizer = TfidfVectorizer(analyzer=list)
    matrix = vectorizer.fit_transform(tokens)
    for query in queries:
        cosines = (matrix @ vectorizer.transform([query.split()]).T).toarray().ravel()
        assert index.scores(query, ir.TfIdf()) == approx(cosines)
