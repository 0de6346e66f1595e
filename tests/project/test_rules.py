"""The project's own rules: a light import, types, and docs that run."""

import doctest
import re
import subprocess
import sys

import pytest

from tests.support.corpus import ROOT

PACKAGE = ROOT / "turbohtml_lexbor"
SOURCES = [path for suffix in ("py", "pyx", "pxd") for path in PACKAGE.rglob(f"*.{suffix}")]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_python(*arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_importing_loads_nothing_heavy():
    loaded = run_python("-S", "-c", "import sys, turbohtml_lexbor; print(*sys.modules)").split()
    assert "turbohtml_lexbor._extraction" in loaded
    heavy = ("_vocabulary", "_values", "_linked_data", "_summaries", "audit", "extruct", "crawl", "frames")
    assert not {f"turbohtml_lexbor.{name}" for name in heavy} & set(loaded)


@pytest.mark.parametrize("order", ["selectolax.lexbor, turbohtml_lexbor", "turbohtml_lexbor, selectolax.lexbor"])
@pytest.mark.unsanitized
def test_another_lexbor_can_share_the_process(order):
    theirs, ours = (
        "selectolax.lexbor.LexborHTMLParser('<p>a').text()",
        "turbohtml_lexbor.parse('<p>b').select_one('p').text",
    )
    assert run_python("-c", f"import {order}; print({theirs}, {ours})") == "a b\n"


@pytest.mark.unsanitized
def test_callers_and_the_examples_in_the_docs_pass_mypy_strict(tmp_path):
    for path in DOCS:
        text = path.read_text("utf-8")
        session = "".join(example.source for example in doctest.DocTestParser().get_examples(text))
        for number, program in enumerate([session, *re.findall(r"```python\n(.*?)```", text, re.S)]):
            (tmp_path / f"doc_{path.stem.replace('-', '_')}_{number}.py").write_text(program, "utf-8")
    assert "Success" in run_python("-m", "mypy", "--strict", "tests/typing", tmp_path)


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
