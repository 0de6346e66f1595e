"""The project's own rules: layers, stubs, a light import, types, and docs that run."""

import doctest
import re
import subprocess
import sys

import pytest

from bench.corpus import ROOT

PACKAGE = ROOT / "turbohtml"
LAYERS = {
    "_base": 0,
    "_html": 1,
    "_formats": 2,
    "_document": 3,
    **dict.fromkeys(["extract", "extruct", "schema"], 4),
    **dict.fromkeys(["frames", "crawl"], 5),
    **dict.fromkeys(["cli", "_cli", "__main__"], 6),
}
SOURCES = [
    path
    for suffix in ("py", "pyx", "pxd")
    for path in PACKAGE.rglob(f"*.{suffix}")
    if path.parent != PACKAGE or path.stem != "__init__"
]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imported_by(path):
    """The parts of each of the package's modules that a file imports."""
    for module, names in re.findall(r"^\s*from turbohtml([\w.]*) c?import \(?([\w, ]*)", path.read_text("utf-8"), re.M):
        yield from [module.split(".")[1:]] if module else ([name.strip()] for name in names.split(","))


def test_imports_run_one_way():
    assert len(SOURCES) > 50
    for path in SOURCES:
        own = path.relative_to(PACKAGE).with_suffix("").parts
        for other in imported_by(path):
            if other[0] not in LAYERS:  # a public name, which only the layers above the package root may take
                assert LAYERS[own[0]] >= 5, (path, other)
                continue
            assert other[0] == own[0] or LAYERS[other[0]] < LAYERS[own[0]] or LAYERS[own[0]] == 6, (path, other)
            assert not other[0] == own[0] == "_formats" or other[1] == own[1], (path, other)


def test_every_extension_has_a_stub():
    modules = {path.relative_to(ROOT).with_suffix("") for path in PACKAGE.rglob("*.pyx")}
    assert modules == {path.relative_to(ROOT / "stubs").with_suffix("") for path in (ROOT / "stubs").rglob("*.pyi")}


def run_python(*arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_importing_loads_nothing_heavy():
    loaded = run_python("-S", "-c", "import sys, turbohtml; print(*sys.modules)").split()
    assert not {"json", "re", "typing", "dataclasses", "turbohtml.extruct"} & set(loaded)


@pytest.mark.parametrize("order", ["selectolax.lexbor, turbohtml", "turbohtml, selectolax.lexbor"])
@pytest.mark.unsanitized
def test_another_lexbor_can_share_the_process(order):
    theirs, ours = "selectolax.lexbor.LexborHTMLParser('<p>a').text()", "turbohtml.parse('<p>b').select_one('p').text"
    assert run_python("-c", f"import {order}; print({theirs}, {ours})") == "a b\n"


@pytest.mark.unsanitized
def test_callers_pass_mypy_strict():
    assert "Success" in run_python("-m", "mypy", "--strict", "tests/typing")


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
    assert re.findall(r".*except(?:\?| \*).*nogil", declarations) == []
