"""Long-running use: leaks, the pool, running out of memory, threads and fork."""

import os
import random
import subprocess
import sys
import sysconfig
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

import turbohtml_lexbor as turbohtml
from tests.support import corpus
from turbohtml_lexbor import extruct

PRELUDE = """
import contextlib, gc, resource, turbohtml_lexbor as turbohtml
from turbohtml_lexbor import extract, extruct

def megabytes(field=1):
    gc.collect()
    with open("/proc/self/statm") as statm:
        return int(statm.read().split()[field]) * resource.getpagesize() / 2**20
"""


def in_new_process(code):
    if sys.platform != "linux":
        pytest.skip("reads /proc")
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]
    return subprocess.check_output(command, cwd=corpus.ROOT, text=True, timeout=600).split()


@pytest.mark.unsanitized
def test_nothing_leaks_over_100_000_pages():
    [growth] = in_new_process("""
        page = open("docs/pages/kettle.html", "rb").read()
        small = turbohtml.Limits(max_extraction=600, max_depth=20)
        calls = [
            lambda: extract.structured_data(page, "https://example.com/"),
            lambda: extruct.extract(page.decode(), uniform=True),
            lambda: (document := turbohtml.parse(page)).mf2() and document.rdfa_triples(),
            lambda: turbohtml.parse(page, encoding="koi8-r").select_one("main").html,
            lambda: turbohtml.parse(page).select("a["),
            lambda: turbohtml.parse(page).json_ld(errors="strict"),
            lambda: extract.structured_data(page, limits=small),
            lambda: extract.structured_data("<div>" * 30, limits=small),
            lambda: extract.structured_data(b"%PDF-"),
            lambda: extract.structured_data(page, "relative"),
        ]
        def run(rounds):
            for call in calls * rounds:
                with contextlib.suppress(ValueError):
                    call()
            return megabytes()
        settled = run(1000)
        print(run(10_000) - settled)
    """)
    assert float(growth) < 1


@pytest.mark.unsanitized
def test_the_pool_keeps_at_most_64_mb():
    held, kept = in_new_process("""
        pages = ["<p class=é>x" * (1000 << size) for size in range(9)]
        start = megabytes()
        documents = [turbohtml.parse(page) for page in pages * 3]
        held = megabytes() - start
        del documents
        print(held, megabytes() - start)
    """)
    assert float(held) > 300
    assert float(kept) <= 64


@pytest.mark.unsanitized
def test_running_out_of_memory_is_a_memory_error():
    outcomes = in_new_process("""
        page = "<p itemscope typeof=A class=h-a><b itemprop=a property=a>é</b></p>" * 30_000
        start = megabytes(0)
        for room in [*range(0, 130, 3), 2000]:
            resource.setrlimit(resource.RLIMIT_AS, (int((start + room) * 2**20), -1))
            try:
                outcome = len(extract.structured_data(page).microdata)
            except MemoryError:
                outcome = "MemoryError"
            resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
            print(outcome)
    """)
    assert set(outcomes) == {"MemoryError", "30000"}
    assert outcomes[-1] == "30000"


def read_all(document):
    url = "https://example.com/"
    return (
        document.structured_data(url),
        document.rdfa_triples(url),
        document.mf2(url),
        document.select_one("body").html,
    )


def test_eight_threads_on_their_own_documents(example_pages):
    def read(page):
        return read_all(turbohtml.parse(page.html)), extruct.extract(page.html)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, example_pages * 100)) == [*map(read, example_pages)] * 100


def test_eight_threads_on_one_document(example_pages):
    document = turbohtml.parse(b"".join(page.html for page in example_pages))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read_all, [document] * 200)) == [read_all(document)] * 200


def test_eight_threads_asking_one_document_for_places():
    def lines(document):
        return [element.line for element in document.select("p:nth-child(odd)")]

    with ThreadPoolExecutor(8) as pool:
        for _ in range(10):
            assert list(pool.map(lines, [turbohtml.parse("<p>x\n" * 4000)] * 8)) == [[*range(1, 4000, 2)]] * 8


def test_a_document_put_under_new_limits_many_times_can_be_freed():
    document, limits = turbohtml.parse("<p>x"), turbohtml.Limits()
    for _ in range(500_000):
        document = turbohtml.parse(document, limits=limits)
    assert document.select_one("p").text == "x"
    del document


def test_documents_are_freed_in_any_order_on_any_thread():
    documents = [(number, turbohtml.parse(f"<p>{number}" * 2000)) for number in range(200)]
    random.Random(0).shuffle(documents)

    def check_and_free(_):
        number, document = documents.pop()
        turbohtml.parse("<i>other" * 1000)
        return document.select_one("p:last-child").text == str(number)

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(check_and_free, range(200)))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.unsanitized
def test_fork_while_other_threads_parse():
    statuses = in_new_process("""
        import os, threading, warnings
        warnings.simplefilter("ignore")
        page = open("docs/pages/kettle.html", "rb").read()
        inherited = turbohtml.parse(page)
        expected = inherited.structured_data()
        done = threading.Event()
        def churn():
            while not done.is_set():
                turbohtml.parse(page * 20)
        threads = [threading.Thread(target=churn) for _ in range(3)]
        for thread in threads:
            thread.start()
        for _ in range(20):
            if (child := os.fork()) == 0:
                os._exit(not inherited.structured_data() == extract.structured_data(page) == expected)
            print(os.waitpid(child, 0)[1], flush=True)
        done.set()
    """)
    assert statuses == ["0"] * 20


@pytest.mark.unsanitized
def test_unknown_charset_labels_are_not_kept():
    [kept] = in_new_process("""
        import tracemalloc
        turbohtml.parse(b"<p>", encoding="cp437")
        tracemalloc.start()
        for number in range(400):
            turbohtml.parse(b"<p>", encoding=f"x-{number}" + "a" * 2000)
            turbohtml.parse(b"<p>", encoding="cp" + "-" * (2000 + number) + "437")
        gc.collect()
        print(tracemalloc.get_traced_memory()[0])
    """)
    assert int(kept) < 100_000


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs a free-threaded Python")
def test_importing_leaves_the_gil_off(monkeypatch):
    monkeypatch.delenv("PYTHON_GIL", raising=False)
    assert in_new_process("import sys; print(sys._is_gil_enabled())") == ["False"]
