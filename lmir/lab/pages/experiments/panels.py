"""Systems over all topics: measures, significance, tuning, and whether the result travels."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from lmir import evaluation
from lmir.cache import cached
from lmir.errors import InputError
from lmir.evaluation import (
    RECALL_LEVELS,
    Comparison,
    JudgedRun,
    RandomisationTest,
    Sweep,
    TTest,
    randomisation_test,
)
from lmir.lab.display.charts import Chart
from lmir.lab.display.views import Macros
from lmir.lab.engine.page import Page, Work
from lmir.lab.ir.collections import Setup, collection_options
from lmir.lab.ir.differences import Links, difference_chart
from lmir.lab.ir.runs import outcome, swept
from lmir.lab.ir.systems import BEST_AGAINST_BM25, PARAMETERS
from lmir.lab.pages.experiments import (
    anatomy,
    baseline,
    calculators,
    files,
    one_query,
    picking,
    results,
    script,
)
from lmir.lab.pages.experiments.charts import Points, shuffle_chart, systems_chart, tuning_chart
from lmir.lab.pages.experiments.results import Results
from lmir.lab.pages.experiments.state import MEASURES, ExperimentsState
from lmir.text import Analyzer

ANALYZERS = {
    "Split at spaces": Analyzer("whitespace"),
    "Words": Analyzer(),
    "Words, stop list": Analyzer(stop=True),
    "Words, stop list, stems": Analyzer(stop=True, stem=True),
}


class Row(NamedTuple):
    """The two systems on one collection, with one analyzer."""

    first: float
    second: float
    test: TTest
    queries: int


class Html(Macros):
    def controls(self, state: ExperimentsState) -> Markup: ...
    def tasks(self, state: ExperimentsState, best: Mapping[str, str | None]) -> Markup: ...
    def examined_menu(self, state: ExperimentsState) -> Markup: ...
    def tuning_menu(self, state: ExperimentsState) -> Markup: ...
    def across_menu(self, state: ExperimentsState) -> Markup: ...
    def measures(
        self,
        state: ExperimentsState,
        found: Results[JudgedRun],
        names: dict[str, str],
        means: dict[str, dict[str, float]],
        curves: dict[str, Points],
        chart: Chart,
    ) -> Markup: ...
    def significance(
        self,
        state: ExperimentsState,
        comparison: Comparison,
        names: tuple[str, str],
        links: Links,
        chart: Chart,
        t: TTest,
        shuffles: RandomisationTest,
        bars: list[tuple[float, float, int]],
        shuffle_chart: Chart,
    ) -> Markup: ...
    def tuning(
        self,
        state: ExperimentsState,
        label: str,
        sweep: Sweep[float],
        validated: float,
        chart: Chart,
    ) -> Markup: ...
    def across(self, state: ExperimentsState, rows: dict[str, Row | str]) -> Markup: ...


page = Page(
    "experiments", "Experiments", "Is one system really better?", ExperimentsState, script.lines
)
html = Html("pages/experiments/panels")

_randomised = cached(randomisation_test)


@page.panel
def tasks(state: ExperimentsState) -> Markup:
    return html.tasks(state, BEST_AGAINST_BM25 | {"tuned": None, "examined": None})


@page.panel
def controls(state: ExperimentsState) -> Markup:
    return html.controls(state)


page.panel(calculators.calculator)
page.panel(calculators.typed_test)
page.panel(baseline.baseline_menu)
page.panel(picking.systems_menu)
page.panel(picking.pool_menu)
page.panel(anatomy.anatomy)
page.panel(anatomy.whole_pool)
page.panel(one_query.one_query)
page.slow_panel(baseline.baseline)
page.action(baseline.save_markdown)
page.action(baseline.save_latex)
page.action(files.save_fused_run)
page.action(files.save_run_a)
page.action(files.save_run_b)
page.action(files.save_judgments)


# The menus have panels of their own, so that they do not wait for the work that they steer.
@page.panel
def examined_menu(state: ExperimentsState) -> Markup:
    return html.examined_menu(state)


@page.panel
def tuning_menu(state: ExperimentsState) -> Markup:
    return html.tuning_menu(state)


@page.panel
def across_menu(state: ExperimentsState) -> Markup:
    return html.across_menu(state)


@page.slow_panel
def measures(state: ExperimentsState) -> Work[Markup]:
    found = yield from results.judged(state, state.table)
    means, curves, rule = {}, {}, state.interpolation
    for name, run in found.by_name.items():
        curves[name] = [(at, run.mean(f"IPrec@{at}", rule)) for at in RECALL_LEVELS]
        means[name] = {measure: run.mean(state.named(measure), rule) for measure in MEASURES}
    return html.measures(state, found, MEASURES, means, curves, systems_chart(curves))


@page.slow_panel
def significance(state: ExperimentsState) -> Work[Markup]:
    pair, values = list(map(state.table.find, (state.examined, state.baseline))), []
    for done, one in enumerate(pair):
        run = yield from one.source.judged(state.depth, "Ranking every query", (done, 2))
        values.append(state.scores(run))
    (first, second), links = values, one_query.links(*pair)
    names = pair[0].short_name, pair[1].short_name
    comparison, t = evaluation.compare(first, second), evaluation.paired_t_test(first, second)
    chart = difference_chart(comparison, links, f"{state.chosen}: {' − '.join(names)}")
    shuffles = _randomised(tuple(first.values()), tuple(second.values()))
    bars = shuffles.histogram()
    return html.significance(
        state, comparison, names, links, chart, t, shuffles, bars, shuffle_chart(shuffles, bars)
    )


@page.slow_panel
def tuning(state: ExperimentsState) -> Work[Markup]:
    if not state.tuned:
        raise InputError("System A has no numeric parameter to tune.")
    parameter = PARAMETERS[state.tuned]
    runs = yield from swept(state.setup, state.a, parameter, state.depth)
    sweep = Sweep({value: state.scores(run) for value, run in runs.items()})
    validated = sweep.cross_validated()
    chart = tuning_chart(state.chosen, parameter, sweep, validated)
    return html.tuning(state, parameter.label, sweep, validated, chart)


@page.slow_panel
def across(state: ExperimentsState) -> Work[Markup]:
    if state.across == "analyzers":
        setups = {
            title: replace(state.setup, analyzer=analyzer) for title, analyzer in ANALYZERS.items()
        }
    else:
        setups = {
            title: Setup(state.session, name, state.setup.analyzer)
            for name, title in collection_options(state).items()
        }
    rows: dict[str, Row | str] = {}
    for done, (title, setup) in enumerate(setups.items()):
        try:
            a, b = yield from _both(state, setup, title, (done, len(setups)))
            test = evaluation.paired_t_test(state.scores(a), state.scores(b))
            rows[title] = Row(state.mean(a), state.mean(b), test, len(a.rankings))
        except InputError as error:
            rows[title] = str(error)
    return html.across(state, rows)


def _both(
    state: ExperimentsState, setup: Setup, label: str, part: tuple[int, int]
) -> Work[list[JudgedRun]]:
    both = []
    for done, system in enumerate((state.a, state.b), start=2 * part[0]):
        model = system.ranking_model
        both.append((yield from outcome(setup, model, label, (done, 2 * part[1]), state.depth)))
    return both
