import re

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from tests.support.corpus import ROOT

pytestmark = pytest.mark.unsanitized

TOUR = ROOT / "docs" / "tour.ipynb"


@pytest.fixture
def tour():
    return nbformat.read(TOUR, as_version=4)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def shown(notebook, mime_type):
    return [output.data[mime_type] for output in outputs(notebook) if mime_type in output.get("data", {})]


def test_the_tour_runs_from_pages_to_a_table_and_a_plot(tour, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    for cell in tour.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    # With no folders to search, the only kernel is the one in this interpreter.
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    NotebookClient(tour, km=manager, timeout=300).execute(cwd=str(TOUR.parent), cleanup_kc=True)

    views = shown(tour, "text/html")
    for texts in (
        ["<table", "AggregateRating"],
        ["<table", "Stoneware teapot", "59.9"],
        ["<table", "location.name", "Mill Hall", "2027-05-14 19:30:00"],
        ["Candidates", "31.90", "39.90"],
        ['class="turbohtml', "Steel kettle"],
        ["wrong-value", "59,90 €"],
    ):
        assert any(all(text in view for text in texts) for view in views), texts
    assert len(shown(tour, "image/png")) == 1


def test_the_committed_outputs_are_complete_and_clean(tour):
    nbformat.validate(tour)
    counts = [cell.execution_count for cell in tour.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert {output.output_type for output in outputs(tour)} == {"execute_result", "display_data"}
    text = "".join(shown(tour, "text/plain") + shown(tour, "text/html"))
    assert not re.search(r"site-packages|/home/|/Users/|/tmp/| at 0x", text)
    assert str(ROOT) not in text
