"""A URL's password appears in no output."""

import gzip

import pyarrow.parquet as pq
import pytest

from tests.crawl.support import priced, response, serving, titled, write
from turbohtml_lexbor._base.passwords import without_passwords
from turbohtml_lexbor.crawl import Page, extract_many, read_pages

PAGE = titled("a") + priced("1") + b'<p itemscope itemid="#it"><a itemprop=url href=b></a>'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://bob:p@ss@a.example/b?c=d@e", "https://a.example/b?c=d@e"),
        ("HTTP://token@a.example", "HTTP://a.example"),
        ("http://bob:pa/s#s@a.example/", "http://a.example/"),
        ("http://bob:two words@a.example/", "http://a.example/"),
        ("http://me@mail.example:pw@a.example/", "http://a.example/"),
        ("zip://*.html::ftp://bob:pw@a.example/a.zip", "zip://*.html::ftp://a.example/a.zip"),
        pytest.param(f"https://bob:{'a' * 5000}@a.example/", "https://a.example/", id="long"),
        ("bob:pw@a.example/b", "a.example/b"),
        ("cannot use 'socks5://bob:pw@a.example:1080'", "cannot use 'socks5://a.example:1080'"),
    ],
)
def test_credentials_are_removed(text, expected):
    assert without_passwords(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "https://a.example:8080/@bob",
        "https://[::1]:80/@bob",
        "https://a.example/r?to=https://b.example&mail=a@b.example",
        "abfs://container@account.example/a.warc",
        "mailto:bob@a.example",
        "C:\\pages\\a@2x.html",
        "http://a.example: write to bob@a.example",
    ],
)
def test_nothing_else_is(text):
    assert without_passwords(text) == text


@pytest.mark.parametrize("name", ["out.jsonl", "out.parquet", "out.nq.gz", "out.sarif"])
def test_no_output_has_one(command, tmp_path, name):
    with serving() as server:
        site = server.url.replace("//", "//bob:hunter2@")
        server.routes = {"/": PAGE, "/a.warc": response(PAGE, site) + b"damage"}
        server.routes["/moved"] = lambda request: request.reply(b"", {"Location": f"{site}/"}, 302)
        server.routes["/ftp"] = lambda request: request.reply(b"", {"Location": f"ftp{site[4:]}/"}, 302)
        urls = [site + path for path in (*server.routes, "/absent", ":port")]
        listed = write(tmp_path / "urls.txt", "\n".join([*urls, site[7:], f"ftp{site[4:]}", f"see:({site})"]).encode())
        status, _, err = command(write(tmp_path / "a.html", PAGE), "--base-url", site, "--urls", listed, "-o", name)
    content = (tmp_path / name).read_bytes()
    text = str(
        pq.read_table(name).to_pylist() if "parquet" in name else gzip.decompress(content) if "gz" in name else content
    )
    assert (status, server.url in text, server.url in err) == (1, True, True)
    assert "hunter2" not in text + err


@pytest.mark.parametrize("flags", [[], ["--urls"], ["--threads"], ["--as"], ["--absent"]])
def test_no_message_has_one(command, flags):
    status, _, err = command(*flags, "nowhere://bob:hunter2@a.example/", stdin=PAGE)
    assert (status, "hunter2" in err) == (2, False)


def test_no_result_or_exception_has_one():
    url = "https://bob:hunter2@a.example/"
    assert "hunter2" not in str([result.to_dict() for result in extract_many([Page(PAGE, url), PAGE], base_url=url)])
    with pytest.raises(FileNotFoundError) as raised:
        read_pages(url[8:])
    assert "hunter2" not in str(raised.value)
