"""Query likelihood beside BM25, for one query and over all of them."""

import math
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from lmir import evaluation, ir
from lmir.explanation import Explanation
from lmir.lab import charts
from lmir.lab.collections import DEPTH, QueryState, Setup, collection_options, mean_ap
from lmir.lab.numbers import fixed
from lmir.lab.page import Page, Progress, Work
from lmir.lab.snippets import highlighted, snippet
from lmir.lab.state import Number, Switch, Text, problem_with
from lmir.lab.views import Macros
from lmir.text import Analyzer

SHOWN = 10
WEIGHTS = [step / 20 for step in range(1, 20)]
BASELINE = ir.BM25(k1=1.5, b=0.75, idf="rank_bm25")
SCIKIT_TOKENS = Analyzer(pattern=r"\b\w\w+\b")


class SearchState(QueryState):
    weight = Number("Collection weight λ", 0.2, 0, 1)
    naive = Switch("Show the naive version", False)
    why = Text("Unfolded score", "")  # "left:" or "right:", then a document id
    doc = Text("Open a document by id", "", 200)

    @property
    def model(self) -> ir.JelinekMercer:
        return ir.JelinekMercer(collection_weight=self.weight)


page = Page("search", "Search", "Which document would have written the query?", SearchState)
html = Macros("search")


@dataclass(frozen=True)
class Result:
    document: ir.Document
    score: float
    title: Markup
    snippet: Markup
    other_rank: int | None  # in the list beside this one
    explanation: Explanation | None  # if its score is unfolded


@dataclass(frozen=True)
class Baseline:
    name: str
    variant: str
    analyzer: Analyzer
    value: float


@page.panel
def query_controls(state: SearchState) -> Markup:
    has_cranfield = "cranfield" in collection_options()
    return html.query_controls(state, problem_with(state.checked_query), has_cranfield)


@page.panel
def model_controls(state: SearchState) -> Markup:
    return html.model_controls(state)


@page.panel
def results(state: SearchState) -> Markup:
    query, index, grades = state.checked_query(), state.setup.index, state.grades
    if state.naive:
        left = ir.naive_search(index, query, state.model, DEPTH)
    else:
        left = index.search(query, state.model, DEPTH)
    right = index.search(query, BASELINE, DEPTH)
    precisions = [_average_precision(hits, state) if grades else None for hits in (left, right)]
    return html.results(
        state,
        index,
        _results(state, "left", state.model, left, right),
        _results(state, "right", BASELINE, right, left),
        precisions,
    )


@page.panel
def document(state: SearchState) -> Markup:
    doc_id = state.control("doc").text.strip()
    if not doc_id:
        return Markup()
    setup = state.setup
    if problem := problem_with(lambda: setup.index.document(doc_id)):
        return html.no_document(problem)
    query, opened = state.control("query").value, setup.index.document(doc_id)
    terms = frozenset(setup.index.terms(query))
    title, text = (highlighted(setup, terms, part) for part in (opened.title, opened.text))
    scores = [setup.index.explain(query, model, doc_id) for model in (state.model, BASELINE)]
    return html.document(state, opened, title, text, *scores)


@page.panel
def sweep(state: SearchState) -> Work[Markup]:
    setup, curve = state.setup, []
    for done, weight in enumerate(WEIGHTS):
        yield Progress(f"Ranking every query at λ = {weight:g}", done / (len(WEIGHTS) + 3))
        curve.append((weight, mean_ap(setup, ir.JelinekMercer(weight))))
    baselines = []
    for name, variant, used, model in [
        ("BM25", "as rank_bm25 computes it, k1 = 1.5, b = 0.75", setup, BASELINE),
        ("TF-IDF", "scikit-learn's weights", setup, ir.TfIdf()),
        (
            "TF-IDF, own tokens",
            "scikit-learn's weights and tokenizer",
            Setup(setup.name, SCIKIT_TOKENS),
            ir.TfIdf(),
        ),
    ]:
        yield Progress(f"Ranking every query with {name}", 0.9)
        baselines.append(Baseline(name, variant, used.analyzer, mean_ap(used, model)))
    current = (state.weight, mean_ap(setup, state.model))
    naive = _naive_outcome(setup, state.model) if state.naive else None
    chart = _sweep_chart(curve, current, baselines, naive[0] if naive else None)
    return html.sweep(state, curve, current[1], baselines, naive, chart)


