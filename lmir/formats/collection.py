"""A test collection, put together from its three files."""

import warnings
from collections import Counter
from dataclasses import dataclass, field
from types import ModuleType

from lmir.errors import InputError
from lmir.evaluation import match_ids
from lmir.formats import smart, trec
from lmir.formats.files import FilePath, parse_file
from lmir.formats.judgments import CRANFIELD_GRADES, parse_judgments
from lmir.ir import Document
from lmir.ir.document import document_list


@dataclass(frozen=True, eq=False)
class Collection:
    documents: list[Document]
    topics: dict[str, str] = field(default_factory=dict)  # id → query text
    qrels: dict[str, dict[str, int]] = field(default_factory=dict)  # topic → document → gain
    grade_names: dict[int, str] = field(default_factory=dict)
    simulated: bool = False  # whether a program made the topics and judgments

    def grade_name(self, gain: int | None) -> str:
        if gain is None:
            return "not judged"
        plain = {0: "not relevant", 1: "relevant"}.get(gain, f"relevant (grade {gain})")
        return self.grade_names.get(gain, plain)


def read_collection(
    documents: FilePath, topics: FilePath | None = None, qrels: FilePath | None = None
) -> Collection:
    """Read documents and topics in SMART or TREC form, and their judgments."""
    docs = parse_file(documents, lambda text: document_list(_reader(text).parse_documents(text)))
    queries = parse_file(topics, _parse_topics) if topics else {}
    if not qrels:
        return Collection(docs, queries)
    judgments = parse_file(qrels, parse_judgments)
    if judgments.cranfield and _judged_by_position(list(judgments.qrels), list(queries)):
        queries = {str(place): text for place, text in enumerate(queries.values(), start=1)}
    topic_id = _linked("topics", list(judgments.qrels), list(queries or judgments.qrels))
    judged_docs = list(dict.fromkeys(doc for grades in judgments.qrels.values() for doc in grades))
    doc_id = _linked("documents", judged_docs, [document.id for document in docs])
    linked: dict[str, dict[str, int]] = {}
    for topic, grades in judgments.qrels.items():
        linked.setdefault(topic_id[topic], {}).update({doc_id[d]: g for d, g in grades.items()})
    return Collection(docs, queries, linked, CRANFIELD_GRADES if judgments.cranfield else {})


def _reader(text: str) -> ModuleType:
    if smart.is_smart(text):
        return smart
    if trec.is_trec(text):
        return trec
    raise InputError("expected SMART records (the first line is .I) or TREC's <DOC> or <top>.")


def _parse_topics(text: str) -> dict[str, str]:
    topics = [(name, " ".join(query.split())) for name, query in _reader(text).parse_topics(text)]
    [(name, times)] = Counter(name for name, _ in topics).most_common(1)
    if times > 1:
        raise InputError(f"{times} topics have the id {name!r}. Each needs its own.")
    # CACM's file ends with an empty record, ".I 0", that is no topic.
    return {name: query for name, query in topics if query or name != "0"}


def _judged_by_position(judged: list[str], topics: list[str]) -> bool:
    """Cranfield's queries have ids up to 365, but its judgments count them from 1 to 225."""
    positions = [str(place + 1) for place in range(len(topics))]
    return len(match_ids(judged, topics)) < len(match_ids(judged, positions)) == len(judged)


def _linked(kind: str, judged: list[str], available: list[str]) -> dict[str, str]:
    """Spell each judged id as the collection does, and report those that it lacks."""
    found = match_ids(judged, available)
    if lost := [name for name in judged if name not in found]:
        message = f"The judgments name {len(lost)} {kind} that do not exist, such as {lost[0]!r}."
        if not found:
            raise InputError(message)
        warnings.warn(message, stacklevel=3)
    return {name: found.get(name, name) for name in judged}
