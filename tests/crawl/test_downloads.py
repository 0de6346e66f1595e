import gzip
import itertools
import os
import socket
import ssl
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack
from datetime import datetime, timezone

import brotli
import pytest
import trustme

from tests.crawl.support import KETTLE, PATIENCE, gzipped, response, responses, serving, titled, wait_until
from turbohtml_lexbor import Limits
from turbohtml_lexbor.crawl import extract_many, read_pages
from turbohtml_lexbor.crawl._inputs import spool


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
def test_a_page_has_its_final_url_and_charset(server, status):
    server.routes["/a/b"] = lambda request: request.reply(titled("b"), {"Content-Type": "text/html; charset=koi8-r"})
    page = fetch(server, redirect("/a/b", status))
    assert page.input == f"{server.url}/"
    assert (page.html, page.url, page.encoding) == (titled("b"), f"{server.url}/a/b", "koi8-r")


def test_nothing_that_the_page_names_is_fetched(server):
    body = f'<script type="application/ld+json">{{"@context": "{server.url}/context"}}</script>'.encode() + titled("a")
    [result] = extract_many([fetch(server, body)])
    assert result.data.opengraph["og:image"] == f"{server.url}/i.png"
    assert server.requests == ["/"]


def test_a_url_may_have_spaces_and_any_letters(server):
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
        assert "not an http(s) URL" in fetch(server, redirect(target)).error


