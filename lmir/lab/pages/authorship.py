"""Who wrote it? An unknown text against an author's ball of samples."""

import math
import sys
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from markupsafe import Markup

from lmir import datasets, lm
from lmir.errors import InputError
from lmir.explanation import Floats
from lmir.formats.plays import parse_play
from lmir.lab import charts
from lmir.lab.page import Page, Progress, Work
from lmir.lab.state import Choice, Number, State, Text, Whole
from lmir.lab.views import Macros
from lmir.lm.authorship import Attribution, Fold
from lmir.text import Analyzer

PASTED = "pasted"
PLAYS = {
    "macbeth": "Macbeth",
    "hamlet": "Hamlet",
    "othello": "Othello",
    "r_and_j": "Romeo and Juliet",
    "j_caesar": "Julius Caesar",
    "a_and_c": "Antony and Cleopatra",
    "merchant": "The Merchant of Venice",
    "dream": "A Midsummer Night's Dream",
}
BOOKS = ["emma", "persuasion", "brown", "thursday", "alice", "paradise"]
TITLES = PLAYS | {name: datasets.CATALOGUE[name].title for name in BOOKS}
AUTHORS = {
    "Shakespeare": list(PLAYS),
    "Austen": ["emma", "persuasion"],
    "Chesterton": ["brown", "thursday"],
}
MAPPED = 150  # samples of each kind
WORDS = Analyzer("words")


@dataclass(frozen=True)
class Case:
    work: str
    pasted: str
    author: str

    @property
    def tokens(self) -> list[str]:
        if self.work in TITLES:
            return _tokens(self.work)
        return WORDS(self.pasted if self.work == PASTED else datasets.load_text(self.work))


class AuthorshipState(State):
    work = Choice(
        "Text under test",
        "macbeth",
        lambda state: {
            **TITLES,
            **{one.name: one.title for one in datasets.added() if one.kind == "text"},
            PASTED: "A pasted text",
        },
    )
    pasted = Text("Your text", "", 300_000)
    author = Choice("Is it by", "Shakespeare", {name: name for name in AUTHORS})
    deviations = Number("Standard deviations", 2.0, 0, 6, 0.1)
    size = Whole(
        "Words in a sample",
        5000,
        500,
        10_000,
        500,
        hint="Short samples scatter, and blur the ball's edge.",
    )

    @property
    def case(self) -> Case:
        pasted = self.pasted if self.work == PASTED else ""
        if self.work == PASTED and not WORDS(pasted):
            raise InputError("Paste a text to test.")
        return Case(self.work, pasted, self.author)


page = Page("authorship", "Authorship", "Who wrote it?", AuthorshipState)
html = Macros("authorship")


@page.panel
def controls(state: AuthorshipState) -> Markup:
    return html.controls(state)


@page.slow_panel
def verdict(state: AuthorshipState) -> Work[Markup]:
    case = state.case
    yield from _reading()
    found, groups = _attribution(case, state.size), _mapped(case, state.size)
    # The frame ignores the slider: it holds every point and a ball of three deviations.
    held = np.vstack([*groups, found.ball.radius(3) * np.array([[-1, -1], [1, 1]])])
    middle, reach = (held.min(axis=0) + held.max(axis=0)) / 2, 0.54 * np.ptp(held, axis=0).max()
    x, y = ({"domain": [at - reach, at + reach], "axis": None, "grid": False} for at in middle)
    turns = np.linspace(0, 2 * math.pi, 97)
    circle = found.ball.radius(state.deviations) * np.column_stack([np.cos(turns), np.sin(turns)])
    own, others, unknown = (group.tolist() for group in groups)
    chart = charts.chart(
        "A map of the samples around the author's model, with the ball as a circle",
        [
            charts.line(
                circle.tolist(), "own", fill="var(--own-fill)", fillOpacity=0.12, clip=True
            ),
            charts.dots(others, "line-strong", r=3, symbol="square"),
            charts.dots(own, "own", r=3.5),
            charts.dots(unknown, "accent", r=6, symbol="diamond", stroke="var(--card)"),
            charts.labels([(0, 0, f"+\n{state.author}")], "own", dy=6),
        ],
        x=x,
        y=y,
        **dict.fromkeys(["marginTop", "marginBottom", "marginLeft", "marginRight"], 4),
        width=380,
        height=380,
    )
    return html.verdict(state, found, TITLES, chart)


@page.slow_panel
def drivers(state: AuthorshipState) -> Work[Markup]:
    case = state.case
    yield from _reading()
    found = _attribution(case, state.size)
    yield Progress("Computing cross-entropies")
    bits = [_cross_entropy(case, tuple(works)) for works in (found.author, found.background)]
    return html.drivers(state, found, *bits)


@page.slow_panel
def accuracy(state: AuthorshipState) -> Work[Markup]:
    yield from _reading()
    return html.accuracy(state, _folds(state.author, state.size), TITLES)


def _reading() -> Work[None]:
    for done, name in enumerate(TITLES):
        yield Progress(f"Reading {TITLES[name]}", done / len(TITLES))
        _tokens(name)


@cache
def _tokens(name: str) -> list[str]:
    if name in PLAYS:
        text = " ".join(parse_play(datasets.load_plays()[name], name).speeches)
    else:
        text = datasets.load_text(name)
    return list(map(sys.intern, WORDS(text)))


@cache
def _library() -> lm.Stylometry:
    return lm.Stylometry({name: _tokens(name) for name in TITLES})


@lru_cache(maxsize=2)
def _attribution(case: Case, size: int) -> Attribution:
    return _library().attribute(case.tokens, AUTHORS[case.author], size)


@lru_cache(maxsize=2)
def _mapped(case: Case, size: int) -> list[Floats]:
    """The points of the author's samples, of the other authors', and of the text's."""
    found, samples = _attribution(case, size), _library().samples(size)
    known = (
        [one for name in works for one in samples[name]]
        for works in (found.author, found.background)
    )
    groups = [group[:: len(group) // MAPPED + 1] for group in (*known, found.samples)]
    points = lm.sample_map([one for group in groups for one in group], found.ball.centre)
    return np.split(points, np.cumsum([len(group) for group in groups[:-1]]))


@lru_cache(maxsize=8)
def _cross_entropy(case: Case, works: tuple[str, ...]) -> float:
    return _library().cross_entropy(case.tokens, works)


@lru_cache(maxsize=4)
def _folds(author: str, size: int) -> list[Fold]:
    return _library().leave_one_work_out(AUTHORS[author], size)
