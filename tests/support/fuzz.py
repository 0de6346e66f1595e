"""The fuzz target, and its atheris driver. `make fuzz` builds the instrumented library and runs it.

An input's first byte picks what the rest is: a page to extract or to summarise, a JSON-LD block, two URLs, a selector
with its page, text in a legacy encoding, or a WARC file.
"""

import contextlib
import io
import json
import logging
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import turbohtml_lexbor as turbohtml
from tests.support import corpus
from tests.support.warc import warc_record
from turbohtml_lexbor import _extraction, audit, extract, extruct, schema, schemaorg
from turbohtml_lexbor._base.record import plain_value
from turbohtml_lexbor._base.url import resolve_url
from turbohtml_lexbor._display import printable, terminal_text
from turbohtml_lexbor._html import parser
from turbohtml_lexbor._html.truncation import without_unfinished_tail
from turbohtml_lexbor._linked_data import page_nquads
from turbohtml_lexbor.crawl import Result
from turbohtml_lexbor.crawl._errors import ReadError
from turbohtml_lexbor.crawl._pages.warc import Archive
from turbohtml_lexbor.extruct._compat.input import EmptyPageError
from turbohtml_lexbor.frames._table import tabulate_results
from turbohtml_lexbor.frames._text import to_json

try:
    import pyoxigraph
except ImportError:  # it has no wheel for some of the platforms on which these checks run
    pyoxigraph = None

BASE = "https://example.com/a/b?c"
LIMITS = turbohtml.Limits(max_extraction=1 << 20, max_tree_bytes=1 << 24, max_parser_work=1 << 22)
ENCODINGS = "utf-8 utf-16le utf-16be windows-1252 koi8-r shift_jis euc-jp iso-2022-jp euc-kr gb18030 big5".split()
ENCODINGS += ["utf-32", "cp437", "iso2022_kr"]  # which only Python has
EARLY_FORMATS = [["opengraph", "dublin_core"], ["json_ld", "opengraph"], ["microdata", "opengraph"]]
SELECTORS = ["[href], #a, .h-a", ':lexbor-contains("aa"), :empty']
SUMMARIES: dict[Callable[..., Any], dict[str, str]] = {
    schema.product: {"price": "p, [class]", "list_price": "b", "images": "a", "breadcrumbs": "li"},
    schema.article: {"published": "p", "authors": "a"},
    schema.recipe: {"ingredients": "li", "total_time": "p"},
}
WORDS = """itemscope itemprop= itemref= itemid= itemtype= id= content= href= src= alt= title= datetime= class= rel= rev=
typeof= property= about= resource= vocab= prefix= datatype= inlist role= xmlns:a= xml:lang= rdfa:copy rdfa:Pattern
rdf:XMLLiteral h-card p-name u-url dt-start e-content value value-title vcard hentry hreview include headers= tag og:url
dc.title <meta <base <script> </script> <style> </style> <!-- --> <![CDATA[ ]]> <table> <td> <template> <svg> <select>
<frameset> <title> <noscript> <pre> <b> </b> <a <p> <img &amp; &#x41; &nGt; charset= application/ld+json
@base @container @context @direction @graph @id @import @included @index @json @language @list @nest @none @prefix
@propagate @protected @reverse @set @type @value @version @vocab _: null schema.org
<h1> <sup> <del> <li> <button> price breadcrumb Product Recipe offers hasVariant $ EUR 1,299.90 was per SKU: Brand:
<?xml itemprop-reverse= lang= xlink:href= <math> <form> <input <foreignObject> :has( :not( :is( :nth-child( of
:nth-last-of-type( :lexbor-contains( :checked :blank \\x20class=\\x22 =\\x22 &quot;""".split()


@contextlib.contextmanager
def shortcut_level(name: str) -> Iterator[None]:
    parser.use_shortcuts(name)
    try:
        yield
    finally:
        parser.use_shortcuts(parser.SHORTCUT_LEVELS[-1])


def tree_of(
    html: str | bytes, encoding: str | None, limits: turbohtml.Limits | None = LIMITS
) -> tuple[str | None, list[str]]:
    document = turbohtml.parse(html, encoding=encoding, limits=limits)
    return document.encoding, [root.html for root in document.select(":root")]


