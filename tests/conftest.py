import os

import pytest
from hypothesis import settings

from bench import corpus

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
