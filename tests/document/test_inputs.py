"""What `parse` takes as a page, and the base URL that a Document holds."""

import io
import json
import quopri
import threading
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote

import httpx
import pytest
import requests
import web_poet
from scrapy.http import HtmlResponse, Response

from turbohtml_lexbor import Document, LimitError, Limits, NotHTMLError, audit, crawl, extruct, parse, schema, schemaorg

BASE = "https://shop.example/a/"
NAME = "Чайник"
PAGE = f"""<meta property=og:title content={NAME}><meta property=og:image content=a.png>
<p vocab=https://schema.org/ typeof=Thing><a class="h-card" rel=me property=url href=me>Me</a></p>
<div itemscope itemtype=https://schema.org/Product><a itemprop=url href=a></a><b itemprop=name>{NAME}</b></div>"""


class Handler(BaseHTTPRequestHandler):
    """Answers /ENCODING/CONTENT-TYPE with the page, and /moved with a redirect."""

    def do_GET(self):
        if self.path == "/moved":
            status, headers, body = 302, {"Location": "/utf-8/text%2Fhtml"}, b""
        else:
            encoding, content_type = map(unquote, self.path.split("/")[1:])
            status, headers, body = 200, {"Content-Type": content_type}, PAGE.encode(encoding)
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def by_requests(url):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(url, timeout=30)


def by_httpx(url):
    return httpx.get(url, follow_redirects=True, trust_env=False, verify=False, timeout=30)


def by_urllib(url):
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=30)


def made_with(make):
    """Scrapy and web-poet get their responses from a crawler, so these are made from one that was downloaded."""

    def get(url):
        response = by_requests(url)
        return make(response.url, body=response.content, headers=dict(response.headers))

    return get


CLIENTS = {
    "requests": by_requests,
    "httpx": by_httpx,
    "urllib": by_urllib,
    "scrapy": made_with(HtmlResponse),
    "scrapy-binary": made_with(Response),
    "web-poet": made_with(web_poet.HttpResponse),
    "web-poet-any": lambda url: web_poet.AnyResponse(made_with(web_poet.HttpResponse)(url)),
}
each_client = pytest.mark.parametrize("get", CLIENTS.values(), ids=CLIENTS)


@each_client
@pytest.mark.parametrize(
    ("encoding", "content_type"),
    [
        ("utf-8", "text/html"),  # for which requests reports Latin-1
        ("koi8-r", "text/html; charset=koi8-r"),
        ("koi8-r", 'TEXT/HTML;level=1;Charset="KOI8-R"'),
        ("utf-8", "text/html; charset=nonsense"),
    ],
)
def test_a_response_gives_its_bytes_url_and_charset(site, get, encoding, content_type):
    url = f"{site}/{encoding}/{quote(content_type, safe='')}"
    page = parse(get(url))
    assert (page.base_url, page.encoding) == (url, encoding)
    assert page.opengraph() == {"og:title": NAME, "og:image": f"{site}/{encoding}/a.png"}


@each_client
def test_the_base_url_is_where_the_redirects_end(site, get):
    assert schema.product(get(f"{site}/moved")).url == f"{site}/utf-8/a"


@each_client
def test_arguments_win_over_the_response(site, get):
    page = parse(get(f"{site}/koi8-r/text%2Fhtml;charset=utf-8"), base_url=BASE, encoding="koi8-r")
    assert page.opengraph() == {"og:title": NAME, "og:image": f"{BASE}a.png"}


@pytest.mark.parametrize("get", [by_requests, by_httpx])
def test_a_password_in_a_response_url_reaches_no_result(site, get):
    page = parse(get(site.replace("//", "//user:s3cret@") + "/utf-8/text%2Fhtml"))
    assert page.opengraph()["og:image"] == f"{site}/utf-8/a.png"
    assert "s3cret" not in page.base_url + page.graph().to_nquads()


def test_responses_that_were_never_requested():
    assert parse(httpx.Response(200, content=PAGE.encode())).base_url is None
    assert parse(web_poet.BrowserResponse(BASE, html=PAGE)).opengraph()["og:image"] == f"{BASE}a.png"


def test_paths_and_binary_files(tmp_path):
    (path := tmp_path / "page.html").write_bytes(PAGE.encode())
    expected = parse(PAGE).structured_data()
    with path.open("rb") as file:
        for page in (path, file, io.BytesIO(PAGE.encode())):
            assert parse(page).structured_data() == expected
    with path.open(encoding="utf-8") as text, pytest.raises(TypeError, match="binary file"):
        parse(text)
    with pytest.raises(FileNotFoundError):
        parse(tmp_path / "absent.html")


