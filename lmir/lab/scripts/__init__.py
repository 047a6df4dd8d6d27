"""For each page, a short program on the public API that prints the page's main numbers."""

from lmir.lab.scripts import language_models, retrieval
from lmir.lab.state import State

_MODULES = ("datasets", "evaluation", "formats", "ir", "lm", "text")


def script(page: str, state: State) -> str:
    """The lines come from the function that has the page's name."""
    lines = getattr(retrieval if hasattr(retrieval, page) else language_models, page)
    body = "\n".join(lines(state))
    imports = [f"from lmir import {', '.join(name for name in _MODULES if f'{name}.' in body)}"]
    if "Function(" in body:
        imports.append("from lmir.formula import Function")
    return "\n".join([*imports, "", body, ""])