def readings_of(html: str | bytes, encoding: str | None, limits: turbohtml.Limits | None) -> list[object]:
    """All that the shortcuts could change. Markup alone would not show a text in two nodes, or a missed mark."""
    document = turbohtml.parse(html, encoding=encoding, limits=limits)
    elements = [(each.tag, each.line, each.column, len(each.children)) for each in document.select("*")]
    found = json.dumps(document.structured_data(BASE).to_dict())
    graph = document.graph(BASE)
    places = [(each.line, each.column) for each in (*graph.quads, *graph.problems)]
    counts = [len(document.select(css)) for css in SELECTORS]
    return [tree_of(html, encoding, limits), elements, found, places, counts]


def check_levels(html: str | bytes, encoding: str | None = None, limits: turbohtml.Limits | None = LIMITS) -> None:
    """Each level of shortcuts gives the tree that lexbor gives alone, and stopping early changes no result."""
    with shortcut_level("plain"):
        expected = readings_of(html, encoding, limits)
        early = [repr(early_stop(html, formats, encoding, limits)) for formats in EARLY_FORMATS]
    for level in parser.SHORTCUT_LEVELS[1:]:
        with shortcut_level(level):
            assert readings_of(html, encoding, limits) == expected, level
            assert [repr(early_stop(html, formats, encoding, limits)) for formats in EARLY_FORMATS] == early, level


def early_stop(html: str | bytes, formats: list[str], encoding: str | None, limits: turbohtml.Limits | None) -> object:
    data = extract.structured_data(html, BASE, formats=formats, encoding=encoding, limits=limits)
    return data.to_dict(), [(problem.message, problem.line, problem.column) for problem in data.problems]


def drop_in(html: str | bytes, base_url: str) -> str:
    """Strict, so that no unexpected error is hidden."""
    try:
        return json.dumps(extruct.extract(html, base_url, uniform=True))
    except json.JSONDecodeError:
        return json.dumps(extruct.extract(html, base_url, syntaxes=[*set(extruct.SYNTAXES) - {"json-ld"}]))
    except EmptyPageError:
        return ""


def check_places(text: str, limits: turbohtml.Limits | None = LIMITS) -> None:
    """At an element's line and column stands its start tag."""
    lines = re.split("\r\n|\r|\n", text.lstrip("\ufeff").replace("\0", "\ufffd"))
    for element in turbohtml.parse(text, limits=limits).select("*"):
        if element.line is not None:
            written = lines[element.line - 1][element.column - 1 : element.column + len(element.tag) + 2]
            assert written.encode().lower().startswith((f"<{element.tag}".encode().lower(), b"<image")), element.tag


def check_graph(document: turbohtml.Document) -> None:
    """Both writers give the same lines, and a strict reader takes them."""
    for base_url, errors in [(BASE, "repair"), (None, "repair"), (BASE, "skip")]:
        graph = document.graph(base_url, errors=errors)
        lines = page_nquads(document, base_url, errors=errors)
        assert lines.decode().splitlines() == list(dict.fromkeys(graph.to_nquads().splitlines()))
        if pyoxigraph:
            assert len(list(pyoxigraph.parse(lines, pyoxigraph.RdfFormat.N_QUADS))) == len(lines.splitlines())


def check_json_text(html: str | bytes, limits: turbohtml.Limits | None = LIMITS) -> int:
    """The JSON that is written from the C values is that of the records. Returns how many formats were written so."""
    arguments = (html, BASE, None, None, "repair", limits)
    data, written = _extraction.structured_data(*arguments), _extraction.encoded_data(*arguments)
    texts = [getattr(written, name) for name in data.to_dict()]
    expected = [to_json(value).encode() for value in data.to_dict().values()]
    assert [text if isinstance(text, bytes) else to_json(text).encode() for text in texts] == expected
    assert written.problems == data.problems
    return sum(isinstance(text, bytes) for text in texts)


def check_entities(document: turbohtml.Document) -> None:
    """Each has a type, and they export and pickle whatever their references."""
    for base_url in (BASE, None):
        found = schema.entities(document, base_url=base_url)
        assert all(entity["types"] for entity in json.loads(json.dumps(plain_value(found))))
        assert pickle.loads(pickle.dumps(found)) == found


def check_findings(page: turbohtml.Document | str) -> None:
    findings = audit.check(page, base_url=BASE)
    assert all(finding.message.isprintable() and finding.format for finding in findings)
    json.loads(audit.to_sarif({BASE: findings}))
    with audit.TerminalReport(io.StringIO()) as report:
        report.write(BASE, findings)
    baseline = audit.Baseline("baseline.json")
    baseline.add(BASE, findings)
    assert baseline.new(BASE, findings) == []


