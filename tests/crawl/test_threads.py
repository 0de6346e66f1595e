import io
import os
import sqlite3
import threading
from itertools import count, islice

import pytest

import turbohtml_lexbor as turbohtml
from tests.crawl.support import PATIENCE, titled
from turbohtml_lexbor.crawl import Page, extract_many
from turbohtml_lexbor.crawl._jobs import pool as _pool

THREADS = pytest.mark.parametrize("threads", [1, 2, 5])


def title(result):
    return result.data.opengraph["og:title"]


def assert_workers_end():
    for thread in threading.enumerate():
        if thread.name == "turbohtml-worker":
            thread.join(PATIENCE)
            assert not thread.is_alive()


@THREADS
def test_results_keep_the_order_of_pages_of_uneven_cost(threads):
    pages = [titled(n) + b"<p>a" * (5000 if n % 97 == 0 else 0) for n in range(600)]
    assert [title(result) for result in extract_many(pages, threads=threads)] == [str(n) for n in range(600)]
    assert list(extract_many([], threads=threads)) == []
    assert_workers_end()


def test_results_equal_single_calls_on_real_pages(real_pages):
    results = extract_many([Page(page.html, page.url) for page in real_pages], threads=3)
    for page, result in zip(real_pages, results, strict=True):
        assert result.data == turbohtml.extract.structured_data(page.html, page.url)


def test_formats_are_chosen(example_pages):
    results = extract_many([page.html for page in example_pages], formats=iter(["opengraph"]))
    expected = [turbohtml.extract.structured_data(page.html, formats=["opengraph"]) for page in example_pages]
    assert [result.data for result in results] == expected


@pytest.mark.parametrize(
    ("url", "base_url", "image"),
    [
        ("https://a.example/b/", "https://c.example/", "https://a.example/b/i.png"),
        ("pages/a.html", None, "i.png"),
        ("C:\\pages\\a.html", None, "i.png"),
        ("", None, "i.png"),
        ("pages/a.html", "https://c.example/", "https://c.example/i.png"),
    ],
)
def test_only_an_absolute_url_is_a_base(url, base_url, image):
    [result] = extract_many([Page(titled("a"), url)], base_url=base_url)
    assert (result.url, result.data.opengraph["og:image"]) == (url, image)


@THREADS
def test_a_bad_page_is_a_result_with_an_error(threads):
    bad = {"max_depth=20": "<div>" * 30, "not HTML": b"%PDF-1.7", "not NoneType": None, "url must": Page("", 5)}
    bad |= {"html must": Page(None), "HTTP 404": Page(titled("gone"), status=404)}
    pages = [*bad.values(), bytearray(titled("good"))]
    *failed, good = extract_many(pages, threads=threads, limits=turbohtml.Limits(max_depth=20))
    for expected, result in zip(bad, failed, strict=True):
        assert result.data is None
        assert expected in result.error
    assert (title(good), good.error) == ("good", None)


@pytest.mark.parametrize(
    ("pages", "options", "error"),
    [
        ("<html>", {}, "pages must be"),
        (Page("<html>"), {}, "pages must be"),
        ([], {"threads": 0}, "threads must be"),
        ([], {"threads": 1.5}, "threads must be"),
        ([], {"formats": ["jsonld"]}, "not a format"),
        ([], {"kind": "event"}, "Did you mean Event"),
        ([], {"kind": "findings", "severity": "grave"}, "severity"),
        ([], {"severity": "error"}, "only findings can"),
        ([], {"base_url": "/a"}, "base_url must be"),
    ],
)
def test_wrong_arguments_raise_at_the_call(pages, options, error):
    with pytest.raises((TypeError, ValueError), match=error):
        extract_many(pages, **options)


@THREADS
@pytest.mark.parametrize(("size", "ahead"), [(0, 64), (6 << 20, 8)], ids=["small", "large"])
def test_endless_input_is_read_only_a_little_ahead(threads, size, ahead):
    taken = count()
    batches = _pool.map_in_batches(abs, taken, threads, lambda _: size)
    given = sum(map(len, islice(batches, 3)))
    threading.Event().wait(0.05)  # the chance to run further ahead than they may
    batches.close()
    assert_workers_end()
    assert next(taken) <= given + threads * ahead // 2


def test_large_results_of_small_items_hold_the_threads_back():
    done = []
    batches = _pool.map_in_batches(
        lambda n: str(done.append(n)), count(), 2, lambda held: 20 << 20 if isinstance(held, str) else 0
    )
    given = len(next(batches))
    threading.Event().wait(0.05)
    batches.close()
    assert_workers_end()
    assert len(done) <= given + 4 <= 8


def test_nothing_is_read_before_the_first_result_is_asked_for():
    taken = count()
    extract_many(titled(n) for n in taken).close()
    assert next(taken) == 0


def test_threads_work_at_the_same_time():
    together = threading.Barrier(3, timeout=PATIENCE)
    batches = _pool.map_in_batches(lambda _: together.wait(), iter(range(3)), 3, abs)
    assert sorted(place for batch in batches for place in batch) == [0, 1, 2]


@THREADS
def test_a_waiting_producer_holds_back_neither_results_nor_closing(threads):
    released = threading.Event()
    gave_up = []

    def pages():
        yield from map(titled, "abc")
        gave_up.append(not released.wait(PATIENCE))

    results = extract_many(pages(), threads=threads)
    assert [title(next(results)) for _ in range(3)] == ["a", "b", "c"]
    results.close()
    released.set()
    assert_workers_end()
    assert True not in gave_up


@THREADS
@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_an_exception_from_the_input_comes_after_the_earlier_results(threads, failure):
    def pages():
        yield from map(titled, range(100))
        raise failure

    results = extract_many(pages(), threads=threads)
    assert [title(result) for result in islice(results, 100)] == [str(n) for n in range(100)]
    with pytest.raises(failure):
        next(results)
    assert_workers_end()


def test_an_exception_from_the_work_comes_in_its_turn():
    given = []
    with pytest.raises(ZeroDivisionError):
        for batch in _pool.map_in_batches(lambda n: n * (n - 50) // (n - 50), count(), 4, abs):
            given += batch
    assert given == list(range(50))


def test_one_thread_reads_an_input_that_is_tied_to_the_caller():
    database = sqlite3.connect(":memory:")
    rows = database.execute("select ? union all select ?", [titled("a"), titled("b")])
    assert [title(result) for result in extract_many((html for (html,) in rows), threads=1)] == ["a", "b"]
    database.close()


@pytest.mark.parametrize(("quota", "cores"), [(b"max 100000", 8), (b"250000 100000", 3), (b"2000000 100000", 8)])
def test_usable_cores_follow_affinity_and_the_container(monkeypatch, quota, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    monkeypatch.setattr(_pool, "open", lambda *_: io.BytesIO(quota), raising=False)
    assert _pool.usable_cores() == cores


def test_a_worker_reads_ahead_while_another_is_busy():
    """So neither waits for its next page while the other decompresses."""
    taken = count()
    third_is_read = threading.Event()
    items = (third_is_read.set() if n == 3 else n for n in islice(taken, 9))
    batches = _pool.map_in_batches(lambda _: third_is_read.wait(PATIENCE), items, 2, lambda _: 0)
    assert [done for batch in batches for done in batch] == [True] * 9
