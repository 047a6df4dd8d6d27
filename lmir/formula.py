"""A student's function of plain numbers, applied to whole columns of them.

This module imports nothing of lmir or NumPy when it is loaded: in the browser it also runs alone,
in the worker that holds the student's code.
"""

import inspect
import math
import traceback
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

FILE = "your code"

# Takes columns and constants by name, and gives a value for each row.
Formula = Callable[[Mapping[str, Any], Mapping[str, float]], Any]


class CodeError(ValueError):
    """What went wrong in a student's code, in words that name their line."""


@dataclass(frozen=True)
class Function:
    """A `Formula` from a Python function, whose parameters' names say which numbers it wants."""

    function: Callable[..., float]

    def __call__(self, columns: Mapping[str, Any], constants: Mapping[str, float]) -> Any:
        import numpy as np

        return np.array(
            apply(self.function, {n: c.tolist() for n, c in columns.items()}, constants)
        )


def define(code: str, name: str) -> Callable[..., float]:
    """Run `code`, and return the function called `name` that it defines."""
    namespace: dict[str, Any] = {"__name__": "student"}
    try:
        exec(compile(code, FILE, "exec"), namespace)
    except BaseException as error:
        raise CodeError(_described(error, code)) from None
    if not inspect.isfunction(function := namespace.get(name)):
        raise CodeError(f"The code must define a function called {name}.")
    return function


def apply(
    function: Callable[..., float],
    columns: Mapping[str, Sequence[float]],
    constants: Mapping[str, float],
    code: str = "",
) -> "array[float]":
    size, results = len(next(iter(columns.values()))), array("d")
    offered = {**{name: repeat(value) for name, value in constants.items()}, **columns}
    parameters = inspect.signature(function).parameters.values()
    wanted = [one.name for one in parameters if one.name in offered or one.default is one.empty]
    for name in wanted:
        if name not in offered:
            raise CodeError(
                f"No number is called {name}. Your function may ask for {', '.join(offered)}."
            )
    in_order = (
        wanted
        == [one.name for one in parameters if one.kind == one.POSITIONAL_OR_KEYWORD][: len(wanted)]
    )
    for _, *row in zip(range(size), *(offered[name] for name in wanted), strict=False):
        try:
            value = function(*row) if in_order else function(**dict(zip(wanted, row, strict=True)))
        except BaseException as error:
            raise CodeError(f"{_described(error, code)} {_given(wanted, row)}") from error
        if not isinstance(value, int | float) or not -math.inf <= value < 1e300:
            raise CodeError(
                f"Your function returned {value!r:.40}, where a number is needed. "
                f"{_given(wanted, row)}"
            )
        results.append(value)
    return results


def _described(error: BaseException, code: str) -> str:
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE
    ]
    line = error.lineno if isinstance(error, SyntaxError) else frames[-1].lineno if frames else None
    what = f"{type(error).__name__}: {getattr(error, 'msg', error)!s:.200}."
    lines = code.splitlines()
    return (
        f"Line {line}, “{lines[line - 1].strip()}”: {what}" if line and line <= len(lines) else what
    )


def _given(names: Sequence[str], row: Sequence[float]) -> str:
    given = ", ".join(f"{name} = {value:g}" for name, value in zip(names, row, strict=True))
    return f"It was given {given or 'nothing'}."
