"""The stubs through which type checkers see the package under its short name. setup.py writes them."""

import ast
from collections.abc import Iterator
from pathlib import Path

# extruct has a module of this name, which programs import.
PUBLIC_DESPITE_THE_UNDERSCORE = {"__init__", "_extruct"}


def stubs(package: Path) -> Iterator[tuple[Path, str]]:
    """For each public module, the path of its stub inside the alias, and that stub's text."""
    for source in sorted(package.rglob("*.py")):
        path = source.relative_to(package)
        parts = path.with_suffix("").parts
        if all(not part.startswith("_") or part in PUBLIC_DESPITE_THE_UNDERSCORE for part in parts):
            module = ".".join([package.name, *parts]).removesuffix(".__init__")
            names = sorted(set(offered(ast.parse(source.read_bytes()).body)))
            lines = [f"from {module} import {name} as {name}\n" for name in names]
            # pyright warns of a stub that has no source. These never run, since the alias's finder answers first.
            suffix = ".pyi" if module == package.name else ".py"
            yield path.with_suffix(suffix), "".join([f"from {module} import *\n", *lines])


def offered(statements: list[ast.stmt]) -> Iterator[str]:
    """The names that a module defines or exports again, some of which `import *` leaves out."""
    for statement in statements:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Assign(targets=[ast.Name(id=name)]) if name not in ("TYPE_CHECKING", "__all__"):
                yield name
            case ast.ImportFrom(names=names):
                yield from (alias.name for alias in names if alias.asname == alias.name)
            case ast.If(body=body):
                yield from offered(body)
