"""What a person sees. The command runs in this process, with streams that say they are terminals."""

import io
import sys

import pytest

from tests.crawl.support import KETTLE, strict_json, titled, write
from turbohtml_lexbor import cli


@pytest.fixture
def terminal(command, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)

    def call(*arguments, **options):
        for stream in (sys.stdout, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        return command(*arguments, **options)

    return call


def test_a_page_has_a_short_view_in_colour(terminal, monkeypatch):
    status, out, err = terminal(KETTLE)
    assert (status, "Steel kettle" in out, "\x1b[" in out) == (0, True, True)
    assert err.rpartition("\r")[2] == ""  # a slow run draws its progress, and erases it
    assert len(out.splitlines()) < len(terminal(KETTLE, "--json")[1].splitlines()) / 2
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in terminal(KETTLE)[1]


@pytest.mark.parametrize("flags", [["--json"], ["--columns", "opengraph"]])
def test_json_is_indented_and_has_no_controls(terminal, flags):
    out = terminal(*flags, stdin=titled("\x1b]0;é\x07\x9b\u202e"))[1]
    assert strict_json(out)["opengraph"]["og:title"] == "\x1b]0;é\x07\x9b\u202e"
    assert out.startswith('{\n  "url": ')
    assert out.replace("\n", "").isprintable()


def test_many_pages_end_with_a_count(terminal, tmp_path):
    call = [KETTLE, write(tmp_path / "a.html", b"%PDF-1.7"), "--as", "product"]
    status, out, err = terminal(*call)
    assert (status, "24.50" in out, "a.html" in out) == (1, True, False)
    assert "a.html: the input is not HTML" in err
    assert err.endswith("2 pages, 1 failed; with product 1\n")
    assert terminal(*call, "--quiet") == (1, out, "")


def test_a_check_ends_with_one_summary(terminal):
    status, out, err = terminal("--check", KETTLE)
    assert (status, out.count("Checked 1 page"), "^" in out, err.rpartition("\r")[2]) == (4, 1, True, "")
    status, out, err = terminal("--check", KETTLE, "-o", "out.sarif")
    assert (status, out, err.count("1 page")) == (4, "", 1 + err.count("1 page, 0 failed"))


def test_no_input_is_a_wrong_call(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", stdin := io.StringIO())
    monkeypatch.setattr(stdin, "isatty", lambda: True)
    assert (cli.main([]), "--help" in capsys.readouterr().err) == (2, True)
