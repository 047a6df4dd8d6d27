"""Retrieval: an inverted index, and the models that rank its documents."""

from lmir.ir.bm25 import BM25
from lmir.ir.document import Document
from lmir.ir.index import Hit, Index, Query, Run
from lmir.ir.likelihood import Dirichlet, JelinekMercer, QueryLikelihood
from lmir.ir.model import RankingModel, TermModel
from lmir.ir.naive import naive_search
from lmir.ir.simulation import known_item_topics
from lmir.ir.tfidf import TfIdf

__all__ = [
    "BM25",
    "Dirichlet",
    "Document",
    "Hit",
    "Index",
    "JelinekMercer",
    "Query",
    "QueryLikelihood",
    "RankingModel",
    "Run",
    "TermModel",
    "TfIdf",
    "known_item_topics",
    "naive_search",
]
