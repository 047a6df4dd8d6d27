"""The page's panels."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from markupsafe import Markup

from lmir import lm
from lmir.cache import cached
from lmir.errors import InputError
from lmir.explanation import Explanation, Floats, Ints
from lmir.lab.display import charts
from lmir.lab.display.symbols import spelled
from lmir.lab.display.views import Macros
from lmir.lab.engine.page import Page, Progress, Work
from lmir.lab.lm.corpora import Source, counts_of, sentences_of, split_of
from lmir.lab.pages.sparsity import script
from lmir.lab.pages.sparsity.state import HELD_OUT, SparsityState
from lmir.lm.ngram.sparsity import log_spaced

OPENING = 90  # tokens

Opening = list[tuple[list[str], int | None]]  # n-grams and their counts

page = Page(
    "sparsity", "Sparsity", "How much of a language has a corpus seen?", SparsityState, script.lines
)


class Html(Macros):
    def controls(self, state: SparsityState) -> Markup: ...
    def lead(self, state: SparsityState) -> Markup: ...
    def passage(
        self,
        state: SparsityState,
        opening: Opening,
        share: Explanation,
    ) -> Markup: ...
    def zipf(
        self,
        chart: charts.Chart,
        law: lm.PowerLaw | None,
        words: list[str],
        counts: Floats,
        ranks: list[int],
        once: Explanation,
    ) -> Markup: ...
    def growth(
        self,
        chart: charts.Chart,
        law: lm.PowerLaw | None,
        sizes: Ints,
        places: list[int],
        beta: float,
        unseen: Explanation,
    ) -> Markup: ...
    def by_order(
        self, state: SparsityState, rows: list[tuple[Explanation, Explanation, Explanation]]
    ) -> Markup: ...


html = Html("pages/sparsity/panels")


@page.panel
def controls(state: SparsityState) -> Markup:
    return html.controls(state)


@page.panel
def passage_lead(state: SparsityState) -> Markup:
    return html.lead(state)


@page.panel
def passage(state: SparsityState) -> Markup:
    if problem := state.varied().corpus_problem:  # a copy, which holds no counts afterwards
        raise InputError(problem)
    return html.passage(state, *_new_text(state.source, state.unseen)[state.order - 1])


@page.panel
def zipf(state: SparsityState) -> Markup:
    counted = counts_of(state.source)  # not the state's, which would follow the order's slider
    words, counts = lm.rank_frequencies(counted)
    law, marks, places = _with_power_law(counts)
    named = [
        (rank, counts[rank - 1], spelled(words[rank - 1]))
        for rank in (1, 10, 100, 1000)
        if rank <= len(words)
    ]
    chart = charts.chart(
        "Each word's count against its rank, on logarithmic axes",
        [
            *marks,
            charts.dots(named, "accent", r=4, name="Words at round ranks"),
            charts.labels(named, "accent", textAnchor="start", dx=7, dy=-7),
        ],
        x=charts.log_axis("Rank", 1, max(len(words), 2)),
        y=charts.log_axis("Count", 1, 2 * counts.max(initial=1)),
    )
    return html.zipf(chart, law, words, counts, places, lm.seen_once(counted))


@page.panel
def growth(state: SparsityState) -> Markup:
    sentences_of(state.source)  # growth needs the running text
    sizes = lm.vocabulary_growth(counts := counts_of(state.source))
    law, marks, places = _with_power_law(sizes, len(sizes) // 50 + 1)  # at first all words are new
    chart = charts.chart(
        "The number of different words against the number of words read",
        marks,
        x={"label": "Words read", "ticks": 5},
        y={"label": "Different words", "zero": True},
    )
    unseen = lm.good_turing_unseen_mass(counts)
    return html.growth(chart, law, sizes, places, lm.default_unknown_mass(counts), unseen)


@page.slow_panel
def by_order(state: SparsityState) -> Work[Markup]:
    yield Progress("Looking for new n-grams")
    new, counts = [share for _, share in _new_text(state.source, state.unseen)], state.counts
    orders = range(1, counts.order + 1)
    rows = [(lm.coverage(counts, n), lm.seen_once(counts, n), new[n - 1]) for n in orders]
    return html.by_order(state, rows)


@cached
def _new_text(source: Source, unseen: str) -> list[tuple[Opening, Explanation]]:
    """For each order, its opening and the share that is new. Its counts are then not needed."""
    counts, sentences = _seen_and_new(source, unseen)
    found = []
    for order, share in enumerate(lm.novelty(counts, sentences), start=1):
        ngrams = islice(_ngrams(sentences, order, counts.boundaries), OPENING)
        opening = [(one, counts.count(one) if len(one) == order else None) for one in ngrams]
        found.append((opening, share))
    return found


def _seen_and_new(source: Source, unseen: str) -> tuple[lm.NgramCounts, list[list[str]]]:
    if unseen == HELD_OUT:
        source = replace(source, development=0.1)
        return counts_of(source), split_of(source).development
    return counts_of(source), sentences_of(replace(source, name=unseen, own_text=""))


def _ngrams(sentences: list[list[str]], order: int, boundaries: str) -> Iterator[list[str]]:
    """The n-gram that ends at each token. It is shorter at the start of a sentence."""
    start = [] if boundaries == "stream" else [lm.START]
    end = [lm.END] if boundaries == "sentences" else []
    for sentence in sentences:
        tokens = [*start, *sentence[:OPENING], *end]
        for at in range(len(start), len(tokens)):
            yield tokens[max(at + 1 - order, 0) : at + 1]


def _with_power_law(
    values: Floats | Ints, first: int = 1
) -> tuple[lm.PowerLaw | None, list[charts.Mark], list[int]]:
    """A fit to values at 1, 2, ..., the marks that draw both, and the places that are drawn."""
    if not len(values):
        return None, [], []
    law, places = lm.PowerLaw.fit(values, first), log_spaced(len(values), 240).tolist()
    points = [(place, float(values[place - 1])) for place in places]
    marks = [charts.line(points, "ink", strokeWidth=2, name="Counted")]
    if law:
        fitted = [(place, law(place)) for place in places]
        dashed = {"strokeDasharray": "5 4", "clip": True}
        marks.append(charts.line(fitted, "series-1", name="Fitted power law", **dashed))
    return law, marks, places
