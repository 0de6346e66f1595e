"""An interrupted run, resumed, gives the rows of an unbroken one."""

import gzip
import itertools
import os
import signal
import threading

import pyarrow.parquet as pq
import pytest

from tests.crawl.support import (
    COMMAND,
    KETTLE,
    PATIENCE,
    gzipped,
    response,
    responses,
    rows_of,
    serving,
    start,
    titled,
    wait_until,
    write,
)
from tests.crawl.test_archives import CONTAINERS, HTTP, segments
from tests.support.warc import warc_record
from turbohtml_lexbor import crawl
from turbohtml_lexbor.crawl import write as write_rows
from turbohtml_lexbor.crawl._outputs import sinks


@pytest.fixture
def interrupted(command, monkeypatch):
    """Calls the command, with Ctrl-C after so many pages."""
    monkeypatch.setattr(sinks, "_PIECE_PAGES", 3)
    monkeypatch.setattr(sinks, "_MARK_SECONDS", 0)

    def call(pages, *arguments):
        turns = itertools.count()

        def stop_in_time(result):
            if next(turns) == pages:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(
                crawl, "write", lambda *given, **more: write_rows(*given, **more | {"on_result": stop_in_time})
            )
            return command(*arguments)[0]

    return call


def content_of(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


OUTPUTS = {
    "out.jsonl": [],
    "out.jsonl.gz": ["--as", "entities"],
    "out.parquet": ["--as", "product", "--typed"],
    "out.csv": ["--as", "preview"],
    "out.nq": [],
    "out.nq.gz": [],
    "out.sarif": ["--check"],
}


@pytest.mark.parametrize("name", OUTPUTS)
def test_each_kind_of_file(command, interrupted, tmp_path, name):
    write(tmp_path / "in/0.html", b"%PDF-1.7")
    write(tmp_path / "in/1.warc.gz", gzipped([response(KETTLE.read_bytes()), *responses(12)])[:-30])
    write(tmp_path / "in/2.html", titled("last"))
    call = ["in", *OUTPUTS[name], "-o", name]
    status = command(*call)[0]
    expected = content_of(tmp_path / name)
    write(tmp_path / name, b"old")
    assert [interrupted(5, *call), interrupted(4, *call, "--resume", "--threads", "1")] == [130, 130]
    assert (tmp_path / name).read_bytes() == b"old"
    assert command(*call, "--resume")[0] == status != 0
    assert (content_of(tmp_path / name), sorted(os.listdir())) == (expected, ["in", name])


@pytest.mark.parametrize("name", CONTAINERS)
def test_after_every_page_of_each_container(command, interrupted, tmp_path, name):
    first, second = segments(HTTP, [50])
    records = [
        *responses(2),
        first,
        *responses(2, "b"),
        second,
        response(b"text", content_type=None),
        *responses(2, "c"),
    ]
    call = [write(tmp_path / name, CONTAINERS[name](records)), KETTLE, "-o", "out.jsonl", "--threads", "1"]
    command(*call)
    expected = (tmp_path / "out.jsonl").read_bytes()
    while interrupted(1, *call, "--resume") == 130:
        assert os.path.exists(".out.jsonl.part")
    assert (tmp_path / "out.jsonl").read_bytes() == expected
    assert len(rows_of(expected)) == 8


@pytest.mark.parametrize("harm", ["a torn mark", "a torn row", "lost rows", "zeroed rows", "no rows"])
def test_whatever_a_kill_or_a_power_cut_leaves(command, interrupted, tmp_path, harm):
    call = [write(tmp_path / "a.warc", b"".join(responses(20))), "--threads", "1"]
    interrupted(10, *call, "-o", "out.jsonl")
    rows, journal = tmp_path / ".out.jsonl.part/rows", tmp_path / ".out.jsonl.part/journal"
    if harm == "a torn mark":
        journal.write_bytes(journal.read_bytes()[:-5])
    else:
        old = rows.read_bytes()
        new = {"a torn row": old + old[:50], "lost rows": old[:-500], "zeroed rows": old[:-500] + bytes(500)}
        rows.write_bytes(new.get(harm, b""))
    done = []
    assert crawl.write(call[0], "out.jsonl", resume=True, on_result=done.append).pages == 20
    assert len(done) == 20 if harm == "no rows" else 10 <= len(done) <= 13
    assert (tmp_path / "out.jsonl").read_text() == command(*call)[1]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (["--as", "product"], "--as"),
        (["--formats", "rdfa"], "--formats"),
        (["--limit", "max_depth=99"], "--limit"),
        (["--base-url", "https://shop.example/"], "--base-url"),
        (["--header", "A: b"], "--header"),
        (["--columns", "json_ld"], "--columns"),
        (["--typed"], "--typed"),
        ([KETTLE], "the inputs"),
        ("in/a.warc", "the inputs"),
        ("in/new.html", "the inputs"),
    ],
)
def test_a_change_is_refused_and_the_draft_kept(command, interrupted, tmp_path, change, named):
    write(tmp_path / "in/a.warc", b"".join(responses(9)))
    call = ["in", "-o", "out.parquet"]
    interrupted(5, *call)
    if isinstance(change, str):
        write(tmp_path / change, b"".join(responses(8)))
        change = []
    status, _, err = command(*call, *change, "--resume")
    assert (status, sorted(os.listdir())) == (2, [".out.parquet.part", "in"])
    assert f"a change in {named}" in err
    assert (command(*call, *change, "--restart")[0], sorted(os.listdir())) == (0, ["in", "out.parquet"])


