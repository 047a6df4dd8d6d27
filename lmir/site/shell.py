"""index.html, with every page worked out in advance for its default settings."""

import tomllib
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from lmir import datasets, lab, lm
from lmir.explanation import Explanation
from lmir.lab import pages
from lmir.lab.corpora import Source, counts_of
from lmir.lab.page import Page
from lmir.lab.views import Macros, environment
from lmir.resources import ROOT
from lmir.text import Analyzer

html = Macros("shell")


def index_html(assets: str, bundles: Mapping[str, bytes]) -> str:
    """`assets` is the folder beside index.html that holds everything else."""
    units = {unit: [pages.load(name) for name in names] for unit, names in pages.UNITS.items()}
    with datasets.served_from(datasets.Bundles(list(bundles), bundles.__getitem__)):
        rendered = {name: _prerendered(pages.load(name)) for name in pages.NAMES}
        credited = [datasets.CATALOGUE[name] for name in bundles]
        home = html.home(units, _home_example(), credited, f"{assets}/licences.txt")
    site = {
        "pages": {name: facts for name, (_, facts) in rendered.items()},
        "bundles": {name: bundle_path(name) for name in bundles},
        "pyscript": tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8")),
    }
    prerendered = {name: content for name, (content, _) in rendered.items()}
    template = environment().from_string((ROOT / "index.html").read_text("utf-8"))
    return template.render(
        assets=assets, units=units, home=home, prerendered=prerendered, site=site
    )


def bundle_path(name: str) -> str:
    return f"data/{name}.bundle"  # not .gz, which some servers would have the browser unpack


def _prerendered(page: Page[Any]) -> tuple[Markup, dict[str, Any]]:
    """The page's HTML, and what web/site.js calls its facts."""
    panels = {}

    def panel(short_name: str) -> Markup:
        name = f"{page.name}/{short_name}"
        answer = lab.render(name)
        panels[short_name] = {"slow": short_name in page.slow, "basis": answer.basis}
        return html.panel(name, Markup(answer.html))

    content = html.page(page, Macros(page.name).layout(panel), panel)
    fields = page.state.fields()
    shared = [name for name, field in fields.items() if field.shared]
    return content, {
        "title": page.title,
        "fields": [*fields, "python"],
        "shared": shared,
        "panels": {f"{page.name}/{name}": panels[name] for name in page.panels},
    }


def _home_example() -> Explanation:
    counts = counts_of(Source("emma", "", Analyzer("wordpunct", lowercase=False), "stream"))
    smoothing = lm.Interpolation(0.8, unknown_mass=0)
    return lm.NgramModel.from_counts(counts, 2, smoothing).explain("was", ["she"])
