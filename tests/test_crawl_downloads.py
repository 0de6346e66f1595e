import gzip
import socket

import brotli
import pytest

from tests.crawl_support import KETTLE, PATIENCE, gzipped, responses, serving, titled
from turbohtml_lexbor import Limits
from turbohtml_lexbor.crawl import extract_many, read_pages


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serving() as server:
        yield server


def fetch(server, route, **options):
    server.routes["/"] = route
    [page] = read_pages(f"{server.url}/", **options)
    return page


def redirect(target, status=302):
    return lambda request: request.reply(b"", {"Location": target}, status)


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_page_has_its_final_address_and_charset(server, status):
    server.routes["/a/b"] = lambda request: request.reply(titled("b"), {"Content-Type": "text/html; charset=koi8-r"})
    page = fetch(server, redirect("/a/b", status))
    assert (page.html, page.url, page.encoding) == (titled("b"), f"{server.url}/a/b", "koi8-r")


def test_nothing_that_the_page_names_is_fetched(server):
    body = f'<script type="application/ld+json">{{"@context": "{server.url}/context"}}</script>'.encode() + titled("a")
    [result] = extract_many([fetch(server, body)])
    assert result.data.opengraph["og:image"] == f"{server.url}/i.png"
    assert server.requests == ["/"]


def test_an_address_may_have_spaces_and_any_letters(server):
    server.routes["/th%C3%A9%20vert?a=%2F&b=[1]"] = titled("tea")
    assert [page.html for page in read_pages(f"{server.url}/thé vert?a=%2F&b=[1]#top")] == [titled("tea")]


@pytest.mark.parametrize(("coding", "compress"), [("gzip", gzip.compress), ("br", brotli.compress)])
def test_compressed_responses_are_decoded_within_the_limit(server, coding, compress):
    def route(request):
        request.reply(compress(b"<p>" * 1000), {"Content-Encoding": coding})

    assert fetch(server, route).html == b"<p>" * 1000
    assert "max_input_bytes" in fetch(server, route, limits=Limits(max_input_bytes=2999)).error


def test_redirects_go_only_to_the_web(server):
    for target in (KETTLE.as_uri(), server.url.replace("http", "ftp")):
        assert "not an http(s) address" in fetch(server, redirect(target)).error


@pytest.mark.parametrize(
    ("route", "error"),
    [
        (None, "HTTP 404 Not Found"),
        (redirect("/"), "HTTP 302"),
        (lambda request: request.reply(b"<p>", {"Content-Length": 10}), "7 bytes still to come"),
        (lambda request: request.reply(b"{}", {"Content-Type": "application/json"}), "not HTML but application/json"),
        (lambda request: request.wfile.write(b"nonsense\r\n"), "not HTTP"),
    ],
    ids=["absent", "loop", "cut", "json", "not http"],
)
def test_a_failed_download_is_a_page_with_an_error(server, route, error):
    page = fetch(server, route, retries=0)
    assert (page.url, page.html) == (f"{server.url}/", b"")
    assert error in page.error


def test_a_refused_connection(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        [page] = read_pages(f"http://127.0.0.1:{closed.getsockname()[1]}/", retries=0)
    assert "refused" in page.error


def test_a_long_body_is_not_read_past_the_limit_or_at_all_for_a_redirect(server):
    def flood(request, status=200):
        request.reply(b"", {"Content-Length": None, "Location": "/page"}, status)
        request.wfile.write(b"<p>" * 1000)
        server.released.wait(PATIENCE)

    server.routes["/page"] = titled("page")
    assert "max_input_bytes" in fetch(server, flood, limits=Limits(max_input_bytes=1000)).error
    assert fetch(server, lambda request: flood(request, 302)).html == titled("page")


@pytest.mark.parametrize("drip", [b"", b"a"], ids=["silent", "dripping"])
@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nA: ", b"HTTP/1.0 200 OK\r\n\r\n<html>"], ids=["head", "body"])
def test_the_timeout_covers_the_whole_page(server, start, drip):
    def route(request):
        request.wfile.write(start)
        for _ in range(PATIENCE * 50):
            if server.released.wait(0.02):
                break
            request.wfile.write(drip)

    assert fetch(server, route, timeout=0.2).error == "timed out after 0.2 seconds"


def test_an_archive_streams_and_a_cut_between_records_is_noticed(server):
    first, second = responses(2)

    def route(request):
        request.reply(gzipped([first]), {"Content-Type": "application/warc", "Content-Length": 10_000})
        server.released.wait(PATIENCE)
        request.wfile.write(gzipped([second]))

    server.routes["/a.warc.gz"] = route
    pages = read_pages(f"{server.url}/a.warc.gz", retries=0)
    assert next(pages).html == titled("site 0")
    server.released.set()
    assert next(pages).html == titled("site 1")
    assert "the connection closed" in next(pages).error
