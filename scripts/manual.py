"""Hooks for `make docs`: a page of reference for each public module, from its docstrings and stubs."""

import pkgutil
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = "turbohtml_lexbor"
SUBMODULES = [module.name for module in pkgutil.iter_modules([str(ROOT / PACKAGE)]) if module.name[0] != "_"]
MODULES = [PACKAGE, *(f"{PACKAGE}.{name}" for name in SUBMODULES)]
# schema.org itself is the reference for its 900 types, and the package's page leaves out the modules that have one.
OPTIONS = {
    f"{PACKAGE}.schemaorg": "members: [find, View, RELEASE]",
    PACKAGE: f"filters: ['!^_', '!^(TYPE_CHECKING|{'|'.join(SUBMODULES)})$']",
}


def on_config(config: MkDocsConfig) -> None:
    """The contents list the guides in the order in which the first page links to them."""
    guides = sorted(path.name for path in (ROOT / "docs").glob("*.md"))
    first_page = "index.md" + "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("index.md"))
    guides.sort(key=lambda name: (first_page + name).index(name))
    config.nav = [*guides, {"Reference": [{name.split(".")[-1]: f"reference/{name}.md"} for name in MODULES]}]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for name in MODULES:
        options = f"    options:\n      {OPTIONS[name]}\n" if name in OPTIONS else ""
        files.append(File.generated(config, f"reference/{name}.md", content=f"::: {name}\n{options}"))
    return files


def on_page_markdown(markdown: str, **_: object) -> str:
    """A link to a folder, or to the rest of the checkout, becomes plain text. The tests check where those lead."""
    return re.sub(r"\[([^\]]+)\]\((?:\.\./[^)]+|[\w/-]+)\)", r"\1", markdown)
