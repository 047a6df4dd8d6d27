"""The page's panels."""

from collections.abc import Sequence

from markupsafe import Markup

from lmir.cache import cached_work
from lmir.errors import InputError
from lmir.lab.display.views import Macros
from lmir.lab.engine.page import Page, Work
from lmir.lab.pages.classify import curves, script
from lmir.lab.pages.classify.classes import TYPED, unlabelled_count
from lmir.lab.pages.classify.evidence import Evidence
from lmir.lab.pages.classify.labelling import Labelled, labelled_file
from lmir.lab.pages.classify.mistakes import Results, results_of
from lmir.lab.pages.classify.state import ClassifyState
from lmir.lab.pages.classify.training import Recipe, tokenizer, trained

page = Page("classify", "Classify", "Which class wrote this text?", ClassifyState, script.lines)


class Html(Macros):
    def controls(self, state: ClassifyState, unlabelled: int) -> Markup: ...
    def sample(self, state: ClassifyState) -> Markup: ...
    def evidence(self, state: ClassifyState, shown: Evidence, analyzer: str) -> Markup: ...
    def belief(self, shown: Evidence, columns: list[str]) -> Markup: ...


class TestingHtml(Macros):
    def length(self, state: ClassifyState) -> Markup: ...
    def confusion(self, state: ClassifyState, results: Results, largest: float) -> Markup: ...
    def mistakes(self, state: ClassifyState, results: Results) -> Markup: ...
    def curve(self, name: str, drawn: curves.Curve) -> Markup: ...
    def file(self, state: ClassifyState) -> Markup: ...
    def labels(self, state: ClassifyState, found: Labelled, columns: list[str]) -> Markup: ...


html = Html("pages/classify/panels")
testing_html = TestingHtml("pages/classify/testing")


@page.panel
def controls(state: ClassifyState) -> Markup:
    return html.controls(state, 0 if state.classes_problem else unlabelled_count(state.source))


@page.panel
def sample(state: ClassifyState) -> Markup:
    return html.sample(state)


@page.panel
def evidence(state: ClassifyState) -> Work[Markup]:
    shown = yield from _evidence(state.recipe, state.sample)
    return html.evidence(state, shown, str(tokenizer(state.recipe.training)))


@page.panel
def belief(state: ClassifyState) -> Work[Markup]:
    shown = yield from _evidence(state.recipe, state.sample)
    return html.belief(shown, _columns(shown.verdict.labels))


@page.panel
def length(state: ClassifyState) -> Markup:
    return testing_html.length(state)


@page.panel
def file(state: ClassifyState) -> Markup:
    return testing_html.file(state)


@page.slow_panel
def confusion(state: ClassifyState) -> Work[Markup]:
    results = yield from results_of(state.recipe, state.test_table, state.length)
    return testing_html.confusion(state, results, curves.commonest_share(results.found))


@page.slow_panel
def mistakes(state: ClassifyState) -> Work[Markup]:
    try:
        results = yield from results_of(state.recipe, state.test_table, state.length)
    except InputError:  # the panel above says why
        return Markup()
    return testing_html.mistakes(state, results)


@page.slow_panel
def labels(state: ClassifyState) -> Work[Markup]:
    typed = state.lines if state.file == TYPED else ""
    found = yield from labelled_file(state.recipe, state.file, typed)
    return testing_html.labels(state, found, _columns(found.labels))


@page.slow_panel
def by_length(state: ClassifyState) -> Work[Markup]:
    drawn = yield from curves.by_length(state.recipe, state.test_table)
    return testing_html.curve("by-length", drawn)


@page.slow_panel
def by_amount(state: ClassifyState) -> Work[Markup]:
    drawn = yield from curves.by_amount(state.recipe, state.test_table, state.length)
    return testing_html.curve("by-amount", drawn)


@cached_work
def _evidence(recipe: Recipe, sample: str) -> Work[Evidence]:
    classifier = yield from trained(recipe)
    if not (tokens := tokenizer(recipe.training)(sample)):
        raise InputError("Type a text to classify.")
    return Evidence(classifier, classifier.classify(tokens))


def _columns(labels: Sequence[str]) -> list[str]:
    """Headings for a saved file, which no label can share with another column."""
    return [f"P({label})" for label in labels]
