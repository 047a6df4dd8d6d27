"""Retrieval: indexes, the models that rank documents, and ways to improve a query."""

from typing import TYPE_CHECKING

from lmir.ir.index.data import IndexData
from lmir.ir.index.documents import Document
from lmir.ir.index.match import Match
from lmir.ir.index.positions import PositionalIndex, Window
from lmir.ir.models.bm25 import BM25
from lmir.ir.models.dirichlet import Dirichlet
from lmir.ir.models.jelinek_mercer import JelinekMercer
from lmir.ir.models.likelihood import QueryLikelihood
from lmir.ir.models.neighbour_smoothing import NeighbourSmoothing
from lmir.ir.models.prior import WithPrior
from lmir.ir.models.rm3 import RM3
from lmir.ir.models.tfidf import TfIdf
from lmir.ir.naive import naive_search
from lmir.ir.query.expansion import Expansion
from lmir.ir.query.feedback import Rocchio, relevance_model
from lmir.ir.query.request import Query, Request
from lmir.ir.query.simulation import known_item_topics
from lmir.ir.query.syntax import BooleanQuery, parse_query
from lmir.ir.scoring.model import RankingModel, Scores
from lmir.ir.scoring.term_model import TermModel
from lmir.ir.search import Hit, Index, Run
from lmir.lazy import on_first_use

_ON_FIRST_USE = {
    **dict.fromkeys(
        ["expand_by_cooccurrence", "expand_with_synonyms", "unexpanded"], "query.related_words"
    ),
    **dict.fromkeys(["Overlap", "least_overlap"], "query.overlap"),
    "TitleAndBody": "models.title_and_body",
    "ModelDistance": "models.distance",
    "Custom": "models.custom",
    "AbsoluteDiscounting": "models.absolute_discounting",
    "probes": "index.probing",
    "Fusion": "models.fusion",
    "LatentSemantic": "models.latent_semantic",
    "SequentialDependence": "models.sequential_dependence",
    "fuse": "models.fusion",
    "recommended": "models.recommended",
}

if TYPE_CHECKING:
    from lmir.ir.index.probing import probes
    from lmir.ir.models.absolute_discounting import AbsoluteDiscounting
    from lmir.ir.models.custom import Custom
    from lmir.ir.models.distance import ModelDistance
    from lmir.ir.models.fusion import Fusion, fuse
    from lmir.ir.models.latent_semantic import LatentSemantic
    from lmir.ir.models.recommended import recommended
    from lmir.ir.models.sequential_dependence import SequentialDependence
    from lmir.ir.models.title_and_body import TitleAndBody
    from lmir.ir.query.overlap import Overlap, least_overlap
    from lmir.ir.query.related_words import expand_by_cooccurrence, expand_with_synonyms, unexpanded
else:
    __getattr__ = on_first_use(__name__, _ON_FIRST_USE)

__all__ = [
    "BM25",
    "RM3",
    "AbsoluteDiscounting",
    "BooleanQuery",
    "Custom",
    "Dirichlet",
    "Document",
    "Expansion",
    "Fusion",
    "Hit",
    "Index",
    "IndexData",
    "JelinekMercer",
    "LatentSemantic",
    "Match",
    "ModelDistance",
    "NeighbourSmoothing",
    "Overlap",
    "PositionalIndex",
    "Query",
    "QueryLikelihood",
    "RankingModel",
    "Request",
    "Rocchio",
    "Run",
    "Scores",
    "SequentialDependence",
    "TermModel",
    "TfIdf",
    "TitleAndBody",
    "Window",
    "WithPrior",
    "expand_by_cooccurrence",
    "expand_with_synonyms",
    "fuse",
    "known_item_topics",
    "least_overlap",
    "naive_search",
    "parse_query",
    "probes",
    "recommended",
    "relevance_model",
    "unexpanded",
]