@pytest.mark.parametrize(
    ("route", "error"),
    [
        (None, "HTTP 404 Not Found"),
        (redirect("/"), "HTTP 302"),
        (lambda request: request.reply(b"<p>", {"Content-Length": 10}), "the connection closed early"),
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
    assert page.error == "Connection refused"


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


def test_a_page_has_its_status_and_date(server):
    date = datetime(2026, 1, 2, 3, 4, 5, tzinfo=timezone.utc)
    assert [(page.status, page.fetched) for page in (fetch(server, b""), fetch(server, None))] == [
        (200, date),
        (404, date),
    ]


HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"


@pytest.mark.parametrize(
    "answer",
    [
        b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n" + HEAD + b"\r\n<p>",
        HEAD + b"Content-Encoding: gzip\r\n\r\n" + gzip.compress(b"<p>") + b"\r\n",
        HEAD + b"\r\n" + gzip.compress(b"<p>"),
        HEAD + b"Transfer-Encoding: chunked \r\n\r\n1\r\n<\r\n2\r\np>\r\n0\r\n\r\n",
        HEAD + b"Set-Cookie: a=b\r\n" * 120 + b"\r\n<p>",
        HEAD.replace(b"text/html", b"*/*") + b"\r\n<p>",
        HEAD + b"X Powered By: php\r\nX-A : b\r\n c\r\n\r\n<p>",
        b"HTTP/1.1 200\nContent-Type:text/html\n\n<p>",
    ],
    ids=["early hints", "after gzip", "unnamed gzip", "padded", "many headers", "any type", "sloppy", "bare"],
)
def test_a_response_that_holds_a_page_gives_it(server, answer):
    page = fetch(server, lambda request: request.wfile.write(answer))
    assert (page.html, page.error) == (b"<p>", None)


@pytest.mark.parametrize(("start", "drip"), [(b"0\r\n", b"A: b\r\n"), (b"1;", b"a")], ids=["trailer", "size"])
def test_the_timeout_covers_the_framing_of_chunks(server, start, drip):
    def route(request):
        request.wfile.write(HEAD + b"Transfer-Encoding: chunked\r\n\r\n" + start)
        while not server.released.wait(0.02):
            request.wfile.write(drip)

    assert fetch(server, route, timeout=0.2).error == "timed out after 0.2 seconds"


def test_the_timeout_covers_redirects_but_not_the_wait_for_a_turn(server):
    def slowly(target):
        return lambda request: (
            server.released.wait(0.1),
            (redirect(target) if target else lambda _: _.reply(b""))(request),
        )

    server.routes["/page"] = slowly(None)
    assert "timed out" in fetch(server, slowly("/"), timeout=0.7).error
    assert [page.error for page in read_pages(*[f"{server.url}/page"] * 12, timeout=1, per_host=1)] == [None] * 12


def in_turn(*routes):
    """The last is repeated."""
    routes = list(routes)
    return lambda request: (routes.pop(0) if len(routes) > 1 else routes[0])(request)


def answer(status, body=b"", **headers):
    return lambda request: request.reply(body, {name.replace("_", "-"): text for name, text in headers.items()}, status)


@pytest.mark.parametrize("by_redirect", [False, True])
def test_downloads_fill_the_limits_and_keep_connections_and_order(monkeypatch, by_redirect):
    monkeypatch.setenv("no_proxy", "*")
    lock, busy, most, clients = threading.Lock(), Counter(), Counter(), set()
    full = threading.Event()

    def route(request):
        with lock:
            clients.add(request.client_address)
            busy.update([request.server.url, "all"])
            most.__ior__(busy)
            if busy["all"] == 5:
                full.set()
        full.wait(PATIENCE)
        with lock:
            busy.subtract([request.server.url, "all"])
        request.reply(titled(request.path))

    with ExitStack() as stack:
        gate, *servers = [stack.enter_context(serving(keeps_connections=True)) for _ in range(4)]
        urls = [f"{server.url}/{n}" for server in servers for n in range(30)]  # by host, so it must look far ahead
        for server in servers:
            server.routes = {f"/{n}": route for n in range(30)}
        gate.routes = {f"/{n}": redirect(url) for n, url in enumerate(urls)}
        asked = [gate.url + path for path in gate.routes] if by_redirect else urls
        assert [page.url for page in read_pages(*asked, connections=5, per_host=2)] == urls
    assert (most.pop("all"), max(most.values())) == (5, 2)
    assert len(clients) <= 6


def test_a_reader_that_stops_stops_the_downloads(server):
    server.routes = {f"/{n}": b"" for n in range(3000)}
    pages = read_pages(*(server.url + path for path in server.routes), connections=2)
    next(pages)
    pages.close()
    wait_until(lambda: "turbohtml-downloads" not in [thread.name for thread in threading.enumerate()])
    assert len(server.requests) < 500


def test_downloads_that_wait_are_kept_on_disk(server, monkeypatch, tmp_path):
    monkeypatch.setattr(spool, "_MEMORY_BYTES", 200)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def slow(request):
        wait_until(lambda: len(list(tmp_path.glob("*/*"))) > 10)
        request.reply(titled(0))

    server.routes = {f"/{n}": titled(n) if n else slow for n in range(20)}
    assert [page.html for page in read_pages(*(server.url + path for path in server.routes))] == [
        *map(titled, range(20))
    ]
    assert list(tmp_path.iterdir()) == []


def test_a_proxy_and_an_international_host_name(server, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("http_proxy", server.url)
    server.routes["http://xn--bcher-kva.example/"] = titled("books")
    assert [page.html for page in read_pages("http://bücher.example/")] == [titled("books")]
    monkeypatch.setenv("https_proxy", server.url)
    [refused] = read_pages("https://shop.example/")
    assert (refused.status, refused.error) == (None, "the proxy refuses the connection: HTTP 404 Not Found")


@pytest.mark.parametrize("url", ["http://", "http://127.0.0.1:port/", "http://127.0.0.1:99999/", "http://[::1/"])
def test_a_url_that_is_not_valid_fails_alone(server, url):
    server.routes["/"] = b""
    bad, good = read_pages(url, server.url, retries=0)
    assert ("not valid" in bad.error, good.error) == (True, None)


@pytest.mark.parametrize("path", ["/a.warc.gz?signature=1", "/download"])
@pytest.mark.parametrize("knows_ranges", [True, False])
def test_an_archive_goes_on_after_a_503_and_dropped_connections(server, path, knows_ranges):
    content, turns = gzipped(responses(60)), itertools.count(1)

    def route(request):
        first = int(request.headers.get("Range", "bytes=0-")[6:-1]) if knows_ranges else 0
        headers = {
            "Content-Length": len(content) - first,
            "Content-Range": f"bytes {first}-{len(content) - 1}/{len(content)}",
        }
        request.reply(content[first : next(turns) * 6000], headers, 206 if first else 200)

    server.routes[path] = in_turn(answer(503), route)
    assert [page.html for page in read_pages(server.url + path, retries=1)] == [titled(f"site {n}") for n in range(60)]
    assert len(server.requests) > 3


def test_two_versions_of_an_archive_are_not_spliced(server):
    content = gzipped(responses(9))
    cut = answer(200, content[:1000], Content_Length=len(content), ETag='"1"')
    server.routes["/a.warc.gz"] = in_turn(cut, answer(200, content, ETag='"2"'))
    *pages, damage = read_pages(f"{server.url}/a.warc.gz")
    assert (0 < len(pages) < 9, "changed on the server" in damage.error) == (True, True)


@pytest.mark.parametrize("pack", [b"".join, gzipped])
@pytest.mark.parametrize("count", [2, 50])
def test_an_archive_of_any_size_is_known_by_its_content(server, pack, count):
    server.routes["/get"] = lambda request: request.reply(pack(responses(count)), {"Content-Type": None})
    assert [page.html for page in read_pages(f"{server.url}/get")] == [titled(f"site {n}") for n in range(count)]


@pytest.mark.parametrize(
    ("path", "body", "what"),
    [
        ("/a.arc", b"filedesc://a.arc 0.0.0.0", "an ARC archive"),
        ("/get", gzip.compress(b"filedesc://a.arc 0.0.0.0"), "an ARC archive"),
        ("/a.wet.gz", gzipped(responses(1)), "a WET file"),
        ("/urls.txt", b"https://shop.example/a\nhttps://shop.example/b\n", "--urls"),
    ],
    ids=range(4),
)
def test_a_download_that_is_not_read_is_refused_as_a_file_is(server, path, body, what):
    server.routes[path] = lambda request: request.reply(body, {"Content-Type": "application/octet-stream"})
    [page] = read_pages(server.url + path)
    assert what in page.error


def test_the_url_of_a_page_may_end_in_arc(server):
    server.routes["/wiki/.arc"] = titled("a")
    assert [page.html for page in read_pages(f"{server.url}/wiki/.arc")] == [titled("a")]


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_cookie_goes_back_as_it_came(server, encoding):
    cookie = "city=Köln".encode(encoding)
    server.routes["/echo"] = lambda request: request.reply(request.headers["Cookie"].encode("latin-1"))
    route = answer(302, Location="/echo", Set_Cookie=cookie.decode("latin-1"))
    assert fetch(server, route).html == cookie
    assert fetch(server, route, headers={"Cookie": "tea=thé"}).html == cookie + "; tea=thé".encode()


@pytest.mark.parametrize(
    ("failures", "requests", "status"),
    [
        ([lambda request: None, answer(200, Content_Length=5)], 3, 200),
        ([answer(503, Retry_After="soon")], 2, 200),
        ([answer(429, Retry_After=3600)], 1, 429),
        ([answer(503, Retry_After="Fri, 02 Jan 2026 04:04:05 GMT")], 1, 503),
        ([answer(500)] * 3, 3, 500),
        ([answer(404)], 1, 404),
    ],
    ids=["temporary", "nonsense", "an hour", "a date", "lasting", "final"],
)
def test_retries(server, failures, requests, status):
    page = fetch(server, in_turn(*failures, answer(200, b"<p>")), retries=2)
    assert (len(server.requests), page.status, page.error is None) == (requests, status, status == 200)


@pytest.mark.parametrize(("timeout", "first_status"), [(30, 200), (0.5, 429)], ids=["short", "beyond the timeout"])
def test_retry_after_pauses_that_host_only(server, timeout, first_status):
    times = []
    respond = in_turn(answer(429, Retry_After=0.8), answer(200))
    server.routes["/"] = lambda request: (times.append(time.monotonic()), respond(request))
    with serving() as other:
        other.routes["/"] = lambda request: request.reply(titled(len(times)))
        *pages, elsewhere = read_pages([server.url] * 4, other.url, connections=1, timeout=timeout)
    assert [page.status for page in pages] == [first_status, 200, 200, 200]
    assert times[1] - times[0] >= 0.75
    assert elsewhere.html == titled(1)


def test_a_host_that_asks_for_hours_gets_no_more_requests(server):
    server.routes["/"] = answer(429, Retry_After=7200)
    pages = list(read_pages([server.url] * 50, per_host=2))
    assert len(server.requests) <= 2
    assert all("the server asks for a wait of 7," in page.error for page in pages)


def test_headers_and_passwords_stay_with_their_origin_and_cookies_with_one_url(server):
    def echo(request):
        names = ("Cookie", "Authorization", "X-Api-Key")
        request.reply(" | ".join(str(request.headers[name]) for name in names).encode())

    with serving() as other:
        other.routes["/"] = server.routes["/echo"] = echo
        server.routes["/consent"] = answer(302, Location=f"{server.url}/echo", Set_Cookie="consent=1")
        server.routes["/away"] = redirect(other.url)
        urls = [server.url.replace("//", "//u:p@@") + path for path in ("/consent", "/echo", "/away")]
        pages = read_pages(urls, connections=1, headers={"cookie": "a=b", "X-Api-Key": "c"})
        assert [page.html for page in pages] == [
            b"consent=1; a=b | Basic dTpwQA== | c",
            b"a=b | Basic dTpwQA== | c",
            b"None | None | None",
        ]


@pytest.mark.parametrize(
    ("header", "path"),
    [
        (b"X-City: M\xfcnchen\r\nLocation: /caf\xc3\xa9", "/caf%C3%A9"),
        (b"Location: /caf\xe9", "/caf%E9"),
        (b"Location: /a\r\nLocation: /a", "/a"),
        (b"Location: a b?c=d e", "/a%20b?c=d%20e"),
        (b"Location: ?a", "/?a"),
    ],
)
def test_a_redirect_goes_where_a_browser_would(server, header, path):
    server.routes[path] = titled("there")
    page = fetch(server, lambda request: request.wfile.write(b"HTTP/1.0 302 Found\r\n%b\r\n\r\n" % header))
    assert (page.url, page.html) == (server.url + path, titled("there"))


def test_a_page_that_the_server_cuts_short_says_so(server):
    part = fetch(server, answer(206, b"<p>", Content_Range="bytes 0-2/9"))
    dropped = fetch(server, answer(200, b"<p>", Content_Length=9), retries=0)
    assert (part.truncated, part.error, dropped.truncated, dropped.html) == (True, None, True, b"")
    assert not fetch(server, answer(206, b"<p>", Content_Range="bytes 0-2/3")).truncated


def test_ranges_in_no_proxy(server, monkeypatch):
    with serving() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "localhost,fd00::/8,[::1],127.0.0.0/8")
        assert (fetch(server, b"<p>").html, proxy.requests) == (b"<p>", [])


def test_certificates_are_verified_with_or_without_a_system_store(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "*")
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(trusted := str(tmp_path / "trusted.pem"))
    with serving(tls=tls) as server:
        assert "certificate is refused" in fetch(server, b"<p>").error
        monkeypatch.setenv("SSL_CERT_FILE", trusted)
        assert fetch(server, b"<p>").html == b"<p>"
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))  # as on a fresh install from python.org
        monkeypatch.setattr("certifi.where", lambda: trusted)
        assert fetch(server, b"<p>").html == b"<p>"


def test_an_archive_waits_for_a_slow_reader(server):
    count, sent = 400, threading.Event()
    content = response(titled("a").ljust(100_000)) * count
    server.routes["/a.warc"] = lambda request: (request.reply(content), sent.set())
    pages = read_pages(f"{server.url}/a.warc")
    next(pages)
    assert not sent.wait(0.3)
    assert [page.error for page in pages] == [None] * (count - 1)
