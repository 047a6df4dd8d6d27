"""A test collection, put together from its three files."""

from collections import Counter
from dataclasses import dataclass, field, replace

from lmir.errors import InputError
from lmir.evaluation import match_ids
from lmir.formats.judgments import CRANFIELD_GRADES, Judgments
from lmir.formats.limits import check_documents
from lmir.ir import Document, known_item_topics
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


def with_simulated_topics(documents: list[Document], noun: str = "document") -> Collection:
    names = {1: f"the {noun} sought (simulated)"}
    return Collection(documents, *known_item_topics(documents), names, simulated=True)


def assemble(
    documents: list[Document], topics: list[tuple[str, str]], judgments: Judgments
) -> tuple[Collection, list[str]]:
    """Link the judgments to their topics and documents. The notes say what did not fit."""
    check_documents(len(documents))
    # TREC's files are split at spaces, so an id can have none.
    docs = [
        replace(d, id="_".join(d.id.split())) if len(d.id.split()) > 1 else d for d in documents
    ]
    queries, notes = _distinct(topics), list[str]()
    doc_ids = [document.id for document in document_list(docs)] if docs else []
    if judgments.cranfield and _judged_by_position(list(judgments.qrels), list(queries)):
        queries = {str(place): text for place, text in enumerate(queries.values(), start=1)}
    topic_id = _linked("topics", list(judgments.qrels), list(queries), notes)
    judged_docs = list(dict.fromkeys(doc for grades in judgments.qrels.values() for doc in grades))
    doc_id = _linked("documents", judged_docs, doc_ids, notes)
    linked: dict[str, dict[str, int]] = {}
    for topic, grades in judgments.qrels.items():
        if not queries or topic_id[topic] in queries:
            linked.setdefault(topic_id[topic], {}).update({doc_id[d]: g for d, g in grades.items()})
    return Collection(docs, queries, linked, CRANFIELD_GRADES if judgments.cranfield else {}), notes


def _distinct(topics: list[tuple[str, str]]) -> dict[str, str]:
    for name, times in Counter(name for name, _ in topics).most_common(1):
        if times > 1:
            raise InputError(f"{times} topics have the id {name!r}. Each needs its own.")
    # CACM's file ends with an empty record, ".I 0", that is no topic.
    return {
        "_".join(name.split()): " ".join(q.split())
        for name, q in topics
        if q.strip() or name != "0"
    }


def _judged_by_position(judged: list[str], topics: list[str]) -> bool:
    """Cranfield's queries have ids up to 365, but its judgments count them from 1 to 225."""
    positions = [str(place + 1) for place in range(len(topics))]
    return len(match_ids(judged, topics)) < len(match_ids(judged, positions)) == len(judged)


def _linked(kind: str, judged: list[str], available: list[str], notes: list[str]) -> dict[str, str]:
    """Spell each judged id as the collection does, and report those that it lacks."""
    found = match_ids(judged, available)
    if available and (lost := [name for name in judged if name not in found]):
        message = f"The judgments name {len(lost):,} {kind} that do not exist, such as {lost[0]!r}."
        if not found:
            raise InputError(f"{message} The {kind} have ids such as {available[0]!r}.")
        notes.append(
            f"{message} They {'are left out' if kind == 'topics' else 'can never be found'}."
        )
    return {name: found.get(name, name) for name in judged}