def test_an_archive_goes_on_from_its_offset_on_the_server_unless_it_changed(command, interrupted, tmp_path):
    parts, ranges, tags = [gzip.compress(each) for each in responses(9)], [], ['"1"']
    content = b"".join(parts)

    def route(request):
        ranges.append(first := int(request.headers.get("Range", "bytes=0-")[6:-1]))
        headers = {"ETag": tags[-1], "Content-Range": f"bytes {first}-{len(content) - 1}/{len(content)}"}
        request.reply(content[first:], headers, 206 if first else 200)

    with serving() as server:
        server.routes["/a.warc.gz"] = route
        call = [f"{server.url}/a.warc.gz", "-o", "out.jsonl", "--resume", "--threads", "1"]
        interrupted(6, *call)
        tags.append('"2"')
        assert command(*call)[::2] == (2, f"turbohtml-lexbor: {call[0]} has changed since the run began\n")
        tags.pop()
        assert command(*call)[0] == 0
    assert ranges[-1] == len(b"".join(parts[:5]))
    assert [row["url"][-1] for row in rows_of((tmp_path / "out.jsonl").read_bytes())] == list("012345678")


@pytest.mark.unsanitized
@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(("number", "name"), [("SIGINT", "out.parquet"), ("SIGKILL", "out.jsonl")])
def test_no_finished_page_is_downloaded_again_even_behind_a_slow_one(command, tmp_path, number, name):
    answers = threading.Event()

    def slow(request):
        answers.wait(PATIENCE)
        request.reply(titled(5))

    def last_is_kept():
        kept = tmp_path / f".{name}.part/downloads"
        return all((kept / str(n)).exists() and (kept / str(n)).stat().st_size for n in range(6, 100))

    with serving() as server:
        server.routes = {f"/{n}": slow if n == 5 else titled(n) for n in range(100)}
        write(tmp_path / "urls.txt", "".join(f"{server.url}{path}\n" for path in server.routes).encode())
        call = ["--urls", "urls.txt", "--as", "preview", "-o", name]
        with start([*COMMAND, *call], cwd=tmp_path) as process:
            wait_until(last_is_kept)
            assert command(*call)[::2] == (2, f"turbohtml-lexbor: another run is writing {tmp_path / name}\n")
            process.send_signal(getattr(signal, number))
            assert (process.wait(PATIENCE) != 0, process.stderr.read()) == (True, b"")
        answers.set()
        assert command(*call, "--resume")[0] == 0
        assert server.requests[100:] == ["/5"]
        resumed = content_of(tmp_path / name)
        command(*call)
    assert resumed == content_of(tmp_path / name)


def test_an_unfinished_run_is_not_discarded_unasked(command, interrupted, tmp_path):
    call = [write(tmp_path / "a.warc", b"".join(responses(9))), "-o", "out.jsonl"]
    interrupted(5, *call)
    kept = {path: path.read_bytes() for path in tmp_path.glob(".*/*") if path.is_file()}
    for status, _, err in (command(*call), command(KETTLE, *call[1:]), command(*call[1:], stdin=titled("a"))):
        assert (status, "--resume" in err, "--restart" in err) == (2, True, True)
    assert {path: path.read_bytes() for path in kept} == kept != {}
    assert command(KETTLE, *call[1:], "--restart")[0] == 0
    assert (len(rows_of((tmp_path / "out.jsonl").read_bytes())), sorted(os.listdir())) == (1, ["a.warc", "out.jsonl"])


def test_a_revisit_finds_its_original_from_before_the_interruption(command, interrupted, tmp_path):
    digest = "WARC-Payload-Digest: sha1:A\r\n"
    revisit = warc_record(b"", "https://site.example/again", "revisit", digest)
    archive = write(
        tmp_path / "a.warc.gz", gzipped([response(titled("a"), warc_headers=digest), *responses(5), revisit])
    )
    interrupted(4, archive, "-o", "out.jsonl")
    assert command(archive, "-o", "out.jsonl", "--resume")[0] == 0
    assert rows_of((tmp_path / "out.jsonl").read_bytes())[6]["opengraph"]["og:title"] == "a"


def test_no_password_is_kept_for_resuming(interrupted, tmp_path):
    with serving() as server:
        server.routes = {f"/{n}": titled(n) for n in range(9)}
        urls = [server.url.replace("//", "//bob:hunter2@") + path for path in ("/absent", *server.routes)]
        interrupted(2, *urls, "--header", "Authorization: hunter2", "-o", "out.jsonl")
    kept = b"".join(path.read_bytes() for path in tmp_path.glob(".*/**/*") if path.is_file())
    assert (b"/absent" in kept, b"hunter2" in kept) == (True, False)
