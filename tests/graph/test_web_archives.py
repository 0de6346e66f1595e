"""Pages saved from a web archive, which puts its own prefix before every URL, even one that only names a vocabulary."""

import json

import pytest

import turbohtml_lexbor as turbohtml

PREFIXES = [
    "https://web.archive.org/web/20200808063632/",
    "http://web.archive.org/web/20200808063632id_/",
    "https://wayback.archive-it.org/1234/20200808063632/",
    "//web.archive.org/web/20200808063632/",
    "/web/20200808063632mp_/",
]
BASE = "https://web.archive.org/web/20200808063632/https://shop.example/"
CONTEXTS = {"https://v.example/context": {"@context": {"name": "https://v.example/name"}}}


def script(block):
    return f'<script type="application/ld+json">{json.dumps(block)}</script>'


PAGES = [
    script({"@context": "~http://schema.org", "@type": "Product", "name": "a"}),
    script({"@context": "~https://schema.org/", "@type": "~https://schema.org/Product", "name": "a"}),
    script({"@context": ["~http://www.schema.org", {"@language": "en"}], "name": "a"}),
    script({"@context": {"@import": "~https://schema.org"}, "name": "a"}),
    script({"@context": "~https://v.example/context", "name": "a"}),
    script({"@context": {"@vocab": "~https://schema.org"}, "@type": "Product", "name": "a"}),
    script({"@context": {"@vocab": "~https://v.example/"}, "@type": "T", "name": "a"}),
    script({"@context": {}, "@type": "~https://v.example/T", "https://v.example/name": "a"}),
    '<p vocab="~https://schema.org" typeof="Product"><b property="name">a</b>',
    '<p itemscope itemtype="~https://schema.org/Offer"><link itemprop="availability" href="~https://schema.org/InStock">',
]
WITH_SCHEME = [
    script({"@context": {"s": "~http://schema.org", "v": "~https://v.example/"}, "s:name": "a", "v:name": "b"}),
    script({"~https://v.example/n": {"@value": "1", "@type": "~http://www.w3.org/2001/XMLSchema#integer"}}),
    '<p itemscope itemtype="~http://data-vocabulary.org/Breadcrumb"><b itemprop="title">a</b>',
    '<html prefix="og: ~http://ogp.me/ns#"><meta property="og:title" content="a">',
]


@pytest.mark.parametrize(
    ("page", "prefix"),
    [(page, prefix) for page in PAGES for prefix in PREFIXES] + [(page, PREFIXES[0]) for page in WITH_SCHEME],
)
def test_an_archived_page_has_the_graph_of_the_original(page, prefix):
    original = turbohtml.parse(page.replace("~", "")).graph(BASE, contexts=CONTEXTS)
    archived = turbohtml.parse(page.replace("~", prefix)).graph(BASE, contexts=CONTEXTS)
    assert original.quads
    assert archived.quads == original.quads
    assert archived.problems
    assert all(problem.repaired for problem in archived.problems)


def test_the_urls_of_things_keep_the_archive():
    block = {"@context": PREFIXES[0] + "http://schema.org", "@id": BASE + "#a", "url": BASE + "kettle"}
    [quad] = turbohtml.parse(script(block)).graph().quads
    assert (quad.subject, quad.object) == (BASE + "#a", BASE + "kettle")


@pytest.mark.parametrize(
    "prefix",
    ["https://a.example/2020080806363/", "https://a.example/x20200808063632/", "https://a.example/?/20200808063632/"],
)
def test_other_urls_are_left_alone(prefix):
    [quad] = turbohtml.parse(script({prefix + "http://schema.org/name": "a"})).graph().quads
    assert quad.predicate == prefix + "http://schema.org/name"


def test_only_repair_reads_through_an_archive():
    page = turbohtml.parse(PAGES[0].replace("~", PREFIXES[0]))
    with pytest.raises(turbohtml.JSONLDError, match="loading remote context failed"):
        page.graph(errors="strict")
