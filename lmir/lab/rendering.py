"""Running panels."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup

from lmir.errors import InputError
from lmir.lab import pages
from lmir.lab.page import Action, Panel, Progress, Work
from lmir.lab.state import State
from lmir.lab.views import Macros


@dataclass(frozen=True)
class Answer:
    html: str
    basis: dict[str, str | None]  # the settings that it depends on


class Job:
    """One panel, named "page/panel", being worked out for some settings."""

    def __init__(self, panel: str, settings: Mapping[str, str]) -> None:
        page_name, _, panel_name = panel.partition("/")
        page = pages.load(page_name)
        self.panel = panel
        state: State = page.state(settings)
        self._state = state
        action = page.actions.get(panel_name)
        self._work = _act(action, state) if action else _run(page.panels[panel_name], state)

    def adopt(self, settings: Mapping[str, str]) -> bool:
        """Carry on with newer settings, unless they change something that was already read."""
        if any(settings.get(name) != text for name, text in self._state.basis.items()):
            return False
        self._state.settings = settings
        return True

    def advance(self, seconds: float) -> Answer | Progress:
        """Work until the answer is there, or until the first pause after `seconds`."""
        deadline = time.perf_counter() + seconds
        try:
            while True:
                progress = next(self._work)
                if time.perf_counter() >= deadline:
                    return progress
        except StopIteration as finished:
            return Answer(str(finished.value), self._state.basis)


# Not methods: a generator that held its Job would keep a dropped job's arrays until Python next
# collects cycles, and a browser never takes memory back.
def _run(panel: Panel[State], state: State) -> Work[str]:
    try:
        result = panel(state)
        return result if isinstance(result, Markup) else (yield from result)
    except InputError as error:
        return Macros("ui").nothing(str(error))


def _act(action: Action[State], state: State) -> Work[str]:
    try:
        return json.dumps((yield from action(state)))
    except InputError as error:
        return json.dumps({"problem": str(error)})


def render(panel: str, settings: Mapping[str, str] | None = None) -> Answer:
    """The HTML of a panel such as "search/results", for settings as they stand in the address."""
    answer = Job(panel, settings or {}).advance(float("inf"))
    assert isinstance(answer, Answer)
    return answer
