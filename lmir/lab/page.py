"""What a page is made of."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from markupsafe import Markup

from lmir.lab.state import State

S = TypeVar("S", bound=State)
R = TypeVar("R")


@dataclass(frozen=True)
class Progress:
    label: str
    done: float = 0.0  # from 0 to 1


# Long work is a generator. Wherever it yields, the lab can show progress, answer a slider or stop.
Work = Generator[Progress, None, R]

Panel = Callable[[S], Markup | Work[Markup]]


@dataclass
class Page(Generic[S]):
    """The `layout` macro of the template called `name` places the page's panels."""

    name: str
    title: str
    question: str
    state: type[S]
    panels: dict[str, Panel[S]] = field(default_factory=dict)
    slow: set[str] = field(default_factory=set)

    def slow_panel(self, function: Panel[S]) -> Panel[S]:
        """A panel that waits until the others are done. Those defined first go first."""
        self.slow.add(function.__name__)
        return self.panel(function)

    def panel(self, function: Panel[S]) -> Panel[S]:
        self.panels[function.__name__] = function
        return function
