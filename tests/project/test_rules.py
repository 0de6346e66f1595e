"""The project's own rules: layers, stubs, a light import, types, and docs that run."""

import doctest
import importlib.util
import os
import re
import subprocess
import sys

import pytest

from tests.support.corpus import ROOT

PACKAGE = ROOT / "turbohtml_lexbor"
LAYERS = {
    "_base": 0,
    **dict.fromkeys(["_html", "_vocabulary"], 1),
    "_graph": 2,
    "_formats": 3,
    "_linked_data": 3.5,  # the part of `Document` that is loaded only for a graph
    **dict.fromkeys(["_document", "_values"], 4),
    "_entities": 5,
    **dict.fromkeys(["extract", "extruct", "schema", "schemaorg", "audit"], 6),
    **dict.fromkeys(["_display", "frames"], 7),
    **dict.fromkeys(["crawl", "pickles"], 8),
    "cli": 9,
    "__main__": 10,
}
SOURCES = [
    path
    for suffix in ("py", "pyx", "pxd")
    for path in PACKAGE.rglob(f"*.{suffix}")
    if path.parent != PACKAGE or path.stem != "__init__"
]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports_in(own, source):
    """The parts of each of the package's modules that `source` imports, and whether it does so in a function."""
    for indent, dots, module, names in re.findall(r"^( *)from (\.+)([\w.]*) c?import \(?\s*([\w, ]*)", source, re.M):
        parts = [*own[: len(own) - len(dots)], *filter(None, module.split("."))]
        for other in [parts] if module else [[*parts, name.split()[0]] for name in names.split(",") if name.strip()]:
            yield other, bool(indent)


def wrong_way(own, source):
    """The imports that break the layers, for a module with these parts."""
    wrong = re.findall(r"^ *(?:from|c?import) turbohtml\S*", source, re.M)
    for other, is_late in imports_in(own, source):
        if other[0] not in LAYERS:  # a public name, which only the layers above the package root may take
            is_allowed = LAYERS[own[0]] >= LAYERS["frames"]
        elif other[0] == own[0]:
            is_allowed = own[0] != "_formats" or other[1] == own[1]
        else:  # anything may ask to be shown, when it is about to be
            is_allowed = LAYERS[other[0]] < LAYERS[own[0]] or (other[0] == "_display" and is_late)
        if not is_allowed:
            wrong.append(".".join(other))
    return wrong


def parts_of(path):
    return path.relative_to(PACKAGE).with_suffix("").parts


def test_imports_run_one_way():
    assert sum(len([*imports_in(parts_of(path), path.read_text("utf-8"))]) for path in SOURCES) > 300
    assert {path: wrong for path in SOURCES if (wrong := wrong_way(parts_of(path), path.read_text("utf-8")))} == {}


@pytest.mark.parametrize(
    ("module", "line"),
    [
        ("_base.url", "from .._html.page cimport Page"),
        ("_html.text", "from .. import extract"),
        ("_html.text", "from .. import parse"),
        ("_formats.microdata", "from .opengraph cimport collect_opengraph"),
        ("_formats.rdfa.engine", "from ..microdata cimport (\n    collect_microdata,\n)"),
        ("schema._page", "    from ..extruct import extract"),
        ("_base.record", "from .._display import record_repr"),
        ("crawl._dask", "from turbohtml_lexbor._base import url"),
    ],
)
def test_the_layer_check_can_fail(module, line):
    assert len(wrong_way(tuple(module.split(".")), line)) == 1


def test_every_extension_that_python_imports_has_a_stub():
    extensions = {parts_of(path) for path in PACKAGE.rglob("*.pyx")}
    stubs = ROOT / "stubs" / PACKAGE.name
    stubbed = {path.relative_to(stubs).with_suffix("").parts for path in stubs.rglob("*.pyi")}
    imported = {
        tuple(other)
        for path in PACKAGE.rglob("*.py")
        for other, _ in imports_in(parts_of(path), path.read_text("utf-8"))
    }
    assert set() < imported & extensions <= stubbed <= extensions


def run_python(*arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_importing_loads_nothing_heavy():
    loaded = run_python("-S", "-c", "import sys, turbohtml_lexbor; print(*sys.modules)").split()
    assert not {"json", "re", "typing", "dataclasses", "turbohtml_lexbor.extruct"} & set(loaded)


@pytest.mark.parametrize("order", ["selectolax.lexbor, turbohtml_lexbor", "turbohtml_lexbor, selectolax.lexbor"])
@pytest.mark.unsanitized
def test_another_lexbor_can_share_the_process(order):
    theirs, ours = (
        "selectolax.lexbor.LexborHTMLParser('<p>a').text()",
        "turbohtml_lexbor.parse('<p>b').select_one('p').text",
    )
    assert run_python("-c", f"import {order}; print({theirs}, {ours})") == "a b\n"


@pytest.mark.unsanitized
def test_callers_pass_mypy_strict():
    assert "Success" in run_python("-m", "mypy", "--strict", "tests/typing")


@pytest.mark.unsanitized
def test_mypy_reads_no_table_library_for_a_program_that_uses_none(tmp_path):
    run_python("-m", "mypy", f"--cache-dir={tmp_path}", f"--timing-stats={tmp_path / 'read'}", "-c", "import turbohtml")
    packages = set(re.findall(r"^\w+", (tmp_path / "read").read_text(), flags=re.M))
    assert "turbohtml_lexbor" in packages
    assert not {"dask", "httpx", "pandas", "polars", "pyarrow"} & packages


@pytest.mark.unsanitized
def test_callers_pass_pyright():
    assert "0 errors, 0 warnings" in run_python("-m", "pyright", "--pythonpath", sys.executable, "tests/typing")


@pytest.mark.parametrize(
    "path", [path for path in DOCS if "```pycon" in path.read_text("utf-8")], ids=lambda path: path.name
)
def test_examples_in_the_docs(path, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = re.sub(r"^```$", "", path.read_text("utf-8"), flags=re.M)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    result = runner.run(doctest.DocTestParser().get_doctest(text, {}, path.name, str(path), 0))
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_links_in_the_docs_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_no_nogil_function_takes_the_gil_to_check_for_an_error():
    declarations = "".join(path.read_text("utf-8") for path in SOURCES)
    assert "except -1 nogil" in declarations
    assert re.findall(r".*except(?:\?| \*).*nogil", declarations) == []


def test_every_compiled_module_imports_and_runs_once():
    for path in PACKAGE.rglob("*.pyx"):
        module = importlib.import_module(name := ".".join((PACKAGE.name, *parts_of(path))))
        assert (module.__name__, module.__spec__.name, os.path.isfile(module.__file__)) == (name, name, True)
        assert importlib.reload(module) is module
    assert importlib.util.find_spec(f"{PACKAGE.name}._base.absent") is None
    assert [type(finder).__name__ for finder in sys.meta_path].count("Importer") == 1
