"""Result lists as the pages show them."""

from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup

from lmir import evaluation, ir
from lmir.explanation import Explanation
from lmir.lab.collections import QueryState
from lmir.lab.snippets import highlighted, snippet
from lmir.lab.state import problem_with
from lmir.lab.views import Macros

SHOWN = 10

html = Macros("rankings")


@dataclass(frozen=True)
class Side:
    """One of two lists that stand side by side."""

    name: str  # "left" or "right"
    title: str
    variant: str
    query: ir.Query
    model: ir.RankingModel
    hits: list[ir.Hit]
    naive: bool = False

    def terms(self, index: ir.Index) -> frozenset[str]:
        expanded = self.model.expand(index, self.query) if isinstance(self.model, ir.RM3) else {}
        return frozenset([*index.terms(self.query), *expanded])


@dataclass(frozen=True)
class Result:
    document: ir.Document
    score: float
    title: Markup
    snippet: Markup
    other_rank: int | None  # in the list beside this one
    explanation: Explanation | None  # if its score is unfolded


def as_ranked(hits: list[ir.Hit]) -> dict[str, float]:
    """Scores that keep the order of `hits`, whatever rule broke their ties."""
    return {hit.doc_id: -rank for rank, hit in enumerate(hits)}


def side_by_side(
    state: QueryState, left: Side, right: Side, marks: Mapping[str, bool] | None = None
) -> Markup:
    """With `marks`, the left list has feedback buttons, and AP leaves out the marked documents."""
    lists = []
    for side, other in ((left, right), (right, left)):
        run, qrels = evaluation.residual(
            {"": as_ranked(side.hits)}, {"": state.grades or {}}, {"": marks or ()}
        )
        precision = (
            evaluation.measure("AP")(evaluation.judge(run[""], qrels[""])) if qrels else None
        )
        results = _results(state, side, other)
        lists.append(html.ranking(state, side, results, precision, marks, side is left))
    return html.pair(*lists)


def opened_document(
    state: QueryState, query: ir.Query, models: Mapping[str, ir.RankingModel]
) -> Markup:
    """The drawer for `state.doc`, with its score under each of the named models."""
    setup, doc_id = state.setup, state.control("doc").text.strip()
    if problem := problem_with(lambda: setup.index.document(doc_id)):
        return html.no_document(problem)
    opened, terms = setup.index.document(doc_id), frozenset(setup.index.terms(query))
    title, text = (highlighted(setup, terms, part) for part in (opened.title, opened.text))
    scores = {}
    for name, model in models.items():
        if not problem_with(lambda model=model: setup.index.explain("", model, doc_id)):  # type: ignore[misc]
            scores[name] = setup.index.explain(query, model, doc_id)
    return html.document(state, opened, title, text, scores)


def _results(state: QueryState, side: Side, other: Side) -> list[Result]:
    setup, unfolded = state.setup, state.why
    terms = side.terms(setup.index)
    other_ranks = {hit.doc_id: rank for rank, hit in enumerate(other.hits, start=1)}
    listed = []
    for hit in side.hits[:SHOWN]:
        found = setup.index.document(hit.doc_id)
        is_open = unfolded == f"{side.name}:{found.id}"
        body = found.text.removeprefix(found.title).strip()
        parts = [
            highlighted(setup, terms, found.title.removesuffix(" .")),
            snippet(setup, terms, body),
        ]
        listed.append(
            Result(
                found,
                hit.score,
                parts[0] or parts[1],  # without a title, the snippet is the heading
                parts[1] if parts[0] else Markup(),
                other_ranks.get(found.id),
                setup.index.explain(side.query, side.model, found.id) if is_open else None,
            )
        )
    return listed
