import sys
from types import SimpleNamespace

import pytest

from tests.crawl.support import KETTLE, gzipped, responses, titled, write
from turbohtml_lexbor.crawl import _progress, extract_many, read_pandas
from turbohtml_lexbor.crawl import write as write_rows


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(_progress, "_REDRAW_SECONDS", 0)


def test_a_count_goes_to_standard_error(capsys):
    list(extract_many(iter([titled("a"), "", None]), progress=True, threads=1))
    printed = capsys.readouterr()
    assert (printed.out, "\r1 page, 0 failed, " in printed.err) == ("", True)
    assert printed.err.endswith("\r3 pages, 1 failed; with opengraph 1\n")


def test_the_bar_moves_through_an_archive(tmp_path, capsys):
    write_rows([KETTLE, write(tmp_path / "a.warc.gz", gzipped(responses(3)))], None, progress=True, threads=1)
    bars = [line.split()[:2] for line in capsys.readouterr().err.split("\r") if "%" in line]
    assert [percent for _, percent in bars[1:]] == ["50%", "67%", "83%"]
    assert bars[1][0] == "[##########----------]"


@pytest.mark.parametrize("is_terminal", [False, True])
def test_a_frame_has_a_bar_only_where_a_person_sees_it(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    read_pandas(KETTLE, progress=False)
    assert capsys.readouterr().err == ""
    read_pandas(KETTLE)
    assert ("1 page" in capsys.readouterr().err) == is_terminal


def test_a_notebook_gets_one_bar_that_is_updated(capsys, monkeypatch):
    shown = []

    def display(bundle, raw, display_id):
        assert not shown
        return SimpleNamespace(update=lambda bundle, raw: shown.append(bundle["text/html"]))

    shell = SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=1), display=SimpleNamespace(display=display))
    monkeypatch.setitem(sys.modules, "IPython", shell)
    read_pandas([KETTLE] * 2, kind="product", threads=1)
    assert shown[-1] == '<progress value="1.000"></progress> 2 pages, 0 failed; with product 2'
    assert capsys.readouterr().err == ""
