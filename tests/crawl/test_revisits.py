"""A revisit record gives its original's page where that is in the same file, and otherwise an error."""

import pytest

from tests.crawl.support import gzipped, record, rows_of, serving, titled, write
from tests.crawl.test_archives import CONTAINERS
from turbohtml_lexbor.crawl import read_pages

HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
DATE = "2026-01-01T00:00:00Z"


def original(name, head=HEAD):
    fields = {"WARC_Payload_Digest": f"sha1:{name}", "WARC_Record_ID": f"<urn:{name}>", "WARC_Date": DATE}
    return record(head + titled(name), url=f"https://site.example/{name}", **fields)


def revisit(block=HEAD, **fields):
    return record(block, "revisit", "https://site.example/again", WARC_Date="2026-02-02T00:00:00Z", **fields)


RECORDS = [
    revisit(WARC_Payload_Digest="sha1:b"),
    original("a"),
    original("b"),
    revisit(b"", WARC_Refers_To="<urn:a>"),
    revisit(
        b"HTTP/1.1 304 Not Modified\r\n\r\n",
        WARC_Refers_To_Target_URI="https://site.example/b",
        WARC_Refers_To_Date=DATE,
    ),
]
EXPECTED = [*map(titled, "babab")]


@pytest.mark.parametrize("name", CONTAINERS)
def test_the_original_is_found_anywhere_in_the_file(tmp_path, name):
    pages = list(read_pages(write(tmp_path / name, CONTAINERS[name](RECORDS))))
    assert [page.html for page in pages] == EXPECTED
    assert {(page.url, page.status, page.fetched.month) for page in pages[3:]} == {
        ("https://site.example/again", 200, 2)
    }


def test_in_an_archive_on_a_server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serving() as server:
        server.routes["/a.warc.gz"] = gzipped(RECORDS)
        assert [page.html for page in read_pages(f"{server.url}/a.warc.gz", connections=1)] == EXPECTED


def test_a_missing_original_is_an_error_and_an_image_is_no_page(tmp_path):
    image = HEAD.replace(b"text/html", b"image/png")
    records = [original("a", image), revisit(b"", WARC_Refers_To="<urn:a>"), revisit(image), revisit(), revisit(b"")]
    pages = read_pages(write(tmp_path / "a.warc", b"".join(records)))
    assert [page.error for page in pages] == ["it is a revisit record whose original is not in this file"] * 2


def test_in_a_pipe_it_is_an_error_that_says_what_to_do(command):
    errors = [row["error"] for row in rows_of(command(stdin=b"".join(RECORDS))[1])]
    assert [error and "as a file" in error for error in errors] == [True, None, None, True, True]
