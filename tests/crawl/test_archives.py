"""Every container and kind of record that holds HTML gives a row, and what is not read is refused by name."""

import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile
from datetime import datetime, timezone

import brotli
import lz4.frame
import pytest
from fastwarc.stream_io import Lz4Writer, ZstdWriter, zstd_train_dictionary_from_samples

from tests.crawl.support import gzipped, record, response, responses, titled, write
from turbohtml_lexbor import Limits
from turbohtml_lexbor.crawl import _chores, extract_many, read_pages
from turbohtml_lexbor.crawl._inputs import chunks
from turbohtml_lexbor.crawl._pages import compression

PAGE = titled("page")
HTTP = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + PAGE
SKIPPABLE = b"\x50\x2a\x4d\x18\x04\0\0\0size"
DICTIONARY = zstd_train_dictionary_from_samples(responses(300), 2000)


def framed(writer_class, records, **options):
    class Kept(io.BytesIO):
        def close(self):
            pass

    with writer_class(file := Kept(), **options) as writer:
        for each in records:
            writer.write(each)
            writer.finish()
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        for name, content in files.items():
            package.writestr(name, content)
    return file.getvalue()


def tarred(content):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as package:
        about = tarfile.TarInfo("a.html")
        about.size = len(content)
        package.addfile(about, io.BytesIO(content))
    return file.getvalue()


CONTAINERS = {
    "a.warc": b"".join,
    "a.warc.gz": gzipped,
    "whole.warc.gz": lambda records: gzip.compress(b"".join(records)),
    "a.warc.lz4": lambda records: framed(Lz4Writer, records),
    "whole.warc.lz4": lambda records: lz4.frame.compress(b"".join(records)),
    "a.warc.zst": lambda records: framed(ZstdWriter, records),
    "pzstd.warc.zst": lambda records: b"".join(SKIPPABLE + framed(ZstdWriter, [each]) for each in records),
    "raw.warc.zst": lambda records: framed(ZstdWriter, records, dictionary=DICTIONARY),
    "packed.warc.zst": lambda records: framed(
        ZstdWriter, records, dictionary=DICTIONARY, compress_dictionary_frame=True
    ),
    "a.wacz": lambda records: zipped(
        {"archive/1.warc.gz": gzipped(records[:2]), "datapackage.json": b"{}", "archive/2.warc": b"".join(records[2:])}
    ),
}


@pytest.fixture
def read(tmp_path):
    return lambda *records, **options: list(read_pages(write(tmp_path / "a.warc", b"".join(records)), **options))


@pytest.mark.parametrize("read_bytes", [1, 300, 1 << 18])
@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("name", CONTAINERS)
def test_each_container_is_read_from_a_folder_or_under_any_name(tmp_path, monkeypatch, name, threads, read_bytes):
    monkeypatch.setattr(chunks, "READ_BYTES", read_bytes)
    content = CONTAINERS[name](responses(6))
    for path in (write(tmp_path / "in" / name, content).parent, write(tmp_path / "unnamed", content)):
        results = extract_many(read_pages(path), threads=threads)
        assert [result.error or result.data.opengraph["og:title"] for result in results] == [
            f"site {n}" for n in range(6)
        ]


@pytest.mark.parametrize("name", [name for name in CONTAINERS if name.endswith(("lz4", "zst"))])
@pytest.mark.parametrize("missing", [2, 40])
def test_a_cut_is_noticed_in_each_compression(tmp_path, name, missing):
    *pages, damage = read_pages(write(tmp_path / name, CONTAINERS[name](responses(6))[:-missing]))
    assert [page.error for page in pages] == [None] * len(pages)
    assert "truncated" in damage.error


def test_damage_to_one_archive_of_a_wacz_spares_the_next(tmp_path):
    files = {"archive/1.warc.gz": gzipped(responses(2))[:-50], "archive/2.warc.gz": gzipped(responses(1))}
    first, damage, last = read_pages(path := write(tmp_path / "a.wacz", zipped(files)))
    assert (first.html, damage.url, last.html) == (titled("site 0"), f"zip://archive/1.warc.gz::{path}", first.html)


