"""Every container and kind of record that holds HTML gives a row, and what is not read is refused by name."""

import base64
import bz2
import gzip
import hashlib
import io
import lzma
import random
import tarfile
import zlib
from datetime import datetime, timezone

import brotli
import lz4.frame
import pytest
from fastwarc.stream_io import Lz4Writer, ZstdWriter, zstd_train_dictionary_from_samples

from tests.crawl.support import gzipped, priced, record, response, responses, rows_of, titled, write, zipped
from turbohtml_lexbor import Limits, crawl
from turbohtml_lexbor.crawl import Page, extract_many, read_pages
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
    "nested.wacz": lambda records: zipped(
        {f"{n}.wacz": zipped({"archive/a.warc.gz": gzipped(part)}) for n, part in enumerate([records[:2], records[2:]])}
        | {"datapackage.json": b"{}", "__MACOSX/._0.wacz": b"\0"}
    ),
    "a.wacz": lambda records: zipped(
        {"archive/1.warc.gz": gzipped(records[:2]), "datapackage.json": b"{}", "archive/2.warc": b"".join(records[2:])}
    ),
}


@pytest.fixture
def read(tmp_path):
    return lambda *records, **options: list(read_pages(write(tmp_path / "a.warc", b"".join(records)), **options))


@pytest.mark.parametrize(("threads", "read_bytes"), [(1, 1), (3, 300), (2, 1 << 18)])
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
        ("a.html", zlib.compress(PAGE), "zlib data"),
        ("README.md", b'<p align="center">A tool</p>\n\nhttps://tool.example/\n', "Markdown"),
        ("LICENSE", b"Do as you like.\nSee\nhttps://tool.example/\nfor more.", "plain text"),
        ("a.json", b'[\n  {"html": "<p>"}]', "JSON"),
        ("a.jsonl", b'{"html": "<p>"}\n', "JSON Lines"),
        ("sitemap.xml", b'<?xml version="1.0"?>\n<urlset xmlns="">', "a sitemap"),
        ("a.html", b'<html><body id="viewsource"><pre>&lt;html&gt;', "view of a page's source"),
        ("a.pdf", b"%PDF-1.7", "PDF"),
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
        *(response(PAGE, content_type=kind) for kind in ("text/plain", "application/octet-stream", "application/xml")),
        *(response(PAGE, content_type=kind) for kind in ("application/x-httpd-php", "application/force-download")),
        response(gzip.compress(PAGE), "https://site.example/", "Content-Encoding: gzip", content_type="text/plain"),
        response(PAGE, "https://site.example/", "Content-Type: text/html", content_type="text/plain"),
        response(PAGE, "https://site.example/", "Content-Type: text/plain"),
        response(PAGE, "https://site.example/", "Cookie: " + "a" * 100_000),
    ],
    ids=range(22),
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
        response(b'<?xml version="1.0"?><rss><title>a</title>', content_type="text/xml"),
        response(b"User-agent: *", content_type="text/plain"),
        response(b"", content_type="image/png", status="404 Not Found"),
    ]
    assert read(*others) == []


@pytest.mark.parametrize(
    "types",
    [("text/html", "text/html; charset=koi8-r"), ("text/html; charset=koi8-r", "text/html"), ("*/*;charset=koi8-r",)],
)
def test_the_charset_is_found_in_any_content_type(read, types):
    headers = [f"Content-Type: {each}" for each in types]
    assert [page.encoding for page in read(response(PAGE, "", *headers, content_type=None))] == ["koi8-r"]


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
    assert (found.error, found.truncated, page.startswith(found.html)) == (None, True, True)
    assert len(found.html) > 100_000


def test_endless_codings_and_interim_responses_fail_alone(read):
    records = [response(PAGE, "", "Content-Encoding: " + "gzip, " * 6), record(b"HTTP/1.1 100 A\r\n\r\n" * 99 + HTTP)]
    codings, interim, good = read(*records, record(HTTP))
    assert ("more than 5" in codings.error, "more than 32" in interim.error, good.html) == (True, True, PAGE)


@pytest.mark.parametrize("seed", range(6))
def test_many_threads_give_what_one_gives(tmp_path, monkeypatch, seed):
    """With whole gzip members stored inside others, members of any size, padding, and damage anywhere."""
    generator = random.Random(seed)
    monkeypatch.setattr(chunks, "READ_BYTES", generator.choice([100, 1000, 5000]))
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


def test_a_page_is_whole_across_skippable_frames(tmp_path):
    content = b"".join(SKIPPABLE + framed(ZstdWriter, [part]) for part in (PAGE[:9], PAGE[9:]))
    assert [page.html for page in read_pages(write(tmp_path / "a.html.zst", content))] == [PAGE]


def test_many_gzip_members_in_a_body_take_linear_work():
    fed = []

    class Counting:
        def __init__(self):
            self.inner = compression.GZIP.new()

        def __getattr__(self, name):
            return getattr(self.inner, name)

        def decompress(self, data, most):
            fed.append(len(data))
            return self.inner.decompress(data, most)

    work = []
    for count in (5000, 10_000):
        members = compression.Members(iter([gzip.compress(b"<p>") * count]), compression.GZIP._replace(new=Counting))
        assert b"".join(members) == b"<p>" * count
        work.append(sum(fed))
        fed.clear()
    assert work[1] < 2.2 * work[0]


