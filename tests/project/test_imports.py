"""Imports run one way. Every import counts, in a function or for a type checker too."""

import graphlib
import importlib
import re
from collections import defaultdict

import pytest

from tests.support.corpus import ROOT

PACKAGE = ROOT / "turbohtml_lexbor"
# From the bottom up. A module imports from its own package and from the rows above its own.
LAYERS = [
    ["_display"],
    ["_base"],
    ["_html", "_vocabulary"],
    ["_graph"],
    ["_formats"],
    ["_embedded_json", "_extraction", "_linked_data", "_values"],
    ["_entities"],
    ["schemaorg", "extruct"],
    ["_summaries"],
    ["audit"],
    ["_document"],
    ["extract", "schema", "pickles"],
    ["frames"],
    ["crawl"],
    ["cli"],
    ["__main__", ""],
]
HEIGHTS = {name: height for height, layer in enumerate(LAYERS) for name in layer}
IMPORT = re.compile(r"^ *from (\.+)([\w.]*) c?import (\([^)]*\)|.*)", re.M)


def name_of(path):
    """A module's dotted name inside the package, which is "" for the package itself."""
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix("__init__").rstrip(".")


SOURCES = [path for suffix in ("py", "pyx", "pxd", "pxi") for path in PACKAGE.rglob(f"*.{suffix}")]
MODULES = set(map(name_of, SOURCES))


def imports_in(path, source):
    """The names of the package's modules that this source imports."""
    folder = path.relative_to(PACKAGE).parent.parts
    for dots, module, names in IMPORT.findall(source):
        origin = [*folder[: len(folder) + 1 - len(dots)], *filter(None, module.split("."))]
        for name in re.findall(r"(?:^|[(,])\s*([\w*]+)", re.sub("#.*", "", names)):
            submodule = ".".join([*origin, name])
            yield submodule if submodule in MODULES else ".".join(origin)


def wrong_way(path, source):
    """The imports in this source that break the layers."""
    own = name_of(path).split(".")
    wrong = set(re.findall(r"^ *(?:from|c?import) turbohtml\S*", source, re.M))
    for name in imports_in(path, source):
        other = name.split(".")
        if other[0] == own[0]:
            is_allowed = own[0] != "_formats" or other[1:2] == own[1:2]  # no format imports another
        else:
            is_allowed = HEIGHTS[other[0]] < HEIGHTS[own[0]]
        if not is_allowed:
            wrong.add(name)
    return wrong


@pytest.fixture(scope="module")
def graph():
    found = defaultdict(set)
    for path in SOURCES:
        found[name_of(path)] |= set(imports_in(path, path.read_text("utf-8"))) - {name_of(path)}
    assert sum(map(len, found.values())) > 300
    return found


def test_imports_follow_the_layers():
    assert {path: wrong for path in SOURCES if (wrong := wrong_way(path, path.read_text("utf-8")))} == {}


def test_imports_have_no_cycle(graph):
    assert set(graphlib.TopologicalSorter(graph).static_order()) >= set(graph)


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("_base/url.pyx", "from .._html.page cimport Page"),
        ("_html/tree.pyx", "from .. import extract"),
        ("_html/tree.pyx", "from .. import parse"),
        ("_formats/metas.pyx", "from .other cimport (\n    collect,\n)"),
        ("audit/_check.py", "    from .._document import Document"),
        ("_display/cards.py", "    from .._base.records import Problem"),
        ("crawl/_dask.py", "from turbohtml_lexbor._base import url"),
    ],
)
def test_the_layer_check_can_fail(path, line):
    assert len(wrong_way(PACKAGE / path, line)) == 1


def test_every_extension_that_python_imports_has_a_stub():
    extensions = {name_of(path) for path in SOURCES if path.suffix == ".pyx"}
    stubs = ROOT / "stubs" / PACKAGE.name
    stubbed = {name_of(PACKAGE / path.relative_to(stubs)) for path in stubs.rglob("*.pyi")}
    imported = {name for path in SOURCES if path.suffix == ".py" for name in imports_in(path, path.read_text("utf-8"))}
    assert set() < imported & extensions <= stubbed <= extensions


def test_every_extension_imports():
    names = [f"{PACKAGE.name}.{name_of(path)}" for path in SOURCES if path.suffix == ".pyx"]
    assert [importlib.import_module(name).__name__ for name in names] == names != []
