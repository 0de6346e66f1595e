"""The names in extruct's modules, what programs override in its classes, and calls that stop parsing early."""

import inspect
import pkgutil
import random
from importlib import import_module

import extruct
import pytest

from tests.support import agreement
from turbohtml_lexbor import extruct as ours

PAGE = """<html><head><meta property=og:title content=T><meta property=my:a content=A><meta name=dc.title content=T>
<script type=application/ld+json>{"a": 1}</script></head><p itemscope class=h-card><b itemprop=name>N</b>"""
EXTRACTORS = {
    "microdata": "w3cmicrodata.MicrodataExtractor",
    "json-ld": "jsonld.JsonLdExtractor",
    "opengraph": "opengraph.OpenGraphExtractor",
    "microformat": "microformat.MicroformatExtractor",
    "rdfa": "rdfa.RDFaExtractor",
    "dublincore": "dublincore.DublinCoreExtractor",
}
# These configure, or stand in for, libraries that the drop-in does not use. docs/extruct.md says so.
LEFT_OUT = {"cleaner", "initial_context", "rdflib_logger", "lxmlDomNodeType"}
LEFT_OUT |= {"DomElementUnicodeResult", "DomHtmlElementClassLookup", "DomHtmlMixin", "DomTextNode"}


def class_of(package, syntax):
    module, name = EXTRACTORS[syntax].split(".")
    return getattr(getattr(package, module), name)


def steps_of(syntax):
    """extruct defines _xp_clean_text, but never uses it."""
    members = {name for name in vars(class_of(extruct, syntax)) if not name.startswith("__")}
    return sorted(members - {"extract", "extract_items", "_xp_clean_text"})


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(extruct.__path__)])
def test_every_public_name_that_a_module_defines_is_there(name):
    theirs, module = import_module(f"extruct.{name}"), import_module(f"{ours.__name__}.{name}")
    source = inspect.getsource(theirs)
    for key, value in vars(theirs).items():
        is_defined = any(f"\n{start}" in source for start in (f"{key} =", f"def {key}(", f"class {key}"))
        if is_defined and not key.startswith("_") and key not in LEFT_OUT:
            assert hasattr(module, key), key
            if inspect.isclass(value):
                assert {member for member in vars(value) if member[0] != "_"} <= set(dir(getattr(module, key)))


def test_the_comment_pattern_and_get_docid():
    for text in ["  // a\n{}", "<!-- a -->{}", '{"a": "//b"}']:
        assert ours.jsonld.HTML_OR_JS_COMMENTLINE.sub("", text) == extruct.jsonld.HTML_OR_JS_COMMENTLINE.sub("", text)
    assert ours.MicrodataExtractor().get_docid("node", {"node": 3}) == 3


@pytest.mark.parametrize(("syntax", "name"), [(syntax, name) for syntax in EXTRACTORS for name in steps_of(syntax)])
def test_an_overridden_step_is_refused_by_name(syntax, name, monkeypatch):
    base = class_of(ours, syntax)
    extractor = type("Mine", (base,), {name: lambda *arguments: None})()
    with pytest.raises(NotImplementedError, match=f"Mine overrides {name},"):
        extractor.extract(PAGE)
    with pytest.raises(NotImplementedError, match=name):
        list(extractor.extract_items(ours.utils.parse_html(PAGE, None), None))
    monkeypatch.setattr(base, name, lambda *arguments: None, raising=False)
    with pytest.raises(NotImplementedError, match=name):
        ours.extract(PAGE, errors="ignore")


@pytest.mark.parametrize("syntax", EXTRACTORS)
def test_extract_calls_a_subclass_s_extract_items(syntax):
    def results(package):
        class Mine(class_of(package, syntax)):
            def extract_items(self, document, base_url=None, **options):
                return [isinstance(document, str), base_url, *super().extract_items(document, base_url, **options)]

        return Mine().extract(PAGE, "https://example.com/")

    assert results(ours) == results(extruct)


def test_a_namespace_added_to_opengraph_s_is_read(monkeypatch):
    for package in (ours, extruct):
        monkeypatch.setitem(vars(package.opengraph)["_OG_NAMESPACES"], "my", "https://example.com/ns#")
    assert ours.extract(PAGE, syntaxes=["opengraph"]) == extruct.extract(PAGE, syntaxes=["opengraph"])


@pytest.mark.parametrize(
    ("page", "is_malformed"),
    [
        (PAGE, False),
        ("<b itemscope><i itemprop=a itemscope></i></b>text<p itemscope>", False),
        ("<html><p itemscope></p></html><p itemscope>", True),
        ("<html><p itemscope>" + "<div>" * 3000 + "<i itemscope>", True),  # libxml2 gives up on the way down
    ],
    ids=range(4),
)
def test_each_item_has_its_own_lxml_element(page, is_malformed):
    if is_malformed:
        agreement.require_current_libxml2()

    def described(item):
        nested = [described(value) for value in item.get("properties", {}).values() if isinstance(value, dict)]
        return item["htmlNode"].tag, dict(item["htmlNode"].attrib), nested

    found, expected = (
        package.extract(page, syntaxes=["microdata"], return_html_node=True)["microdata"] for package in (ours, extruct)
    )
    assert [*map(described, found)] == [*map(described, expected)] != []


def test_asking_for_fewer_syntaxes_changes_none_of_them():
    pieces = [
        *("<html>", "</html>", "<head prefix='my: http://ogp.me/m#'>", "</head>", "<body>", "</body>", "<p>", "x"),
        *("<meta property=og:a content=1>", "<META property=my:b content=2>", "<title>", "</title>", "<!--", "-->"),
        *('<script type=application/ld+json>[{"a": 1}]</script>', "<p ITEMSCOPE>", "<i itemscope itemref=a>"),
        *("<b id=a itemprop=b>", " " * 40),
    ]
    generator = random.Random(1)
    for _ in range(1500):
        page = "".join(generator.choices(pieces, k=generator.randrange(1, 10)))
        whole = ours.extract(page, errors="ignore")
        for syntaxes in (["opengraph"], ["json-ld"], ["microdata", "json-ld", "opengraph"]):
            expected = {syntax: items for syntax, items in whole.items() if syntax in syntaxes}
            assert ours.extract(page, errors="ignore", syntaxes=syntaxes) == expected, page