def test_an_endless_file_is_read_only_to_the_limit():
    class Endless:
        given = 0

        def read(self, size):
            self.given += min(size, 1000)
            return b"a" * min(size, 1000)

    with pytest.raises(LimitError, match="max_input_bytes"):
        parse(file := Endless(), limits=Limits(max_input_bytes=5000))
    assert file.given == 6000


def test_a_crawl_page():
    page = crawl.Page(PAGE.encode("koi8-r"), BASE, "koi8-r")
    assert parse(page).opengraph() == {"og:title": NAME, "og:image": f"{BASE}a.png"}
    assert parse(crawl.Page(PAGE, "saved/page.html")).base_url is None
    with pytest.raises(NotHTMLError, match="could not be read: HTTP 404"):
        parse(crawl.Page(b"", BASE, error="HTTP 404"))


@pytest.mark.parametrize(
    ("html", "encoding"), [(PAGE, None), (PAGE.encode(), None), (PAGE.encode("koi8-r"), "koi8-r"), (b"", "cp437")]
)
def test_a_crawl_page_converts_to_json(html, encoding):
    assert json.loads(json.dumps(crawl.Page(html, BASE, encoding).to_dict()))["html"] == (PAGE if html else "")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        *((url, "Download the page") for url in (BASE, " HTTP://shop.example\n", "www.shop.example/a?b=c")),
        *((name, "pathlib.Path") for name in ("page.html", "C:\\My pages\\a.HTM", "../a.xhtml", "pages/a.html.gz")),
    ],
)
def test_a_str_that_only_names_a_page_is_refused(text, advice):
    for read in (parse, audit.check, schema.product):
        with pytest.raises(NotHTMLError, match=advice):
            read(text)
    assert extruct.extract(text)["json-ld"] == []


@pytest.mark.parametrize("text", ["", "plain words", f"{BASE} is our site", "<a>page.html", f"<p>{BASE}"])
def test_other_text_is_a_page(text):
    assert parse(text).select_one("body").text == text.rpartition(">")[2]


@pytest.mark.parametrize("as_text", [False, True])
def test_mhtml_is_refused(as_text):
    saved = (
        b"From: <Saved by Blink>\r\nSubject: Kettle\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n"
        b'\tboundary="B"\r\n\r\n--B\r\nContent-Type: text/html\r\n\r\n' + quopri.encodestring(PAGE.encode())
    )
    with pytest.raises(NotHTMLError, match="MHTML"):
        parse(saved.decode() if as_text else saved)


METHODS = """structured_data microdata opengraph opengraph_tags rdfa rdfa_triples microformats mf2 graph product preview
entities""".split()


@pytest.mark.parametrize("name", METHODS)
def test_each_method_defaults_to_the_base_url_of_the_document(name):
    def call(page, **options):
        return getattr(page, name)(**options)

    other = "https://other.example/"
    assert call(parse(PAGE, base_url=BASE)) == call(parse(PAGE), base_url=BASE) != call(parse(PAGE))
    assert call(parse(PAGE, base_url=other), base_url=BASE) == call(parse(PAGE, base_url=BASE))


def test_the_methods_are_the_functions_of_the_same_name(example_pages):
    for example in example_pages:
        page = parse(example.html, base_url=BASE)
        for name in ("product", "article", "recipe", "preview", "entities"):
            assert getattr(page, name)() == getattr(schema, name)(example.html, base_url=BASE)
        assert page.find(schemaorg.Thing) == schemaorg.find(example.html, schemaorg.Thing, base_url=BASE)
        assert page.check() == audit.check(example.html, base_url=BASE)


def test_parsing_a_document_changes_only_the_copy():
    page = parse(PAGE, base_url=BASE)
    assert parse(page).base_url == parse(page, limits=Limits()).base_url == BASE
    assert (parse(page, base_url="https://other.example/").base_url, page.base_url) == ("https://other.example/", BASE)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="base_url must be an absolute URL"):
        parse(PAGE, base_url="shop.example")
    with pytest.raises(TypeError, match="HTTP response, not int"):
        parse(5)
    with pytest.raises(TypeError, match="comes from"):
        Document()
    with pytest.raises(AttributeError):
        parse(PAGE).base_url = BASE
