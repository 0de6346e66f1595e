"""The command as a process: pipes, signals, locales and missing extras."""

import gzip
import os
import signal
import sys

import pytest

from tests.crawl.support import (
    COMMAND,
    KETTLE,
    PATIENCE,
    environment,
    response,
    responses,
    rows_of,
    run,
    start,
    strict_json,
    titled,
    wait_until,
    write,
)

pytestmark = pytest.mark.unsanitized

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")

WITHOUT_EXTRAS = """
import sys
sys.modules.update(dict.fromkeys("brotli certifi dask fsspec isal lz4 pandas pyarrow pycurl".split()))
"""
BARE_COMMAND = [sys.executable, "-c", WITHOUT_EXTRAS + "from turbohtml_lexbor.cli import main; sys.exit(main())"]


@posix
def test_a_closed_pipe_is_quiet(tmp_path):
    with start([*COMMAND, write(tmp_path / "a.warc", b"".join(responses(5000)))]) as process:
        assert strict_json(process.stdout.readline())["url"] == "https://site.example/0"
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_told_once():
    with open("/dev/full", "wb") as full, start([*COMMAND, KETTLE], stdout=full) as process:
        assert process.wait(PATIENCE) == 3
        assert process.stderr.read().strip() == b"turbohtml-lexbor: cannot write the output: No space left on device"


@posix
@pytest.mark.parametrize("threads", [1, 2])
def test_rows_come_while_the_input_waits_and_ctrl_c_is_quiet(threads):
    with start([*COMMAND, "--threads", threads]) as process:
        process.stdin.write(b"".join(responses(2)))
        process.stdin.flush()
        assert [strict_json(process.stdout.readline())["url"][-1] for _ in range(2)] == ["0", "1"]
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, b"")


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_file(tmp_path, number):
    with start([*COMMAND, "-o", tmp_path / "out.jsonl"]) as process:
        wait_until(lambda: os.listdir(tmp_path))
        [draft] = os.listdir(tmp_path)
        process.send_signal(number)
        assert (process.wait(PATIENCE), process.stderr.read()) == (128 + number, b"")
    assert draft.endswith(".part")
    assert os.listdir(tmp_path) == []


@posix
@pytest.mark.parametrize(("closing", "status", "rows"), [("<&-", 2, 0), (">&-", 2, 0), ("2>&-", 1, 1)])
def test_a_closed_standard_stream(closing, status, rows):
    done = run(["sh", "-c", f'"$@" {closing}', "sh", *COMMAND, "-"], input=b"%PDF-1.7")
    assert (done.returncode, len(rows_of(done.stdout))) == (status, rows)
    assert b"Traceback" not in done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("errors_go_to", ["a full disk", "a closed pipe"])
def test_a_failing_standard_error_costs_nothing(tmp_path, errors_go_to):
    reader, errors = os.pipe()
    os.close(reader)
    call = [*COMMAND, write(tmp_path / "a.html", b"%PDF-1.7"), KETTLE, "-o", tmp_path / "out.jsonl"]
    with open("/dev/full", "wb") as full, start(call, stderr=full if "disk" in errors_go_to else errors) as process:
        assert process.wait(PATIENCE) == 1
    os.close(errors)
    assert len(rows_of((tmp_path / "out.jsonl").read_bytes())) == 2


@posix
@pytest.mark.parametrize(
    ("number", "is_read"), [(signal.SIGINT, True), (signal.SIGTERM, True), (signal.SIGTERM, False)]
)
def test_a_signal_lets_the_row_be_finished_but_not_for_ever(tmp_path, number, is_read):
    archive = write(tmp_path / "a.warc", response(titled("a" * 300_000)) * 5)
    with start([*COMMAND, archive], bufsize=0) as process:
        begun = process.stdout.read(1)  # so it is in the middle of a row that no pipe can hold
        process.send_signal(number)
        if is_read:
            assert len(rows_of(begun + process.stdout.readall())) == 1
        assert (process.wait(PATIENCE), process.stderr.read()) == (128 + number, b"")


def test_output_is_utf8_in_any_locale():
    env = environment(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0", PYTHONIOENCODING="latin-1")
    assert "é茶".encode() in run(COMMAND, input=titled("é茶"), env=env).stdout


def test_pages_need_no_extra(tmp_path):
    write(tmp_path / "in/a.html.gz", gzip.compress(titled("a")))
    write(tmp_path / "in/b.warc", response(titled("b")))
    done = run([*BARE_COMMAND, tmp_path / "in", "-"], input=titled("c"))
    assert [row["opengraph"]["og:title"] for row in rows_of(done.stdout)] == ["a", "b", "c"]
    assert run([*BARE_COMMAND, KETTLE, "--as", "preview", "-o", tmp_path / "out.csv"]).returncode == 0


@pytest.mark.parametrize(
    "arguments",
    [["a.warc.gz", "-o", "out.jsonl"], ["http://127.0.0.1/"], ["memory://a"], [KETTLE, "-o", "out.parquet"]],
)
def test_a_missing_extra_is_named(tmp_path, arguments):
    write(tmp_path / "a.warc.gz", gzip.compress(responses(1)[0]))
    done = run([*BARE_COMMAND, *arguments], cwd=tmp_path)
    assert (done.returncode, os.listdir(tmp_path)) == (2, ["a.warc.gz"])
    assert b"turbohtml-lexbor[crawl]" in done.stderr
    assert done.stderr.count(b"\n") == 1


def test_dask_names_its_extra():
    done = run([sys.executable, "-c", WITHOUT_EXTRAS + "from turbohtml_lexbor import crawl; crawl.read_dask([])"])
    assert b"turbohtml-lexbor[dask]" in done.stderr


def test_a_plain_run_imports_nothing_slow():
    done = run([sys.executable, "-X", "importtime", "-m", "turbohtml_lexbor", KETTLE])
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "turbohtml_lexbor.crawl" in imported
    assert not imported & {
        "dask",
        "fsspec",
        "pyarrow",
        "turbohtml_lexbor.schema",
        "turbohtml_lexbor.schemaorg",
        "asyncio",
        "pycurl",
    }
