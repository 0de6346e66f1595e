"""The HTML views as a browser renders them."""

import html
import json
import os
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote

import pytest

from tests.display.support import TAGS
from tests.support.browser import find_chromium, run_chromium
from tests.support.corpus import EXAMPLES
from turbohtml_lexbor import Literal, Problem, RecordList, StructuredData, Triple, parse
from turbohtml_lexbor.schema import Candidate, Entity, Product

pytestmark = pytest.mark.unsanitized

# Each is short enough to be shown whole, and names only the test's own server.
HOSTILE = [
    "<script>ran=1</script>",
    "<img src=/leak onerror=ran=1>",
    '"><svg onload=ran=1>',
    "' onfocus='ran=1' autofocus tabindex='0",
    '" style="background:url(/leak)',
    "</style><style>@import'/leak';</style>",
    "</div></details><iframe src=/leak>",
    "<a href=javascript:ran=1>x</a>",
    "&lt;b&gt; <!-- <plaintext>",
]

INVENTORY = """
const views = [...document.querySelectorAll("section")];
const parts = [...document.querySelectorAll("section *")];
document.querySelectorAll("details").forEach(details => details.open = true);
return {
  ran: "ran" in window,
  tags: [...new Set(parts.map(part => part.localName))],
  attributes: [...new Set(parts.flatMap(part => part.getAttributeNames()))],
  texts: views.map(view => view.innerText),
};
"""

# Paints the backgrounds from the page inwards and then the text colour, to get the pixels that a reader sees.
CONTRASTS = """
const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
const paint = colour => {
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(
    level => level <= 10 ? level / 3294.6 : ((level / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
};
const ground = part => {
  if (part.parentElement) ground(part.parentElement);
  return paint(getComputedStyle(part).backgroundColor);
};
return [...document.querySelectorAll("section span, section b")].map(part => {
  const behind = ground(part), ink = paint(getComputedStyle(part).color);
  return [Math.max(ink / behind, behind / ink), part.className];
});
"""


@pytest.fixture(scope="module")
def render():
    """Serve markup on loopback, and give what a script then finds in it and the other paths that were requested."""
    if find_chromium() is None:
        if os.environ.get("CI"):
            pytest.fail("CI needs chromium on PATH")
        pytest.skip("chromium is not on PATH")

    def render(sections, script, style=""):
        requested = []
        page = (
            f'<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,"><body style="{style}">'
            f"<script>onload = () => {{ document.title = encodeURIComponent(JSON.stringify((() => {{{script}}})())) }}"
            f"</script>{''.join(f'<section>{section}</section>' for section in sections)}"
        ).encode()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(page if self.path == "/" else b"")

            def log_message(self, *arguments):
                requested.append(self.path)

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            Thread(target=server.serve_forever, args=(0.01,)).start()
            try:
                dom = run_chromium(f"http://127.0.0.1:{server.server_port}/", "--dump-dom")
            finally:
                server.shutdown()
        return json.loads(unquote(re.search("<title>(.*?)</title>", dom)[1])), set(requested) - {"/"}

    return render


def values_holding(text):
    """A document and records with `text` in each place that a page controls."""
    quoted = html.escape(text)
    block = json.dumps({"@type": text, "name": text, text: [text, {"@type": [text, text]}]}).replace("<", "\\u003c")
    page = parse(
        f'<title>{quoted}</title><script type="application/ld+json">{block}</script>'
        f'<meta property="og:{quoted}" content="{quoted}"><meta name="dc.{quoted}" content="{quoted}">'
        f'<div itemscope itemtype="{quoted}" itemid="{quoted}"><b itemprop="name {quoted}">{quoted}</b></div>'
        f'<div vocab="{quoted}" typeof="T" resource="{quoted}"><b property="name">{quoted}</b></div>'
        f'<div class="h-entry" id="{quoted}"><b class="p-name">{quoted}</b><p class="e-content">{text}'
    )
    return [
        page,
        *page.microdata(),
        *page.rdfa(),
        *page.microformats(),
        StructuredData(problems=[Problem(text, text, False)]),
        Triple(text, text, Literal(text, text, text)),
        Entity([text], text, {text: [text, Entity([text])]}, text),
        Product(name=text, image=text, url=text, sources={"name": text}),
        RecordList([Entity([text], text, {text: [text], "name": [text * 2]}, text)]),
        RecordList([Candidate(text, 0.5, [text], 1, 1, text, {text: 1.0})]),
    ]


def test_hostile_text_stays_text(render):
    cases = [(text, value) for text in HOSTILE for value in values_holding(text)]
    found, requested = render([value._repr_html_() for _, value in cases], INVENTORY)
    assert not found["ran"]
    assert not requested
    assert set(found["tags"]) == TAGS
    assert set(found["attributes"]) == {"class", "open", "title", "style"}
    for (text, _), shown in zip(cases, found["texts"], strict=True):
        assert text in shown


def test_the_check_notices_text_that_is_not_escaped(render):
    found, requested = render(HOSTILE[:2], INVENTORY)
    assert found["ran"]
    assert requested == {"/leak"}


def test_text_is_readable_in_light_and_dark_themes(render):
    themes = ["background:#fff;color:#212121", "background:#111;color:#fff", "background:#1f1f1f;color:#ccc"]
    values = [
        parse((EXAMPLES / "kettle.html").read_bytes()),
        parse(""),
        Product(rating=4.5, sources={"rating": "rdfa"}),
        RecordList([Candidate("a", 0.5, ["html"], 1, 1, "<b>a", {"for": 1.0, "against": -1.0})]),
    ]
    views = [f'<div style="{theme}">{value._repr_html_()}</div>' for theme in themes for value in values]
    contrasts, _ = render(views, CONTRASTS)
    kinds = {kind for _, kind in contrasts}
    assert {"th-type", "th-scalar", "th-warning", "th-absent", "th-note", "th-against"} <= kinds
    assert [(ratio, kind) for ratio, kind in contrasts if ratio < 4.5] == []


def test_branches_fold_and_long_text_stays_inside_the_cell(render):
    script = """
    const view = document.querySelector(".turbohtml"), heights = [view.offsetHeight];
    const overflow = Math.max(view.scrollWidth - view.clientWidth, view.offsetWidth - 400);
    for (const _ of [1, 2]) { view.querySelector("summary").click(); heights.push(view.offsetHeight); }
    return [overflow, heights];
    """
    data = StructuredData([{"@type": "T" * 500, "k" * 500: "v" * 500, "url": {"name": "u" * 500}}])
    (overflow, (opened, closed, reopened)), _ = render([data._repr_html_()], script, "width:400px")
    assert overflow <= 0
    assert closed < opened == reopened