def check_views_and_rows(document: turbohtml.Document) -> None:
    """Each view is printable, and each row is as wide as its table."""
    data, things = document.structured_data(BASE), document.find(schemaorg.Thing, base_url=BASE)
    for value in (data, document.entities(base_url=BASE), things):
        assert value._repr_html_() == printable(value._repr_html_())
        assert all(line == printable(line) for line in terminal_text(value).split("\n"))
    for cls, found in ((turbohtml.StructuredData, data), (schemaorg.Thing, things)):
        table, rows = tabulate_results([Result(BASE, found)], cls, decimals=True)
        assert all(len(row) == len(table.names) for row in rows)


def check_page(html: bytes, limits: turbohtml.Limits | None = LIMITS) -> None:
    check_levels(html, None, limits)
    check_places(html.decode(errors="replace"), limits)
    document = turbohtml.parse(html, limits=limits)
    data = document.structured_data(BASE)
    json.dumps([data.to_dict(), document.mf2(), document.opengraph_tags(), document.embedded_json()])
    assert all(len(str(triple).splitlines()) == 1 for triple in document.rdfa_triples())
    check_graph(document)
    check_entities(document)
    check_findings(document)
    check_views_and_rows(document)
    json.dumps(plain_value(schemaorg.find(document, schemaorg.Thing, base_url=BASE)))

    check_json_text(html, limits)

    found = drop_in(html, BASE)
    with shortcut_level("plain"):
        assert drop_in(html, BASE) == found


def check_block(block: bytes) -> None:
    text = re.sub("(?i)script|\0", "_", block.decode(errors="replace"))  # which HTML would not pass on as they are
    data = extract.structured_data(f'<script type="application/ld+json">{text}</script>', limits=LIMITS)
    check_findings(f'<script type="application/ld+json">{text}</script>')
    check_findings(f'{{"@graph": {text}}}')
    check_json_text(f'<script type="application/ld+json">{text}</script>')
    assert not any(problem.repaired and problem.message.endswith("had ") for problem in data.problems)
    try:
        value = json.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError):
        assert data.problems or not text.strip(" \t\r\n\f")
    else:
        expected = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]
        assert json.dumps(data.json_ld) == json.dumps(expected) or "nested" in data.problems[0].message


def check_json_ld(data: bytes) -> None:
    """A block, and after a NUL the remote context `c`. Skipping fails exactly where strictness does."""
    text, _, remote = re.sub("(?i)script", "_", data.decode(errors="replace")).partition("\0")
    document = turbohtml.parse(f'<script type="application/ld+json">{text}</script>', limits=LIMITS)
    contexts = {resolve_url(BASE, "c"): remote}
    skipped = document.graph(BASE, contexts=contexts, errors="skip")
    try:
        assert document.graph(BASE, contexts=contexts, errors="strict") == skipped
    except turbohtml.JSONLDError as error:
        assert error.code
        assert (skipped.quads, [problem.line for problem in skipped.problems]) == ([], [error.line])
    assert all(problem.line for problem in document.graph(BASE, contexts=contexts).problems)
    check_graph(document)
    check_entities(document)


def check_urls(pair: bytes) -> None:
    base, _, reference = pair.decode(errors="replace").partition(" ")
    with contextlib.suppress(ValueError):
        resolve_url(base, reference)
    check_graph(turbohtml.parse(f'<a itemscope itemid="{base}" itemtype="{reference}" rel=dc:a href="{reference}">'))
    drop_in(f'<a itemscope rel=license class=h-card href="{reference}">', base)


def check_selector(data: bytes) -> None:
    """What matches does not depend on where the search starts or stops."""
    css, _, html = data.decode(errors="replace").partition("\n")
    document = turbohtml.parse(html, limits=LIMITS)
    try:
        found = document.select(css)
    except ValueError:
        return
    assert document.select_one(css) == next(iter(found), None)
    for scope in document.select("body, body > :last-child"):
        assert scope.select(css) == [each for each in scope.select("*") if each in found]


def check_decoding(data: bytes) -> None:
    check_levels(data[1:], ENCODINGS[sum(data[:1]) % len(ENCODINGS)])
    check_levels(data.decode("utf-16-le", "ignore") + data.decode("latin-1"))
    if not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        assert tree_of(data, "utf-8")[1] == tree_of(data.decode(errors="replace"), None)[1]


