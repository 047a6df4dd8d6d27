"""index.html, with every page worked out in advance for its default settings."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from lmir import datasets, lab
from lmir.datasets import DataSet
from lmir.lab import pages
from lmir.lab.display.views import Macros, environment, run_macro
from lmir.lab.engine.page import Page
from lmir.lab.engine.session import Session
from lmir.lessons.lesson import Lesson
from lmir.resources import ROOT
from lmir.site import policy
from lmir.site.facts import FACTS
from lmir.site.lessons import lessons


class Html(Macros):
    def panel(self, name: str, html: Markup) -> Markup: ...
    def page(
        self, page: Page[Any], layout: Markup, panel: Callable[..., object], lesson: object
    ) -> Markup: ...
    def sandbox(self, policy: str, script: Markup) -> Markup: ...
    def page_link(self, page: Page[Any]) -> Markup: ...
    def home(
        self,
        units: dict[str, list[Page[Any]]],
        model: Markup,
        course: Sequence[Lesson],
        datasets: list[DataSet],
        assets: str,
        licences: Markup | str,
    ) -> Markup: ...


html = Html("display/shell")


class Shell:
    """The pages, worked out once for both the site and the single file."""

    def __init__(self, data: datasets.Bundles, course: Sequence[Lesson] = ()) -> None:
        self._course, bundles, session = course, data.names, Session(data)
        self._units = {unit: list(map(pages.load, names)) for unit, names in pages.UNITS.items()}
        self._credited = [
            datasets.CATALOGUE[name] for name in bundles if name in datasets.CATALOGUE
        ]
        taught = lessons()
        rendered = {
            name: _prerendered(pages.load(name), taught.get(name), session) for name in pages.NAMES
        }
        self._prerendered = {name: content for name, (content, _) in rendered.items()}
        self._model = self._prerendered.pop(pages.HOME)
        self._site = {
            **FACTS,
            "pages": {name: facts for name, (_, facts) in rendered.items()},
            "bundles": {name: bundle_path(name) for name in bundles},
            "added": list(map(vars, session.data.added)),
            "pyscript": tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8")),
        }

    def page(
        self,
        assets: str = "",
        preloaded: Sequence[str] = (),
        packs: Mapping[str, Sequence[str]] | None = None,
        inline: Mapping[str, Markup] | None = None,
    ) -> str:
        """Everything else is either in the folder `assets`, or `inline`."""
        licences = inline["licences"] if inline else ""
        first, frame = (_script(name) for name in ("page/first.js", "python/sandbox/frame.js"))
        scripts = [first, frame, inline["script"]] if inline else [first, frame]
        return (
            environment()
            .from_string((ROOT / "index.html").read_text("utf-8"))
            .render(
                assets=assets,
                preloaded=preloaded,
                inline=inline,
                first_script=first,
                policy=policy.for_page(scripts, hosted=not inline),
                sandbox=html.sandbox(policy.for_sandbox(frame), frame),
                icon=inline["icon"] if inline else f"{assets}/icon.svg",
                units=self._units,
                page_link=html.page_link,
                home=html.home(
                    self._units, self._model, self._course, self._credited, assets, licences
                ),
                prerendered=self._prerendered,
                site={**self._site, "assets": assets, "packs": packs or {}},
            )
        )


def bundle_path(name: str) -> str:
    return f"data/{name}.bundle"  # not .gz, which some servers would have the browser unpack


def _script(name: str) -> Markup:
    return Markup((ROOT / "web" / name).read_text("utf-8"))


def _prerendered(
    page: Page[Any], lesson: object, session: Session
) -> tuple[Markup, dict[str, Any]]:
    """The page's HTML, and what web/site.js calls its facts."""
    panels: dict[str, dict[str, Any]] = {}

    def panel(short_name: str) -> Markup:
        name = f"{page.name}/{short_name}"
        answer = lab.render(name, {}, session)
        panels[short_name] = {"slow": short_name in page.slow, "basis": answer.basis}
        return html.panel(name, Markup(answer.html))

    layout = run_macro(f"pages/{page.name}/panels.html", "layout", panel)
    content = layout if page.name == pages.HOME else html.page(page, layout, panel, lesson)
    fields = page.state.fields()
    shared = [name for name, field in fields.items() if field.shared]
    state = page.state({}, session)
    read = {name for one in panels.values() for name in one["basis"]}
    defaults = {name: state.control(name).value for name in fields if name in read}
    return content, {
        "title": page.title,
        "fields": [*fields, "python"],
        "shared": shared,
        "clears": {name: fields[name].clears.split() for name in shared},
        "data": {name: value for name, value in defaults.items() if value in datasets.CATALOGUE},
        "panels": {f"{page.name}/{name}": panels[name] for name in page.panels},
    }
