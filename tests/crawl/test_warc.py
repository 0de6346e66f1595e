import gzip
import io
import random
import re
import tracemalloc
import zlib
from itertools import accumulate

import brotli
import pytest
from fastwarc.stream_io import ZstdWriter

from tests.crawl.support import gzipped, response, responses, titled, write
from tests.support.warc import warc_record
from turbohtml_lexbor import Limits
from turbohtml_lexbor.crawl import extract_many, read_pages

PAGE = titled("page") + b"".join(b"<p>%d" % n for n in range(500))
LAYOUTS = {"plain": b"".join, "members": gzipped, "one member": lambda records: gzip.compress(b"".join(records))}


@pytest.fixture
def read(tmp_path):
    return lambda content, **options: list(read_pages(write(tmp_path / "crawl.warc", content), **options))


def chunked(body, size=b"%x\r\n", end=b"\r\n"):
    parts = [body[start : start + 700] for start in range(0, len(body), 700)]
    return b"".join(size % len(part) + part + end for part in [*parts, b""])


def zstandard(body):
    class Kept(io.BytesIO):
        def close(self):
            pass

    file = Kept()
    with ZstdWriter(file) as writer:
        writer.write(body)
    return file.getvalue()


CODINGS = {
    "Content-Encoding: gzip": gzip.compress,
    "Content-Encoding: deflate": zlib.compress,
    "Content-Encoding: br": lambda body: brotli.compress(body, quality=1),
    "Content-Encoding: zstd": zstandard,
    "Transfer-Encoding: chunked": chunked,
}
ODD_CODINGS = {
    "content-encoding: X-GZIP": lambda body: gzipped([body[:9], body[9:]]) + b"\n",
    "Content-Encoding: Deflate": lambda body: zlib.compress(body)[2:-4],
    "Content-Encoding: gzip, br": lambda body: brotli.compress(gzip.compress(body)),
    "Transfer-Encoding: chunked\r\nContent-Encoding: gzip": lambda body: chunked(gzip.compress(body)),
    "Transfer-Encoding: Chunked": lambda body: chunked(body, b"%X  ;a=b\n", b"\n"),
    "Content-Encoding: identity": bytes,
    "Content-Encoding: utf-8": bytes,
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_only_html_responses_are_taken(read, layout):
    records = [
        warc_record(b"software: test", "", "warcinfo"),
        warc_record(b"GET / HTTP/1.1\r\n\r\n", "https://site.example/", "request"),
        response(PAGE, "<https://site.example/a>", content_type='TEXT/HTML; Charset="Shift_JIS"'),
        response(PAGE, content_type="image/png"),
        response(PAGE, "https://site.example/b", content_type="application/xhtml+xml"),
        response(PAGE, "https://site.example/c", content_type=None),
        response(b"plain words", content_type=None),
        warc_record(b"HTTP/1.0 200 Fine\nContent-Type: text/html\n\n" + PAGE, "https://site.example/d"),
    ]
    assert [(page.url, page.encoding, page.html, page.error) for page in read(layout(records))] == [
        (f"https://site.example/{name}", "Shift_JIS" if name == "a" else None, PAGE, None) for name in "abcd"
    ]


def test_the_url_and_charset_reach_the_extraction(read):
    body = titled("чай").decode().encode("koi8-r")
    [result] = extract_many(read(response(body, "https://site.example/a/", content_type="text/html;charset=koi8-r")))
    assert result.data.opengraph == {"og:title": "чай", "og:image": "https://site.example/a/i.png"}


@pytest.mark.parametrize("header", CODINGS | ODD_CODINGS)
def test_bodies_are_decoded_unless_the_crawler_did_it(read, header):
    bodies = [(CODINGS | ODD_CODINGS)[header](PAGE), PAGE, b""]
    pages = read(b"".join(response(body, "https://site.example/", header) for body in bodies))
    assert [(page.html, page.error) for page in pages] == [(PAGE, None), (PAGE, None), (b"", None)]


@pytest.mark.parametrize("header", CODINGS)
def test_a_damaged_body_fails_alone(read, header):
    encoded = CODINGS[header](PAGE)
    bodies = [encoded[: len(encoded) // 2], encoded[:12] + b"\xff" * 2000, encoded]
    cut, corrupt, whole = read(b"".join(response(body, "https://site.example/", header) for body in bodies))
    assert (cut.url, cut.html, corrupt.html, whole.html) == ("https://site.example/", b"", b"", PAGE)
    assert cut.error
    assert corrupt.error


def test_a_body_that_the_crawler_cut_gives_its_start(read):
    body = chunked(gzip.compress(PAGE))[:500]
    headers = ["Content-Encoding: gzip", "Transfer-Encoding: chunked"]
    [page] = read(response(body, "https://site.example/", *headers, warc_headers="WARC-Truncated: length\r\n"))
    assert page.html.startswith(titled("page"))
    assert PAGE.startswith(page.html)


def test_an_unknown_coding_and_an_endless_header_fail_alone(read):
    records = [response(b"\x00", "https://a.example/", "Content-Encoding: rot13")]
    records += [response(PAGE, "https://b.example/", "Cookie: " + "a" * (2 << 20)), response(PAGE)]
    first, second, third = read(b"".join(records))
    assert "rot13" in first.error
    assert "HTTP header" in second.error
    assert third.html == PAGE


@pytest.mark.parametrize("header", [*CODINGS, "Server: plain"])
def test_the_limit_applies_while_decoding(tmp_path, header):
    encode = CODINGS.get(header, bytes)
    bodies = [b"<p>".ljust(size) for size in (20 << 20, 100_001, 100_000)]
    archive = b"".join(gzip.compress(response(encode(body), "https://a.example/", header), 1) for body in bodies)
    pages = read_pages(write(tmp_path / "a.warc.gz", archive), limits=Limits(max_input_bytes=100_000))
    tracemalloc.start()
    try:
        bomb, over, within = pages
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "max_input_bytes=100000" in bomb.error
    assert over.error == bomb.error
    assert within.html == bodies[2]
    assert peak < 8 << 20


@pytest.mark.parametrize("compress", [bytes, gzip.compress], ids=["plain", "gzip"])
def test_a_cut_anywhere_gives_the_earlier_pages_and_the_offset(read, compress):
    request = warc_record(b"GET / HTTP/1.1\r\n\r\n", "https://site.example/", "request")
    first, second = responses(2)
    parts = [compress(record) for record in (first, request, second)]
    starts = list(accumulate(map(len, parts), initial=0))
    for length in range(starts[1] + 1, starts[3], 2):
        whole = max(n for n, start in enumerate(starts) if start <= length)
        if length in starts or (compress is bytes and length >= starts[whole + 1] - 4):
            continue  # nothing is missing but, at most, the blank lines after a record
        *pages, damage = read(b"".join(parts)[:length])
        assert [page.html for page in pages] in ([titled("site 0")], [titled("site 0"), titled("site 1")])
        assert damage.url.endswith("crawl.warc")
        assert "truncated" in damage.error
        offsets = [int(offset) for offset in re.findall(r"byte (\d+)", damage.error)]
        assert starts[whole] in offsets or f"after the record at byte {starts[whole - 1]}" in damage.error


def test_a_changed_byte_in_a_member_never_gives_a_wrong_page(read):
    parts = [gzip.compress(record) for record in responses(3)]
    for position in range(len(parts[0]) + 10, len(parts[0] + parts[1])):
        content = bytearray(b"".join(parts))
        content[position] ^= 0x11
        first, damage = read(bytes(content))
        assert first.html == titled("site 0")
        assert f"gzip member at byte {len(parts[0])} " in damage.error


def test_damage_ends_one_archive_and_not_the_run(tmp_path):
    first, second = responses(2)
    paths = [
        write(tmp_path / "a.warc", first + b"nonsense\r\n" + second),
        write(tmp_path / "b.warc", b""),
        write(tmp_path / "c.warc.gz", gzip.compress(b"<html>")),
        write(tmp_path / "d.warc.gz", gzip.compress(first + response(PAGE))[:-30]),
        write(tmp_path / "unnamed", second),
    ]
    errors = [result.error for result in extract_many(read_pages(*paths))]
    assert [error is None for error in errors] == [True, False, False, False, True, False, True]
    assert errors[1].startswith(f"{paths[0]}: the archive is damaged after the record at byte 0")
    assert errors[2].startswith(f"{paths[1]}: the archive is damaged at byte 0")
    assert f"byte {len(first)} of the decompressed data" in errors[5]


def test_a_page_is_located_by_its_gzip_member(read, tmp_path):
    parts = [gzip.compress(record) for record in responses(40)]
    starts = accumulate(map(len, parts[:-1]), initial=0)
    expected = [f"{tmp_path / 'crawl.warc'}, record at byte {start}" for start in starts]
    assert [page.source for page in read(b"".join(parts))] == expected


def test_any_damage_gives_pages_and_errors_of_our_own(read):
    generator = random.Random(0)
    headers = ["Content-Encoding: gzip", "Transfer-Encoding: chunked", "Content-Range: bytes 0-1/2"]
    fields = "WARC-Payload-Digest: sha1:A\r\nWARC-Block-Digest: new:A\r\nWARC-Truncated: length\r\n"
    whole = response(chunked(gzip.compress(titled("a"))), "https://a.example/", *headers, warc_headers=fields)
    whole += warc_record(b"", "https://b.example/", "revisit", fields)
    for _ in range(200):
        content = bytearray(whole)
        for _ in range(3):
            content[generator.randrange(5, len(content))] = generator.choice(b"\n\r: 9\xb2\xff")
        assert not [page.error for page in read(bytes(content)) if re.match(r"\w+Error", page.error or "")]