def check_summaries(html: bytes) -> None:
    """Each summary is a record that survives pickling and JSON, with a source for just the fields that it has."""
    assert isinstance(whole := without_unfinished_tail(html), str) or html.startswith(whole)
    document = turbohtml.parse(html, limits=LIMITS)
    records: list[Any] = [schema.preview(document, base_url=BASE)]
    for summary, selectors in SUMMARIES.items():
        records += [summary(document, base_url=BASE), summary(document, locale="de-CH", selectors=selectors)]
    for record in filter(None, records):
        fields = json.loads(json.dumps(record.to_dict()))
        assert fields.pop("confidence", {}).keys() <= fields["sources"].keys()
        assert set(fields.pop("sources")) == {name for name, value in fields.items() if value not in (None, [], {})}
        assert pickle.loads(pickle.dumps(record)) == record
    json.dumps([each.to_dict() for each in document.products()])
    for kind, field in (("product", "price"), ("product", "sku"), ("article", "authors"), ("article", "published")):
        assert sum(candidate.confidence for candidate in document.explain(kind, field)) <= 1


def check_archive(data: bytes) -> None:
    """The records, and any damage, do not depend on where the chunks end."""

    def read(size: int) -> Iterator[object]:
        chunks = (data[start : start + size] for start in range(0, len(data), size))
        try:
            yield from ((each._replace(record=None), start) for each, start in Archive(chunks, None, 0, "a", 1000))
        except ReadError as error:
            yield str(error)

    assert list(read(1)) == list(read(7)) == list(read(1 << 20))


CHECKS = [
    check_page,
    check_page,
    check_page,
    check_page,
    check_page,
    check_block,
    check_urls,
    check_decoding,
    check_selector,
    check_json_ld,
    check_summaries,
    check_archive,
]


def check(data: bytes) -> None:
    """Raises only where there is a fault."""
    with contextlib.suppress(turbohtml.LimitError, turbohtml.NotHTMLError):
        CHECKS[sum(data[:1]) % len(CHECKS)](data[1:])


def seeds() -> Iterator[bytes]:
    pages = [page.html for page in corpus.pages(corpus.EXAMPLES)]
    pages += [case["html"].encode() for case in corpus.json_lines(corpus.ROOT / "tests/formats/field-faults.jsonl")]
    for html in pages:
        yield b"\0" + html
        for script in turbohtml.parse(html).select("script"):
            yield b"\5" + script.text.encode()
            yield b"\11" + script.text.encode()
    yield (
        b'\11{"@context":["c",{"@vocab":"v:","T":{"@context":{"l":{"@container":"@list"}}}}],"@type":"T","l":[[1.5]],'
        b'"m":{"x":{"j":[{}]}}}\0{"@context":{"m":{"@id":"v:m","@container":"@id"},"j":{"@id":"v:j","@type":"@json"}}}'
    )
    yield b'\10a > b ~ :not(.c, [d*="e" i]):has(+ #f g):nth-child(-2n+3 of :is(i))\n<a><b></b><i></i><p id=f><g>'
    cases = corpus.json_lines(corpus.ROOT / "tests/summaries/summary-faults.jsonl")
    yield from (b"\12" + html for html in [*pages, *(case["html"].encode() for case in cases)])
    yield b"\6http://a/b/c/d;p?q ../g?y#s"
    response = b"HTTP/1.1 200 OK\r\nContent-Type :\r\n text/html\r\nContent-Length: 3\r\n\r\n<p>"
    yield bytes([CHECKS.index(check_archive)]) + warc_record(response, BASE) * 2
    for index in range(len(ENCODINGS)):
        yield bytes([7, index]) + "<p title='é€あ'>日本語, 한국어, русский \U0001f375".encode(
            ENCODINGS[index], "ignore"
        )


def main() -> None:
    import atheris

    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds()):
        (folder / f"seed-{number}").write_bytes(seed)
    words = folder.with_suffix(".dict")
    words.write_text("".join(f'"{word}"\n' for word in WORDS))
    logging.disable(logging.CRITICAL)
    extruct.set_limits(LIMITS)
    atheris.Setup([*sys.argv, f"-dict={words}", "-max_len=3000", "-timeout=10"], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
