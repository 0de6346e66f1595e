"""The short name `turbohtml`. Each case runs in a process of its own, with only the path that it is given."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.corpus import EXAMPLES, ROOT

pytestmark = pytest.mark.unsanitized

MODULES = sorted(
    ".".join(path.relative_to(ROOT / "turbohtml_lexbor").with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "turbohtml_lexbor").rglob("*.py")
    if not path.match("turbohtml_lexbor/__init__.py")
)


def run(*arguments, path=(ROOT,), status=0):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path))}
    command = [sys.executable, "-S", "-W", "error", *map(str, arguments)]
    done = subprocess.run(command, cwd=EXAMPLES, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def other_project(tmp_path):
    folder = tmp_path / "other" / "turbohtml"
    folder.mkdir(parents=True)
    (folder / "__init__.py").write_text("from .extract import OWNER")
    (folder / "extract.py").write_text("OWNER = 'the other'")
    (folder / "__main__.py").write_text("from . import OWNER; print(OWNER)")
    return folder.parent


@pytest.mark.parametrize("order", [("turbohtml", "turbohtml_lexbor"), ("turbohtml_lexbor", "turbohtml")])
def test_both_names_give_the_same_modules(order):
    program = f"""
import importlib
for name in ["", *{[f".{module}" for module in MODULES]}]:
    try:
        first = importlib.import_module("{order[0]}" + name)
    except ImportError as error:  # of an extra's library, which is not on this path
        assert not error.name.startswith("turbohtml"), error
        continue
    assert first is importlib.import_module("{order[1]}" + name), name
    assert first.__name__ == first.__spec__.name == "turbohtml_lexbor" + name
    print(name)
"""
    assert {".schema", ".crawl", ".extruct.jsonld", "._base.limits"} <= {*run("-c", program).split()}


def test_every_form_of_import():
    program = """
import turbohtml.extruct.rdfa
from turbohtml import *
from turbohtml import schema
from turbohtml.schema import Product
import turbohtml.crawl as crawl
print(turbohtml.extruct.rdfa.__name__, parse.__name__, schema.Product is Product, crawl.__name__)
"""
    assert run("-c", program) == "turbohtml_lexbor.extruct.rdfa parse True turbohtml_lexbor.crawl\n"


def test_a_missing_submodule_is_named_as_it_was_asked_for():
    assert "No module named 'turbohtml.absent'" in run("-c", "import turbohtml.absent", status=1)


def test_threads_may_race_to_import_it():
    program = """
import sys
from concurrent.futures import ThreadPoolExecutor
def use(_):
    import turbohtml
    return turbohtml.parse("<p>a").select_one("p").text
sys.setswitchinterval(1e-6)
print(*ThreadPoolExecutor(8).map(use, range(8)))
"""
    assert run("-c", program).split() == ["a"] * 8


def test_it_runs_as_a_module():
    expected = run("-m", "turbohtml_lexbor", "kettle.html")
    assert "Steel kettle" in expected
    assert run("-m", "turbohtml", "kettle.html") == expected
    assert "--syntaxes" in run("-m", "turbohtml.extruct", "--help")


@pytest.mark.parametrize("is_first", [True, False])
def test_the_other_project_keeps_the_name_wherever_it_is(other_project, is_first):
    path = (other_project, ROOT) if is_first else (ROOT, other_project)
    program = "import turbohtml.extract, turbohtml_lexbor as ours; print(turbohtml.extract.OWNER, ours.parse.__name__)"
    assert run("-c", program, path=path) == "the other parse\n"
    assert run("-m", "turbohtml", path=path) == "the other\n"
    assert "No module named 'turbohtml.schema'" in run("-c", "import turbohtml.schema", path=path, status=1)


def test_the_other_project_keeps_the_name_when_a_finder_supplies_it(other_project):
    """As in an editable install of it."""
    program = f"""
import sys
from importlib.machinery import PathFinder
class Editable:
    def find_spec(name, path=None, target=None):
        return PathFinder.find_spec(name, [{str(other_project)!r}])
sys.meta_path.append(Editable)
import turbohtml
print(turbohtml.OWNER)
"""
    assert run("-c", program) == "the other\n"


def test_neither_a_second_copy_nor_an_emptied_folder_is_the_other_project(tmp_path):
    shutil.copytree(ROOT / "turbohtml", tmp_path / "copy" / "turbohtml")
    (tmp_path / "emptied" / "turbohtml" / "__pycache__").mkdir(parents=True)
    path = (tmp_path / "emptied", ROOT, tmp_path / "copy")
    assert run("-c", "import turbohtml; print(turbohtml.__name__)", path=path) == "turbohtml_lexbor\n"


def test_old_pickles_open_beside_the_other_project(other_project):
    stored = ROOT / "tests" / "stored" / "v1" / "records-protocol-5.pickle"
    opening = f"import pathlib; print(len(pickles.loads(pathlib.Path({str(stored)!r}).read_bytes())))"
    alone = run("-c", f"import pickle as pickles; {opening}")
    assert int(alone) > 100
    assert run("-c", f"from turbohtml_lexbor import pickles; {opening}", path=(ROOT, other_project)) == alone
