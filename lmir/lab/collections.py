"""The choice of a collection, an analyzer and a query, which the retrieval pages share."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from lmir import datasets, evaluation, ir
from lmir.errors import InputError
from lmir.formats import Collection
from lmir.lab.state import Choice, State, Switch, Text
from lmir.text import Analyzer

DEPTH = 100

TOKENS = {
    "whitespace": "Split at spaces",
    "words": "Words only",
    "wordpunct": "Words and punctuation",
    "characters": "Single characters",
}


def collection_options(state: object = None) -> dict[str, str]:
    return {dataset.name: dataset.title for dataset in datasets.available("collection")}


@dataclass(frozen=True)
class Setup:
    """A collection and an analyzer: all that an index depends on."""

    name: str
    analyzer: Analyzer

    @property
    def collection(self) -> Collection:
        return _collection(self.name)

    @property
    def index(self) -> ir.Index:
        return _index(self)


@lru_cache(maxsize=2)
def _collection(name: str) -> Collection:
    return datasets.load_collection(name)


@lru_cache(maxsize=2)
def _topic_options(name: str) -> dict[str, str]:
    return {topic: f"{topic}. {text[:70]}" for topic, text in _collection(name).topics.items()}


@lru_cache(maxsize=4)
def _index(setup: Setup) -> ir.Index:
    return ir.Index(setup.collection.documents, setup.analyzer)


@lru_cache(maxsize=512)
def mean_ap(setup: Setup, model: ir.RankingModel) -> float:
    run = setup.index.run(setup.collection.topics, model, DEPTH)
    return evaluation.evaluate(run, setup.collection.qrels)["AP"]


class CollectionState(State):
    collection = Choice(
        "Collection",
        lambda state: next(iter(collection_options())),
        collection_options,
        clears="topic why doc",
    )
    tokens = Choice(
        "Tokens", lambda state: "whitespace" if state.collection == "cranfield" else "words", TOKENS
    )
    lowercase = Switch("Lower case", True)
    stop = Switch("Stop list", False)
    stem = Switch("Porter stemming", False)

    @property
    def judged(self) -> Collection:
        return _collection(self.collection)

    @property
    def setup(self) -> Setup:
        # A space would be a term of every document, so character tokens leave it out here.
        pattern = r"\S" if self.tokens == "characters" else None
        analyzer = Analyzer(
            self.tokens, lowercase=self.lowercase, stop=self.stop, stem=self.stem, pattern=pattern
        )
        return Setup(self.collection, analyzer)


class QueryState(CollectionState):
    topic = Choice(
        "Test query",
        lambda state: next(iter(state.judged.topics), ""),
        lambda state: _topic_options(state.collection),
        clears="query why",
    )
    query = Text("Query", lambda state: state.judged.topics.get(state.topic, ""), 2_000)

    @property
    def matching_topic(self) -> str | None:
        """The test query that the typed one is, if any. Only then do judgments apply."""
        typed, topics = " ".join(self.query.split()), self.judged.topics
        return next((name for name in [self.topic, *topics] if topics.get(name) == typed), None)

    @property
    def grades(self) -> Mapping[str, int] | None:
        return self.judged.qrels.get(self.matching_topic or "")

    def checked_query(self) -> str:
        """The query, or the reason why it can find nothing."""
        query, index = self.query, self.setup.index
        terms = index.terms(query)
        if not query.strip():
            raise InputError("Type a query, or pick a test query.")
        if not terms and self.stop and Analyzer(self.tokens)(query):
            raise InputError(
                "Every word of this query is on the stop list. Turn it off to search for them."
            )
        if not terms:
            raise InputError(
                "This query has no words. Choose other tokens to search for punctuation."
            )
        if not any(term in index for term in terms):
            unspaced = self.tokens != "characters" and any(ord(c) >= 0x2E80 for c in query)
            advice = " For a script without spaces, try single characters as tokens." * unspaced
            raise InputError(f"No match: no document has any term of this query.{advice}")
        return query
