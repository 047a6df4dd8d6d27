"""Shorter ways through the two things that a template does most: printing, and calling.

In the browser Jinja's own take much of a panel's time, since MarkupSafe has no compiled part.
"""

from collections.abc import Callable

import jinja2
import markupsafe
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup


def escape(value: object) -> str:
    """The same characters as MarkupSafe's. A template only joins them, so they need no mark."""
    if type(value) is Markup:
        return value
    if type(value) is str and not any(map(value.__contains__, "&<>'\"")):
        return value
    return markupsafe.escape(value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")


class _Context(Context):
    def call(self, function: Callable[..., object], /, *args: object, **kwargs: object) -> object:
        """No function of ours asks for the context, and all macros escape alike."""
        kwargs.pop("_loop_vars", None)
        return function(*args, **kwargs)


class Environment(jinja2.Environment):
    code_generator_class, context_class = _Generator, _Context
