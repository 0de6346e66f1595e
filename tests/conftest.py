import io
import os
import sys

import pytest
from hypothesis import settings

from tests.support import corpus

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real pages and public suites. CI must have it."""
    if not corpus.SHARED.is_dir():
        if os.environ.get("CI"):
            pytest.fail(f"CI needs the real pages and suites in {corpus.SHARED}")
        pytest.skip("the real pages and public suites are absent: see docs/development.md")
    return corpus.SHARED


@pytest.fixture(scope="session")
def real_pages(shared):
    pages = corpus.pages(shared / "pages")
    assert pages, "a test that loops over no pages would pass"
    return pages


@pytest.fixture(scope="session")
def example_pages():
    pages = corpus.pages(corpus.EXAMPLES)
    assert pages, "a test that loops over no pages would pass"
    return pages


@pytest.fixture
def command(capsysbinary, monkeypatch, tmp_path):
    """Calls the command in this process and in an empty folder, for its status, output and errors."""
    from turbohtml_lexbor import cli

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")

    def call(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = cli.main(list(map(str, arguments)))
        printed = capsysbinary.readouterr()
        return status, printed.out.decode(), printed.err.decode()

    return call
