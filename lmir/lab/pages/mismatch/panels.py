"""Why matching words is not matching meaning, and seven repairs."""

from dataclasses import replace

from markupsafe import Markup

from lmir import evaluation, ir
from lmir.errors import InputError
from lmir.evaluation import Comparison
from lmir.explanation import Explanation
from lmir.lab.display.charts import Chart
from lmir.lab.display.views import Macros, link
from lmir.lab.engine.page import Page, Work
from lmir.lab.engine.state import problem_with
from lmir.lab.ir.collections import TINY, collection_options
from lmir.lab.ir.differences import difference_chart
from lmir.lab.ir.rankings import Side, opened_document, side_by_side
from lmir.lab.ir.runs import prepared
from lmir.lab.ir.snippets import snippet
from lmir.lab.pages.mismatch import script
from lmir.lab.pages.mismatch.all_topics import before_and_after, marks_of_top, simulated_marks
from lmir.lab.pages.mismatch.evidence import evidence
from lmir.lab.pages.mismatch.examples import ProbeScores, parse_vectors, probe_scores
from lmir.lab.pages.mismatch.overlaps import Cases, page_of_cases
from lmir.lab.pages.mismatch.repairs import REPAIRS, TITLES, Marks, rocchio
from lmir.lab.pages.mismatch.state import MismatchState, as_setting

LISTED = 30  # documents in the first card
FEW_ENOUGH = 20_000  # documents, to find their neighbours without being asked to


class Html(Macros):
    def controls(self, state: MismatchState) -> Markup: ...
    def repair_lead(self, state: MismatchState, problem: str) -> Markup: ...
    def zeros(
        self,
        state: MismatchState,
        problems: dict[str, str],
        documents: list[ir.Document],
        scores: dict[str, ProbeScores],
        marked: list[Markup],
    ) -> Markup: ...
    def repair(
        self,
        state: MismatchState,
        evidence: Markup,
        lists: Markup,
        before: Side,
        after: Side,
        judged_top: Marks | None,
    ) -> Markup: ...
    def by_hand(
        self, state: MismatchState, problem: str, moved: dict[str, Explanation]
    ) -> Markup: ...
    def overall(
        self,
        state: MismatchState,
        title: str,
        before: float,
        after: float,
        comparison: Comparison,
        links: dict[str, str],
        chart: Chart,
    ) -> Markup: ...
    def overlaps(
        self, state: MismatchState, title: str, found: Cases, repairs: dict[str, str]
    ) -> Markup: ...


page = Page(
    "mismatch", "Mismatch", "What if the document uses other words?", MismatchState, script.lines
)
html = Html("pages/mismatch/panels")


@page.panel
def controls(state: MismatchState) -> Markup:
    return html.controls(state)


@page.panel
def repair_lead(state: MismatchState) -> Markup:
    problem = "" if state.collection_problem else problem_with(state.parsed_query)
    return html.repair_lead(state, problem)


@page.panel
def zeros(state: MismatchState) -> Markup:
    setup = state.varied(collection=TINY).setup if not state.control("tiny").problem else None
    problem = problem_with(lambda: setup and setup.index)
    if problem or not setup:
        return html.zeros(state, {"tiny": problem}, [], {}, [])
    try:
        scores = probe_scores(setup.index, state.probes)
    except InputError as error:
        return html.zeros(state, {"probes": str(error)}, [], {}, [])
    terms = frozenset(term for probe in scores for term in setup.index.terms(ir.parse_query(probe)))
    marked = [snippet(setup, terms, one.text) for one in setup.index.documents[:LISTED]]
    return html.zeros(state, {}, setup.index.documents, scores, marked)


@page.panel
def repair(state: MismatchState) -> Work[Markup]:
    before, after = yield from _sides(state)
    needs_marks = state.chosen_repair.needs_marks
    lists = side_by_side(state, before, after, state.marks if needs_marks else None)
    top = marks_of_top(before.hits, state.grades or {}) if needs_marks else None
    return html.repair(state, evidence(state, after), lists, before, after, top)


@page.panel
def by_hand(state: MismatchState) -> Markup:
    """Rocchio on typed vectors."""
    try:
        [query], relevant, others = parse_vectors(state.vectors)
    except InputError as error:
        return html.by_hand(state, str(error), {})
    return html.by_hand(state, "", rocchio(state.a).move(query, relevant, others))


@page.panel
def document(state: MismatchState) -> Work[Markup]:
    return opened_document(state, _sides(state))


@page.slow_panel
def overall(state: MismatchState) -> Work[Markup]:
    setup = state.real
    state = state.varied(collection=setup.name)  # so that defaults suit that collection
    chosen, base = state.chosen_repair, state.a.without_feedback
    before, after = yield from before_and_after(setup, base, chosen)
    if not before.rankings:
        raise InputError(
            "Every relevant document is in the top ten, so feedback has none left to find."
        )
    # What this panel has read is all that its figures depend on, so a bar's link carries just that.
    here = {name: text for name, text in state.basis.items() if text is not None and name != "tiny"}

    def link_to(topic: str) -> str:
        marks = simulated_marks(setup, base, topic) if chosen.needs_marks else {}
        there = {"collection": setup.name, "topic": topic} | (as_setting(marks) if marks else {})
        return link("mismatch", **here | there)

    links = {topic: link_to(topic) for topic in after.rankings}
    comparison = evaluation.compare(after.values(), before.values())
    title = collection_options(state)[setup.name]
    chart = difference_chart(comparison, links, "Change in AP", f"each query of {title}")
    return html.overall(state, title, before.mean(), after.mean(), comparison, links, chart)


@page.slow_panel
def overlaps(state: MismatchState) -> Work[Markup]:
    setup = state.real
    state = state.varied(collection=setup.name)
    names = ["rm3", "cooccurrence", *["neighbours"] * (len(setup.index) <= FEW_ENOUGH)]
    repairs = {name: REPAIRS[name].read(state.a) for name in names}
    found = yield from page_of_cases(setup, state.a.without_feedback, repairs, state.overlap)
    return html.overlaps(state, collection_options(state)[setup.name], found, TITLES)


def _sides(state: MismatchState) -> Work[list[Side]]:
    typed, chosen, marks = state.parsed_query(), state.chosen_repair, state.marks
    base = state.a.without_feedback
    index = yield from prepared(state.setup, base, chosen.model)

    def side(name: str, title: str, variant: str, query: ir.Query, model: ir.RankingModel) -> Side:
        hits, where = index.search(query, model, len(index)), f"{title.lower()} the repair"
        return Side(name, title, variant, where, query, model, hits, marked=marks)

    before = side("left", "Before", state.a.kind.title, typed, base)
    after = side("right", "After", chosen.title, chosen.query(index, typed, marks), chosen.model)
    return [replace(before, arrows=False), after]
