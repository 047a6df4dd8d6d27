"""Which modules and templates each one loads, read from the sources."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from jinja2 import Environment, nodes


@dataclass
class Imports:
    """Modules go by their dotted names, and templates by their paths."""

    at_once: dict[str, set[str]] = field(default_factory=dict)  # by what loads them
    later: set[str] = field(default_factory=set)  # by a function or macro, or on first use
    named: dict[str, set[str]] = field(default_factory=dict)  # all that each module imports

    def users_of(self, package: str) -> set[str]:
        """The modules that import something from a package, which may be another project's."""
        prefix = f"{package}."
        return {name for name, own in self.named.items() if any(n.startswith(prefix) for n in own)}

    def reached_from(self, *names: str) -> set[str]:
        """All that is loaded when these are."""
        reached: set[str] = set()
        waiting = list(names)
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += self.at_once[name]
        return reached


def read_imports(modules: Mapping[str, bytes], templates: Mapping[str, str]) -> Imports:
    imports = Imports()
    mentions = {name: list(_mentions(ast.parse(source))) for name, source in modules.items()}
    # A package lists for mypy, and so for us, where its names that load on first use come from.
    on_first_use = {
        f"{name}.{target.rpartition('.')[2]}": target.rpartition(".")[0]
        for name, found in mentions.items()
        for target, at_once in found
        if not at_once
    }
    for name, found in mentions.items():
        imports.at_once[name] = {name.rpartition(".")[0]} & modules.keys()
        imports.named[name] = {target for target, _ in found}
        for target, at_once in found:
            meant = {target, target.rpartition(".")[0], on_first_use.get(target, "")}
            known = meant & modules.keys() | {target, f"{target}.html"} & templates.keys()
            (imports.at_once[name] if at_once else imports.later).update(known)
    for name, text in templates.items():
        imports.at_once[name] = set()
        tree = Environment().parse(text)
        for node in tree.find_all((nodes.Import, nodes.FromImport)):
            assert isinstance(node, nodes.Import | nodes.FromImport)
            at_once = any(node is statement for statement in tree.body)
            (imports.at_once[name] if at_once else imports.later).add(node.template.as_const())
    return imports


def _mentions(node: ast.AST, at_once: bool = True) -> Iterator[tuple[str, bool]]:
    """Each imported name, and each string that could be a template's, and whether it loads now."""
    match node:
        case ast.Import(names):
            yield from ((one.name, at_once) for one in names)
        case ast.ImportFrom(module, names):
            yield from ((f"{module}.{one.name}", at_once) for one in names)
        case ast.Constant(str(text)) if "/" in text:
            yield text, at_once
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.If(ast.Name("TYPE_CHECKING")):
            at_once = False
    for child in ast.iter_child_nodes(node):
        yield from _mentions(child, at_once)
