"""The command as a process: terminals, pipes, signals, locales and missing extras."""

import gzip
import os
import re
import signal
import sys
from contextlib import suppress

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
    serving,
    start,
    strict_json,
    titled,
    wait_until,
    write,
)

pytestmark = pytest.mark.unsanitized

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")

WITHOUT_EXTRAS = """
import sys
sys.modules.update(dict.fromkeys("anyio brotli dask fastwarc fsspec httpx isal lz4 pandas pyarrow".split()))
"""
BARE_COMMAND = [sys.executable, "-c", WITHOUT_EXTRAS + "from turbohtml_lexbor.cli import main; sys.exit(main())"]


def on_terminal(call, *streams):
    """The exit status, and what the terminal got from those streams."""
    screen, terminal = os.openpty()
    shown = b""
    with start(call, **dict.fromkeys(streams, terminal)) as process:
        os.close(terminal)
        with suppress(OSError):  # Linux's way to say that the other side is closed
            while chunk := os.read(screen, 65536):
                shown += chunk
    os.close(screen)
    return process.returncode, shown.decode().replace("\r\n", "\n")


@posix
def test_a_terminal_gets_indented_json_and_no_controls(tmp_path):
    page = write(tmp_path / "a.html", titled("\x1b]0;é\x07\x9b\u202e"))
    status, shown = on_terminal([*COMMAND, page], "stdout")
    assert (status, strict_json(shown)["opengraph"]["og:title"]) == (0, "\x1b]0;é\x07\x9b\u202e")
    assert shown.startswith('{\n  "url": ')
    assert shown.replace("\n", "").isprintable()


@posix
def test_a_terminal_gets_progress_and_a_closing_count(tmp_path):
    eager = "from turbohtml_lexbor import cli, crawl; crawl._progress._REDRAW_SECONDS = 0; raise SystemExit(cli.main())"
    archive = write(tmp_path / "a.warc", b"".join(responses(3))[:-10])
    call = [sys.executable, "-c", eager, KETTLE, archive, "--threads=1", "-o", tmp_path / "out.jsonl"]
    status, shown = on_terminal(call, "stderr")
    assert status == 1
    assert re.search(r"\r2 pages in [\d.]+ s, [\d,.]+ pages/s, 0 errors", shown)
    assert re.search(r"\r +\rturbohtml: .*a.warc: the archive is damaged", shown)
    assert shown.endswith(
        " 1 error\npages with json_ld 1, microdata 1, opengraph 3, microformats 1, rdfa 1, dublin_core 1\n"
    )
    assert on_terminal([*call, "--quiet"], "stderr") == (1, "")


@posix
def test_no_input_at_a_terminal_is_a_wrong_call():
    status, shown = on_terminal(COMMAND, "stdin", "stderr")
    assert status == 2
    assert "--help" in shown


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
        assert process.stderr.read() == b"turbohtml: cannot write the output: No space left on device\n"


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
    with serving() as server:
        server.routes["/"] = titled("b")
        done = run([*BARE_COMMAND, tmp_path / "in", server.url, "-"], input=titled("c"))
    assert [row["opengraph"]["og:title"] for row in rows_of(done.stdout)] == ["a", "b", "c"]
    assert run([*BARE_COMMAND, KETTLE, "--as", "preview", "-o", tmp_path / "out.csv"]).returncode == 0


def test_a_download_without_the_extra_has_its_status_headers_and_deadline():
    def drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n")
        while not server.released.wait(0.1):
            request.wfile.write(b"A: b\r\n")

    with serving() as server:
        server.routes = {"/th%C3%A9": lambda request: request.reply(titled(request.headers["A"])), "/drip": drip}
        urls = [server.url + path for path in ("/thé", "/absent", "/drip")]
        good, absent, slow = rows_of(run([*BARE_COMMAND, *urls, "--header", "A: b", "--timeout", "3"]).stdout)
    assert (good["opengraph"]["og:title"], good["status"], good["fetched"]) == ("b", 200, "2026-01-02T03:04:05+00:00")
    assert (absent["status"], absent["error"]) == (404, f"{urls[1]}: HTTP 404 Not Found")
    assert absent["fetched"] == good["fetched"]
    assert slow["error"].endswith("timed out after 3 seconds")


def test_without_the_extra_a_zip_file_fails_alone_and_secrets_stay_with_their_host():
    def echo(request):
        request.reply(titled(" ".join(str(request.headers[name]) for name in ("Authorization", "Cookie", "A"))))

    with serving() as server, serving() as other:
        other.routes["/"] = server.routes["/"] = echo
        server.routes["/away"] = lambda request: request.reply(b"", {"Location": other.url}, 302)
        server.routes["/a.docx"] = lambda request: request.reply(b"PK\x03\x04", {"Content-Type": None})
        urls = [server.url + path for path in ("/a.docx", "/", "/away")]
        headers = [f"--header={name}: x" for name in ("authorization", "Cookie", "A")]
        zipped, *pages = rows_of(run([*BARE_COMMAND, *urls, *headers]).stdout)
    assert "a ZIP archive" in zipped["error"]
    assert [row["opengraph"]["og:title"] for row in pages] == ["x x x", "None None x"]


@pytest.mark.parametrize("arguments", [["a.warc", "-o", "out.jsonl"], ["memory://a"], [KETTLE, "-o", "out.parquet"]])
def test_a_missing_extra_is_named(tmp_path, arguments):
    write(tmp_path / "a.warc", responses(1)[0])
    done = run([*BARE_COMMAND, *arguments], cwd=tmp_path)
    assert (done.returncode, os.listdir(tmp_path)) == (2, ["a.warc"])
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
        "fastwarc",
        "fsspec",
        "pyarrow",
        "turbohtml_lexbor.schema",
        "turbohtml_lexbor.schemaorg",
        "asyncio",
        "httpx",
    }
