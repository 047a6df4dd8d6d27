"""The choice of a collection, an analyzer and a query, which the retrieval pages share."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from lmir import ir
from lmir.cache import MEMORY, cached
from lmir.errors import InputError
from lmir.formats import Collection
from lmir.lab.engine.session import Session
from lmir.lab.engine.state import Choice, Derived, State, Switch, Text, problem_with
from lmir.lab.ir import prebuilt
from lmir.text import Analyzer

TINY = "tiny"  # a collection that the user types, one document on each line
_BYTES_EACH = 14  # that indexing and searching need for each character
OWN_DOCUMENTS = {TINY: "Your own documents"}

THREE_DOCUMENTS = """\
green tea with milk and honey
green green grass
tea with milk"""

TOKENS = {
    "whitespace": "Split at spaces",
    "words": "Words only",
    "wordpunct": "Words and punctuation",
    "characters": "Single characters",
}


def collection_options(state: State) -> dict[str, str]:
    return state.session.data.titles("collection")


@dataclass(frozen=True)
class Setup:
    """A collection and an analyzer: all that an index depends on."""

    session: Session
    name: str
    analyzer: Analyzer
    own_text: str = ""

    @property
    def collection(self) -> Collection:
        return _collection(self.session, self.name, self.own_text)

    @property
    def index(self) -> ir.Index:
        return _index(self)


@cached
def _collection(session: Session, name: str, own_text: str) -> Collection:
    if name != TINY:
        return session.data.load_collection(name)
    lines = filter(None, map(str.strip, own_text.splitlines()))
    return Collection(
        [ir.Document(str(number), line) for number, line in enumerate(lines, start=1)]
    )


@cached
def _index(setup: Setup) -> ir.Index:
    documents, announce = setup.collection.documents, partial(setup.session.announce, "Indexing")
    MEMORY.make_room(_BYTES_EACH * sum(len(one.text) for one in documents))
    inverted = prebuilt.find(setup.name, setup.analyzer)
    return ir.Index(documents, setup.analyzer, progress=announce, inverted=inverted)


def tokens_field(default: "Derived[str, CollectionState]") -> Choice["CollectionState"]:
    return Choice("Tokens", default, TOKENS)


def documents_field(clears: str) -> Text:
    label, hint = "Your documents", "One document on each line."
    return Text(label, THREE_DOCUMENTS, 20_000, hint=hint, clears=clears, shared=True)


def query_field(without_topics: "Derived[str, QueryState]" = "") -> Text["QueryState"]:
    return Text(
        "Query",
        lambda state: state.topics.get(state.topic, state.resolve(without_topics)),
        2_000,
        hint='Takes "phrases", AND, OR, NOT and brackets.',
        clears="why marked follow",
    )


class CollectionState(State):
    collection = Choice["CollectionState"](
        "Collection",
        lambda state: next(iter(collection_options(state))),
        collection_options,
        clears="topic why doc",
    )
    tokens = tokens_field(
        lambda state: "whitespace" if state.collection == "cranfield" else "words"
    )
    lowercase = Switch("Lower case", True)
    stop = Switch("Stop list", False)
    stem = Switch("Porter stemming", False)

    @cached_property
    def judged(self) -> Collection:
        return _collection(self.session, self.collection, self._own_text)

    @property
    def _own_text(self) -> str:
        if self.collection != TINY:
            return ""
        typed: str = self.control("tiny").field.value(self)  # too long a text has no stand-in
        return typed

    @property
    def collection_problem(self) -> str:
        return problem_with(lambda: self.setup.index)

    @cached_property
    def setup(self) -> Setup:
        return Setup(self.session, self.collection, self.analyzer, self._own_text)

    @property
    def analyzer(self) -> Analyzer:
        # A space would be a term of every document, so character tokens leave it out here.
        pattern = r"\S" if self.tokens == "characters" else None
        return Analyzer(
            self.tokens, lowercase=self.lowercase, stop=self.stop, stem=self.stem, pattern=pattern
        )


class QueryState(CollectionState):
    topic = Choice["QueryState"](
        "Test query",
        lambda state: next(iter(state.topics), ""),
        lambda state: {topic: f"{topic}. {text[:70]}" for topic, text in state.topics.items()},
        clears="query why marked follow",
    )
    query = query_field()
    why = Text("Unfolded score", "")  # "left:" or "right:", then a document id
    plane = Choice("Dimensions shown", "12", {"12": "1 and 2", "13": "1 and 3", "23": "2 and 3"})
    doc = Text("Open a document by id", "", 200)

    @property
    def topics(self) -> dict[str, str]:
        return {} if self.collection == TINY else self.judged.topics

    @cached_property
    def matching_topic(self) -> str | None:
        """The test query that the typed one is, if any. Only then do judgments apply."""
        typed, topics = " ".join(self.query.split()), self.judged.topics
        return next((name for name in [self.topic, *topics] if topics.get(name) == typed), None)

    @property
    def grades(self) -> Mapping[str, int] | None:
        return self.judged.qrels.get(self.matching_topic or "")

    def parsed_query(self) -> str | ir.BooleanQuery:
        """The query, or the reason why it asks for nothing."""
        query = self.query
        if not query.strip():
            raise InputError(f"Type a query{', or pick a test query' if self.topics else ''}.")
        # A collection's own topics are plain text, whatever capitals and quotes they have.
        parsed = query if self.matching_topic else ir.parse_query(query)
        if self.setup.index.terms(parsed):
            return parsed
        wanted = parsed if isinstance(parsed, str) else " ".join(parsed.wanted())
        if self.stop and Analyzer(self.tokens)(wanted):
            raise InputError(
                "Every word to look for is on the stop list. Turn it off to search for them."
            )
        raise InputError(
            "This query has no words. To search for punctuation, quote it and choose other tokens."
        )

    def checked_query(self) -> str | ir.BooleanQuery:
        """The query, or the reason why it can find nothing."""
        query, index = self.parsed_query(), self.setup.index
        if not index.known_terms(query) and not index.search(query, k=1):
            unspaced = self.tokens != "characters" and any(ord(c) >= 0x2E80 for c in self.query)
            advice = " For a script without spaces, try single characters as tokens." * unspaced
            raise InputError(f"No match: no document has any term of this query.{advice}")
        return query