def _results(
    state: SearchState, side: str, model: ir.RankingModel, hits: list[ir.Hit], beside: list[ir.Hit]
) -> list[Result]:
    setup, query, unfolded = state.setup, state.query, state.why
    terms = frozenset(setup.index.terms(query))
    other_ranks = {hit.doc_id: rank for rank, hit in enumerate(beside, start=1)}
    listed = []
    for hit in hits[:SHOWN]:
        found = setup.index.document(hit.doc_id)
        is_open = unfolded == f"{side}:{found.id}"
        listed.append(
            Result(
                found,
                hit.score,
                highlighted(setup, terms, found.title.removesuffix(" .")),
                snippet(setup, terms, found.text.removeprefix(found.title).strip()),
                other_ranks.get(found.id),
                setup.index.explain(query, model, found.id) if is_open else None,
            )
        )
    return listed


def _as_ranked(hits: list[ir.Hit]) -> dict[str, float]:
    """Scores that keep the order of `hits`, whatever rule broke their ties."""
    return {hit.doc_id: -rank for rank, hit in enumerate(hits)}


def _average_precision(hits: list[ir.Hit], state: SearchState) -> float:
    return evaluation.measure("AP")(evaluation.judge(_as_ranked(hits), state.grades or {}))


@lru_cache(maxsize=128)
def _naive_outcome(setup: Setup, model: ir.JelinekMercer) -> tuple[float, int]:
    """The naive version's MAP, and the number of queries for which every score is −∞."""
    topics = setup.collection.topics
    lists = {
        name: ir.naive_search(setup.index, text, model, DEPTH) for name, text in topics.items()
    }
    run = {name: _as_ranked(hits) for name, hits in lists.items()}
    failures = sum(hits[0].score == -math.inf for hits in lists.values())
    return evaluation.evaluate(run, setup.collection.qrels)["AP"], failures


def _sweep_chart(
    curve: list[tuple[float, float]],
    current: tuple[float, float],
    baselines: list[Baseline],
    naive: float | None,
) -> charts.Chart:
    # The axis ignores the slider. A point below it is drawn on its edge, with its true value.
    values = [*(value for _, value in curve), *(baseline.value for baseline in baselines)]
    margin = max(max(values) - min(values), 0.02) * 0.15
    low, high = min(values) * (1 if naive is None else 0.65) - margin, max(values) + margin
    heights = charts.spread([baseline.value for baseline in baselines], gap=(high - low) / 16)
    marks = [charts.line(curve, "ink", strokeWidth=2), charts.dots(curve, "ink", r=2.5)]
    for place, (baseline, height) in enumerate(zip(baselines, heights, strict=True)):
        label, colour = f"{baseline.name} {fixed(baseline.value)}", charts.series(place)
        lowest = baseline.value == min(other.value for other in baselines)
        marks += [
            charts.level(baseline.value, colour),
            charts.labels(
                [(0, height, label)], colour, textAnchor="start", dx=6, dy=10 if lowest else -8
            ),
        ]
    weight = current[0]
    marks.append(charts.mark("ruleX", [weight], stroke="var(--line-strong)"))
    side = {"textAnchor": "end", "dx": -10} if weight > 0.7 else {"textAnchor": "start", "dx": 10}
    for value, name, colour in [
        (current[1], f"λ = {weight:g}", "accent"),
        (naive, "naive", "zero"),
    ]:
        if value is not None:
            point = (weight, max(value, low), f"{name}: {fixed(value)}")
            marks.append(charts.dots([point], colour, r=6))
            marks.append(
                charts.labels([point], colour, dy=12 if value > low + margin else -10, **side)
            )
    return charts.chart(
        "Mean average precision of query likelihood against λ, with the baselines as levels",
        marks,
        x={"domain": [0, 1], "label": "Collection weight λ"},
        y={"domain": [low, high], "label": "MAP"},
        height=330,
    )