def test_a_page_has_its_status_date_and_input(read, tmp_path):
    dated = [record(PAGE, "resource", WARC_Date=date) for date in ("x", "2026-01-01T01:00:00.123456789+01:00")]
    page, dateless, exact = extract_many(read(response(PAGE), *dated))
    date = datetime(2026, 1, 1, tzinfo=timezone.utc)
    assert (page.status, page.fetched, page.input) == (200, date, str(tmp_path / "a.warc"))
    assert (dateless.status, dateless.fetched, exact.fetched) == (None, None, date.replace(microsecond=123456))


@pytest.mark.parametrize("status", ["404 Not Found", "301 With No Location", "304 Not Modified", "503"])
@pytest.mark.parametrize("kind", ["structured_data", "product", "quads"])
def test_an_archived_failure_is_an_error_as_a_downloaded_one_is(read, status, kind):
    [result] = extract_many(read(response(priced("5"), status=status)), kind=kind)
    assert (result.url, result.data, result.status) == ("https://site.example/", None, int(status[:3]))
    assert result.error.endswith(f": HTTP {status}")


MOVED = response(priced("5"), "https://site.example/old", "Location: /new", status="302 Found")


@pytest.mark.parametrize("kind", ["structured_data", "product", "preview", "Product", "quads", "findings"])
def test_an_archived_redirect_has_no_error_and_no_data(read, kind):
    empty = [] if kind == "findings" else next(extract_many([Page("", "https://site.example/old")], kind=kind)).data
    pages = [*read(MOVED), Page(priced("5"), "https://site.example/old", status=302)]
    assert [(each.status, each.error, each.data) for each in extract_many(pages, kind=kind)] == [(302, None, empty)] * 2


@pytest.mark.parametrize("kind", ["response", "revisit"])
@pytest.mark.parametrize("header", [b"", b"Content-Type: text/plain\r\n", b"Content-Length: 99\r\n"])
def test_a_redirect_has_a_row_however_it_is_labelled(read, kind, header):
    pages = read(record(b"HTTP/1.1 301 Moved\r\n%blocation: /new\r\n\r\n" % header, kind))
    assert [(page.status, page.error, page.truncated) for page in pages] == [(301, None, False)]


def test_redirects_fail_no_run_and_alone_replace_no_output(command, tmp_path):
    status, _, err = command(write(tmp_path / "a.warc", MOVED + response(PAGE)), "-o", "out.jsonl")
    rows = rows_of(written := (tmp_path / "out.jsonl").read_bytes())
    assert (status, err, [(row["status"], row["json_ld"]) for row in rows]) == (0, "", [(302, []), (200, [])])
    totals = crawl.write(write(tmp_path / "a.warc", MOVED), tmp_path / "out.jsonl")
    assert (totals.found, (tmp_path / "out.jsonl").read_bytes()) == ({"redirects": 1}, written)


@pytest.mark.parametrize(
    "field",
    [
        b"CONTENT-TYPE :text/html;charset=koi8-r",
        b"Content-Type:\r\n text/html;\r\n\tcharset=koi8-r\r\nServer: a",
        b"Content-Type-Options: a/b;charset=gbk\nX: a\n Content-Type: a/b;charset=gbk\nContent-Type: a;charset=koi8-r",
    ],
)
def test_a_field_is_found_however_it_is_spaced(read, field):
    assert [page.encoding for page in read(record(b"HTTP/1.1 200 OK\r\n%b\r\n\r\n" % field + PAGE))] == ["koi8-r"]


DIGESTS = [
    "sha1:" + base64.b32encode(hashlib.sha1(HTTP).digest()).decode(),
    "SHA-256:" + hashlib.sha256(HTTP).hexdigest(),
    "sha256:" + base64.b32encode(hashlib.sha256(HTTP).digest()).decode().lower().rstrip("="),
    "md5:" + base64.b64encode(hashlib.md5(HTTP).digest()).decode(),
]


@pytest.mark.parametrize("digest", DIGESTS)
@pytest.mark.parametrize("name", ["a.warc", "a.warc.zst", "a.warc.lz4"])
def test_a_changed_byte_is_found_by_the_block_digest(tmp_path, monkeypatch, name, digest):
    monkeypatch.setattr(chunks, "READ_BYTES", 100)
    blocks = [HTTP, HTTP.replace(b"page", b"pace"), HTTP.replace(b"text/html", b"text/htnl"), HTTP]
    records = [record(block, WARC_Block_Digest=digest) for block in blocks]
    pages = read_pages(write(tmp_path / name, CONTAINERS[name]([*records, record(HTTP, WARC_Block_Digest="new:1")])))
    outcomes = [page.html or page.error.rpartition(" ")[2] for page in pages]
    assert outcomes == [PAGE, "WARC-Block-Digest", "WARC-Block-Digest", PAGE, PAGE]
