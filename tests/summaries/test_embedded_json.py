"""`Document.embedded_json`, and the search for keys that the summaries use."""

import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turbohtml_lexbor import LimitError, Limits, parse
from turbohtml_lexbor._embedded_json import Keys, values_under
from turbohtml_lexbor._html.tree import open_page

KEYS = Keys(["price", "pricing", "datePublished", "author"])


def state(script, attributes="", **keywords):
    return parse(f"<script {attributes}>{script}</script>", **keywords).embedded_json()


def search(html, *arguments, limits=None):
    return values_under(open_page(html, None, None, limits), KEYS, *arguments)


@pytest.mark.parametrize(
    ("attributes", "text", "expected"),
    [
        ('id="__NEXT_DATA__" type="application/json"', '{"a": [1]}', {"__NEXT_DATA__": {"a": [1]}}),
        ('name="config" type="Text/JSON; charset=utf-8"', "[1]", {"config": [1]}),
        ('type="application/x-shop+json"', '<!--{"a": 1,}-->', {"script[0]": {"a": 1}}),
        ('type="application/json" id="x"', "{&quot;a&quot;: 1}", {"x": {"a": 1}}),
        ('type="text/x-magento-init"', '{"*": {}}', {"script[0]": {"*": {}}}),
        ('type="rocketlazyloadscript"', "var cart = [1]", {"cart": [1]}),
        ('type="module"', "export const cart = [1]", {"cart": [1]}),
        ('type="application/ld+json"', '{"a": 1}', {}),
        ('type="importmap"', '{"imports": {"a": "b"}}', {}),
        ('type="text/template"', "{{ cart = [1] }}", {}),
        ('type="application/json"', '{"a": ', {}),
    ],
)
def test_script_types(attributes, text, expected):
    assert state(text, attributes) == expected


def test_a_repeated_id_loses_nothing():
    page = parse("<script></script>" + "".join(f'<script id=a type="application/json">[{n}]</script>' for n in (1, 2)))
    assert page.embedded_json() == {"a": [1], "script[2]": [2]}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('window.__STATE__ = {"a": 1};', {"__STATE__": {"a": 1}}),
        ("window['app-state'] = [1]; self [ \"b\" ].c = [2]", {"app-state": [1], "b.c": [2]}),
        (
            "let a = 1, b = 'x'\nconst c = true\nShop.currency = {a: 1}",
            {"a": 1, "b": "x", "c": True, "Shop.currency": {"a": 1}},
        ),
        ("var cart = [1]; cart = [2]", {"cart": [2]}),
        ("var cart = [1]; var cart = cart || [2]; window.user = window.user ?? [3]", {"cart": [1], "user": [3]}),
        ("var cart = options || [2], empty = {}, none = null", {}),
        ("<!--\nvar cart = [1]\n//-->", {"cart": [1]}),
        ("/* <![CDATA[ */ var cart = [1]; /* ]]> */", {"cart": [1]}),
        (
            "(function () { var config = {a: 1}, e = {b: 2}, count = 3; window.id = 4 })()",
            {"config": {"a": 1}, "id": 4},
        ),
        ("var größe = {höhe: 1}", {"größe": {"höhe": 1}}),
        ("var sum = 1 + 2, list = [1].concat(x), text = 'a' + b, first = [1][0], call = f({a: 1})", {}),
        ("total += 1; if (total == [1] || total >= 2) run = x => ({a: 1}); f().name = [1]; rows[i] = [1]", {}),
        ("window.location.href = '/cart'; document.cookie = 'a=1'", {}),
        ("var methods = {open() {}, close: function () {}}", {}),
        ("// var a = [1]\n/* var b = [2] */ f('var c = [3]', `${`var d = [4]`}`, /var e = [5]/)", {}),
        ("f(/['\"/]/, a / 2, i++ / 2); var cart = [1]; g(b / 3)", {"cart": [1]}),
        ("function f() { return /'/.test(x) } var cart = [1]", {"cart": [1]}),
        ("f('unclosed\nvar cart = [1]; var cut = {a: [1", {"cart": [1]}),
    ],
)
def test_assignments(script, expected):
    assert state(script) == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("window.dataLayer = window.dataLayer || []; dataLayer.push({a: 1}); window.dataLayer.push({b: 2})", "ab"),
        ("dataLayer = [{a: 1}]; dataLayer.push({b: 2})", "ab"),
        ("dataLayer.push({a: 1}); dataLayer = [{b: 2}]", "ab"),
        ("(window.dataLayer = window.dataLayer || []).push({a: 1}, {b: 2})", "ab"),
        ("function gtag() { dataLayer.push(arguments) } $(function () { dataLayer.push ({a: 1}) })", "a"),
        ("""window["dataLayer"].push(JSON.parse('{"b": 2}'))""", "b"),
    ],
)
def test_data_layer(script, expected):
    assert state(script) == {"dataLayer": [{key: " ab".index(key)} for key in expected]}


