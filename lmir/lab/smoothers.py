"""The choice of a smoother, and the controls that go with each."""

from collections.abc import Callable
from dataclasses import dataclass

from lmir import lm
from lmir.lab.corpora import CorpusState
from lmir.lab.state import Choice, Number, Switch


@dataclass(frozen=True)
class Smoother:
    title: str
    idea: str
    fields: tuple[str, ...]
    build: Callable[["ModelState"], lm.Smoothing]


SMOOTHERS = {
    "mle": Smoother(
        "None (MLE)",
        "Maximum likelihood: a count divided by its context's count. Unseen means impossible.",
        (),
        lambda state: lm.MLE(),
    ),
    "add-k": Smoother(
        "Add-k",
        "Pretend that every word followed every context k more times.",
        ("k",),
        lambda state: lm.AddK(state.k),
    ),
    "interpolation": Smoother(
        "Interpolation",
        "Give the context the weight γ, and the next shorter context 1 − γ.",
        ("gamma", "reserve"),
        lambda state: lm.Interpolation(state.gamma, None if state.reserve else 0),
    ),
}


class ModelState(CorpusState):
    smoothing = Choice("Smoothing", "mle", {name: s.title for name, s in SMOOTHERS.items()})
    k: Number = Number("Added count k", 1.0, 0, 5)
    gamma: Number = Number("Context weight γ", 0.5, 0, 1)
    reserve: Switch = Switch(
        "Keep mass β for unknown words",
        True,
        hint="Most textbook exercises leave this out.",
    )

    @property
    def smoother(self) -> Smoother:
        return SMOOTHERS[self.smoothing]

    @property
    def model(self) -> lm.NgramModel:
        return lm.NgramModel.from_counts(self.counts, self.order, self.smoother.build(self))
