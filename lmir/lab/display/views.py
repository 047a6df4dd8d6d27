"""The templates, and the helpers that they may call. Everything in them is escaped."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from types import FunctionType
from urllib.parse import urlencode

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from lmir.explanation import Role
from lmir.lab.display import formulas, numbers, quick_templates, saving
from lmir.lab.display.symbols import SYMBOLS, shortened, shortened_prose, spelled

TEMPLATES = Path(__file__).parents[1]  # each stands beside the code that uses it

# The build puts the templates here as Python, since compiling them would slow every start.
COMPILED = TEMPLATES / "compiled"

_to_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Macros:
    """A template's macros as typed methods.

    A subclass declares those that Python calls, with `...` for a body. mypy checks the calls
    against the declarations, and a test checks the declarations against the template.
    """

    def __init__(self, template: str) -> None:
        self.template = f"{template}.html"
        for name, declared in vars(type(self)).items():
            if isinstance(declared, FunctionType):
                setattr(self, name, partial(run_macro, self.template, name))


def run_macro(template: str, name: str, /, *args: object, **kwargs: object) -> Markup:
    macro: Callable[..., Markup] = getattr(environment().get_template(template).module, name)
    return macro(*args, **kwargs)


class Ui(Macros):
    def nothing(self, message: str) -> Markup: ...
    def python(self, script: str, problem: str, page: str = "") -> Markup: ...


ui = Ui("display/ui")


def token(word: str) -> Markup:
    if word in SYMBOLS:
        return Markup(f'<span class="symbol" title="{word.strip("<>")}">{SYMBOLS[word]}</span>')
    return escape(shortened(word))


def tokens(words: Iterable[str]) -> Markup:
    return Markup(" ").join(map(token, words))


def as_json(value: object) -> Markup:
    """Safe in an attribute between single quotes."""
    return htmlsafe_json_dumps(value, _to_json)


def sets(settings: Mapping[str, object]) -> Markup:
    """The attribute that makes a click change settings. None resets one to its default."""
    return Markup(f"data-set='{as_json(settings)}'")


def can_be_picked(*words: str) -> bool:
    """Whether these tokens are short enough for a click to put them in the address."""
    return sum(map(len, words)) <= 900


def picks(settings: Mapping[str, object], *words: str) -> Markup:
    """Like `sets`, for a button whose settings name these tokens of a corpus."""
    return sets(settings) if can_be_picked(*words) else Markup("disabled")


def link(page: str, **settings: object) -> str:
    return f"#/{page}?{urlencode(settings)}".removesuffix("?")


class _WithoutLayout(Extension):
    """Drops a template's indentation, and its line breaks around the cells of tables.

    Neither shows, but each would be sent to the page and patched at every move of a slider.
    """

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for piece in stream:
            if piece.type == "data":
                text = re.sub(r"\n\s+", "\n", re.sub("^  +", " ", piece.value))
                text = re.sub(r"\s+(?=</?t[dh]\b|</tr>)|(?<=</t[dh]>)\s+", "", text)
                piece = piece._replace(value=text)
            yield piece


@cache
def environment() -> jinja2.Environment:
    loader = (
        jinja2.ModuleLoader(COMPILED) if COMPILED.is_dir() else jinja2.FileSystemLoader(TEMPLATES)
    )
    jinja = quick_templates.Environment(
        loader=loader,
        autoescape=True,
        extensions=[_WithoutLayout],
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.policies.update({"json.dumps_function": _to_json, "json.dumps_kwargs": {}})
    filters: list[Callable[..., object]] = [
        *(numbers.fixed, numbers.number, numbers.from_log, numbers.percent, numbers.counted),
        *(numbers.probability, numbers.unlogged),
        *(formulas.formula, formulas.exact, formulas.steps, formulas.givens),
        *(shortened, shortened_prose, spelled, token, tokens),
    ]
    jinja.filters.update({function.__name__: function for function in filters})
    jinja.globals.update(Role=Role, link=link, sets=sets, stacked=formulas.stacked, zip=zip)
    jinja.globals.update(picks=picks)
    jinja.globals.update(offer_table=saving.offer_table, offer_picture=saving.offer_picture)
    return jinja