ARC = b"filedesc://a.arc 0.0.0.0 20080101000000 text/plain 9\n1 0 Test\n\nhttp://a.example/ <title>a</title>"


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("a.arc", ARC, "an ARC archive"),
        ("a.arc.gz", gzip.compress(ARC), "an ARC archive"),
        ("a.bin", gzip.compress(ARC), "an ARC archive"),
        ("a.warc.bz2", bz2.compress(responses(1)[0], 1), "bzip2"),
        ("a.warc.xz", lzma.compress(responses(1)[0]), "xz"),
        ("a.tar", tarred(PAGE), "a tar archive"),
        ("a.tar.gz", gzip.compress(tarred(PAGE)), "a tar archive"),
        ("a.zip", zipped({"a.html": PAGE}), "a ZIP archive"),
        ("a.wacz", zipped({"a.html": PAGE}), "no WARC file"),
        ("a.warc.wet.gz", gzip.compress(record(b"words", "conversion")), "a WET file"),
        ("a.warc.gz.gz", gzip.compress(gzipped(responses(1))), "gzip"),
        ("twice.warc.gz", gzip.compress(gzipped(responses(1))), "compressed once more"),
        ("a.warc.br", brotli.compress(responses(1)[0]), "Brotli"),
        ("a.html.br", brotli.compress(PAGE), "Brotli"),
        ("a.zim", b"ZIM\x04\x06\0", "a ZIM archive"),
        ("a.har", b'{\n "log": {"entries": []}}', "a HAR file"),
        ("a.mht", b"Subject: a\r\n b\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n", "an MHTML file"),
        ("shop.csv", b"about,link\n<p>Kettle</p>,www.shop.example/a\n", "--urls"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_refused_by_name(tmp_path, name, content, what):
    [result] = extract_many(read_pages(write(tmp_path / name, content)))
    assert what in result.error


@pytest.mark.parametrize(
    "content",
    [
        record(HTTP),
        record(HTTP, Content_Type="Application/HTTP; msgtype=response"),
        record(HTTP, Content_Type="text/html"),
        record(b"\r\n" + HTTP, Content_Type="application/http"),
        record(PAGE, Content_Type="application/http"),
        record(b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n" + HTTP),
        record(PAGE, "resource", Content_Type="text/html"),
        record(PAGE, "resource", Content_Type="application/octet-stream"),
        record(PAGE, "resource"),
        *(response(PAGE, content_type=kind) for kind in ("*/*", "unknown/unknown", "application/unknown", "html")),
        response(PAGE, "https://site.example/", "Content-Type: text/html", content_type="text/plain"),
        response(PAGE, "https://site.example/", "Content-Type: text/plain"),
        response(PAGE, "https://site.example/", "Cookie: " + "a" * 100_000),
    ],
    ids=range(16),
)
def test_html_has_a_row_however_it_is_labelled(read, content):
    assert [(page.url, page.html, page.error) for page in read(content)] == [("https://site.example/", PAGE, None)]


def test_what_is_not_html_has_none(read):
    others = [
        record(b"\x89PNG\r\n", "resource"),
        record(PAGE, "resource", Content_Type="application/json"),
        record(PAGE, "metadata", Content_Type="text/html"),
        record(b"20260101000000\nsite.example. 60 IN A 127.0.0.1", Content_Type="text/dns"),
        response(b"\x89PNG\r\n", content_type="*/*"),
    ]
    assert read(*others) == []


@pytest.mark.parametrize(
    "types",
    [("text/html", "text/html; charset=koi8-r"), ("text/html; charset=koi8-r", "text/html"), ("*/*;charset=koi8-r",)],
)
def test_the_charset_is_found_in_any_content_type(read, types):
    headers = [f"Content-Type: {each}" for each in types]
    assert [page.encoding for page in read(response(PAGE, "", *headers, content_type=None))] == ["koi8-r"]


def test_a_page_has_its_status_and_date(read):
    gone, dateless = extract_many(read(response(PAGE, status="404 Not Found"), record(PAGE, "resource", WARC_Date="x")))
    assert (gone.status, gone.fetched, gone.error) == (404, datetime(2026, 1, 1, tzinfo=timezone.utc), None)
    assert (dateless.status, dateless.fetched) == (None, None)


def segments(block, cuts, name="<urn:a>"):
    first, *rest = [block[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    made = [record(first, WARC_Record_ID=name, WARC_Segment_Number=1)]
    for number, part in enumerate(rest, 2):
        last = {"WARC_Segment_Total_Length": len(block)} if number > len(rest) else {}
        made.append(record(part, "continuation", WARC_Segment_Origin_ID=name, WARC_Segment_Number=number, **last))
    return made


def test_segments_are_joined_wherever_they_were_cut(read):
    for cut in range(1, len(HTTP) - 1, 7):
        first, second, third = segments(HTTP, [cut, cut + 1])
        assert [page.html for page in read(first, *responses(1), second, third)] == [titled("site 0"), PAGE]


def test_missing_or_oversized_segments_are_errors(read):
    first, second, third = segments(HTTP, [60, 70])
    for records in ([first], [first, third], [first, third, second]):
        assert ["in segments" in page.error for page in read(*records)] == [True]
    assert "max_input_bytes" in read(first, second, third, limits=Limits(max_input_bytes=50))[0].error
    assert read(second, third) == read(segments(HTTP.replace(b"text/html", b"video/mp4"), [60])[0]) == []


def test_a_zstd_body_that_the_crawler_cut_gives_its_start(read):
    page = PAGE + random.Random(0).randbytes(300_000).hex().encode()
    body = framed(ZstdWriter, [page])
    [found] = read(response(body[:-50_000], "", "Content-Encoding: zstd", warc_headers="WARC-Truncated: length\r\n"))
    assert (found.error, page.startswith(found.html), len(found.html) > 100_000) == (None, True, True)


def test_many_gzip_members_in_a_body_take_linear_work(read, monkeypatch):
    fed = []
    decompress = compression._Zlib.decompress
    monkeypatch.setattr(compression._Zlib, "decompress", lambda *given: fed.append(len(given[1])) or decompress(*given))
    work = []
    for count in (5000, 10_000):
        [page] = read(response(gzip.compress(b"<p>") * count, "", "Content-Encoding: gzip"))
        assert page.html == b"<p>" * count
        work.append(sum(fed))
        fed.clear()
    assert work[1] < 2.2 * work[0]


def test_endless_codings_and_interim_responses_fail_alone(read):
    records = [response(PAGE, "", "Content-Encoding: " + "gzip, " * 6), record(b"HTTP/1.1 100 A\r\n\r\n" * 99 + HTTP)]
    codings, interim, good = read(*records, record(HTTP))
    assert ("more than 5" in codings.error, "more than 32" in interim.error, good.html) == (True, True, PAGE)


@pytest.mark.parametrize("seed", range(25))
def test_threads_that_decompress_ahead_give_what_one_gives(tmp_path, monkeypatch, seed):
    """With whole gzip members stored inside others, members of any size, padding, and damage anywhere."""
    generator = random.Random(seed)
    monkeypatch.setattr(chunks, "READ_BYTES", generator.choice([100, 1000, 5000]))
    monkeypatch.setattr(compression, "_CHORE_BYTES", generator.choice([500, 1 << 20]))
    parts = []
    for n in range(60):
        inner = gzipped(responses(generator.randrange(3), "inner"))
        each = response(titled(n) + inner + generator.randbytes(generator.choice([0, 3000])))
        cut = generator.choice([0, 0, generator.randrange(len(each))])
        parts += [gzip.compress(part, generator.choice([0, 6])) for part in (each[:cut], each[cut:]) if part]
        parts.append(bytes(generator.choice([0, 0, 0, 7])))
    content = bytearray(b"".join(parts))
    if seed % 2:
        content[generator.randrange(len(content))] ^= 0xFF
    path = write(tmp_path / "a.warc.gz", content)
    alone = list(extract_many(read_pages(path), threads=1))
    assert list(extract_many(read_pages(path), threads=4)) == alone
    assert seed % 2 or [result.data.opengraph["og:title"] for result in alone] == [str(n) for n in range(60)]


def test_the_other_threads_do_the_decompressing(tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "READ_BYTES", 2000)
    helped = []
    help_with = _chores.Chore.help
    monkeypatch.setattr(_chores.Chore, "help", lambda chore: helped.append(chore._work is not None) or help_with(chore))
    content = gzipped(responses(500))
    assert sum(1 for _ in extract_many(read_pages(write(tmp_path / "a.warc.gz", content)), threads=2)) == 500
    assert sum(helped) > len(content) / 2000 / 2


def test_a_page_is_whole_across_skippable_frames(tmp_path):
    content = b"".join(SKIPPABLE + framed(ZstdWriter, [part]) for part in (PAGE[:9], PAGE[9:]))
    assert [page.html for page in read_pages(write(tmp_path / "a.html.zst", content))] == [PAGE]