@pytest.mark.parametrize(
    ("literal", "expected"),
    [
        ("{a: 'it\\'s \"so\"', 'b': `x\ny`, 3: \"\\x41\\u{1F600}\",}", {"a": 'it\'s "so"', "b": "x\ny", "3": "A😀"}),
        ("[!0, !1, null, undefined, void 0, NaN]", [True, False, None, None, None, None]),
        (
            "[.5, -.5, 5., 1e3, 1E-2, 0xFF, -1, 0, 010, 1n, - 1]",
            [0.5, -0.5, 5, 1000, 0.01, 255, -1, 0, None, None, None],
        ),
        ("{ // one\n a: 1, /* b: 2, */ c: 'http://x/*' }", {"a": 1, "c": "http://x/*"}),
        (
            "{a: f(1, {b: '}'}), c: function () { x; return [1, 2] }, d: 'x' + y, e: 1}",
            {"a": None, "c": None, "d": None, "e": 1},
        ),
        ("{...rest, a, [b]: 1, c() { return 1 }, get d() {}, e: 1}", {"e": 1}),
        (
            "{a: [!0, 'x'].join(), b: x ? 1 : 2, c: /,}/g, d: `${x}`, e: 1}",
            {"a": None, "b": None, "c": None, "d": None, "e": 1},
        ),
        ("{a: '9\" pan', b: ['x\", \"y']}", {"a": '9" pan', "b": ['x", "y']}),
        ("['YQ=='// one\n, 'b']", ["YQ==", "b"]),
        ("{a: [], b: null}", {"a": [], "b": None}),
        ("'\\x3cb\\x3e'", "<b>"),
        ('JSON.parse("{\\"a\\": \\"\\\\u00e9\\\\\\"\\"}")', {"a": 'é"'}),
        ("JSON.parse('{\\x22a\\x22: \\u0022it\\'s\\u0022}') || {}", {"a": "it's"}),
        ('JSON.parse(String.raw`["a\\"b"]`)', ['a"b']),
        ("jQuery.parseJSON(`[1]`)", [1]),
        ('JSON.parse(decodeURIComponent("%7B%22a%22%3A%22%C3%A9%22%7D"))', {"a": "é"}),
        ("{a: JSON.parse('[1]'), b: JSON.parse('[1'), c: JSON.parse(x)}", {"a": [1], "b": None, "c": None}),
    ],
)
def test_javascript_literals(literal, expected):
    assert state(f"var value = {literal}; var next = [1]") == {"value": expected, "next": [1]}


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=4),
    max_leaves=10,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(JSON_VALUES)
def test_any_json_comes_back_in_each_form(value):
    text = json.dumps([value]).replace("<", "\\u003c")
    script = f"one = {text}; two = JSON.parse({json.dumps(text)}); three = {{a: {text}, b: f(), c: 1,}}"
    assert state(script) == {"one": [value], "two": [value], "three": {"a": [value], "b": None, "c": 1}}


TOKENS = """x= window. dataLayer.push( JSON.parse( decodeURIComponent( String.raw { } [ ] ( ) , : ; " ' ` ${ \\ /
    // /* */ + - . ! || price 0 .5 0x 1e %ff \\ud800 é null""".split()


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*TOKENS, " ", "\n"]), max_size=30).map("".join))
def test_any_script_gives_json(script):
    json.dumps(state(script), allow_nan=False)
    assert all(path for path, *_ in search(f"<script>{script}</script>"))


@pytest.mark.parametrize(("script", "attributes"), [("x = [[[1]]]", ""), ("[[[1]]]", "type=application/json")])
def test_nesting_past_the_limit_is_an_error(script, attributes):
    assert state(script, attributes, limits=Limits(max_json_depth=3))
    with pytest.raises(LimitError, match="max_json_depth"):
        state(script, attributes, limits=Limits(max_json_depth=2))


@pytest.mark.parametrize(
    "piece",
    ["x={", "x='\\n';", "x=JSON.parse('", "`${", "/[", "/*", "a.b", "x=[!0,", "dataLayer.push({a:'\\n'});", "_"],
)
def test_work_is_linear(piece):
    script = piece * 20_000
    limits = Limits(max_extraction=24 * len(script), max_json_depth=50_000)
    assert set(state(script, limits=limits)) <= {"x", "dataLayer"}


def test_a_long_name_cannot_be_repeated_without_bound():
    with pytest.raises(LimitError, match="max_extraction"):
        state("a" * 20_000 + ".push(" + "1," * 20_000 + ")")


def test_values_under_gives_path_value_name_and_offset():
    data = {"product": {"pricing": {"now": 8.40, "tax": {"rate": 1}}, "name": "Tea"}, "others": [{"PRICE": "3"}]}
    html = f'<p><script id=d type="application/json">{json.dumps(data)}</script>'
    assert search(html) == [
        (("d", "product", "pricing", "now"), Decimal("8.4"), "Tea", 3),
        (("d", "others", 0, "PRICE"), "3", None, 3),
    ]
    assert len(search(html, 1)) == 1


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("post = {title: 'T', author: [{name: 'Al'}]}", [(("post", "author", 0, "name"), "Al", "T")]),
        ('post = JSON.parse("{\\"date_published\\" : \\"2024\\"}")', [(("post", "date_published"), "2024", None)]),
        ("item['price'] = 5", [(("item.price",), 5, None)]),
        ("item = {oldprice: 1, price: '', author: null, pricing: 1e999999, priced: 2}", []),
    ],
)
def test_values_under_in_javascript(script, expected):
    assert [found[:3] for found in search(f"<script>{script}</script>")] == expected


def test_values_under_parses_only_what_has_a_key():
    other = json.dumps([[1] * 100] * 200)
    html = f"<script>menu = {other}</script><script>list = {other}; item = {{price: 2}}</script>"
    assert [found[1] for found in search(html, limits=Limits(max_extraction=len(html) // 4))] == [2]


def test_values_under_warns_at_a_limit():
    html = f"<script>a = {{price: 1}}</script><script>b = {{price: {[1] * 5000}}}</script>"
    with pytest.warns(RuntimeWarning, match="max_extraction"):
        assert [found[1] for found in search(html, limits=Limits(max_extraction=5000))] == [1]
