import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import turbohtml_lexbor as turbohtml
from turbohtml_lexbor import extruct, parse


def script(text, kind="application/ld+json"):
    return f'<script type="{kind}">{text}</script>'


def read(text, **options):
    return parse(script(text)).structured_data(**options)


@pytest.mark.parametrize("kind", ["APPLICATION/LD+JSON", " application/ld+json\n", "application/ld+json ; charset=x"])
def test_the_type_is_matched_loosely(kind):
    assert parse(script('{"a": 1}', kind) + script('{"b": 2}', "application/json")).json_ld() == [{"a": 1}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("", []), (" \n", []), ("null", []), ('"a"', []), ("{}", [{}]), ('[1, {"a": 1}, [{"b": 2}], null]', [{"a": 1}])],
)
def test_only_objects_count(text, expected):
    assert read(text, errors="strict") == turbohtml.StructuredData(json_ld=expected)


A = {"a": "x"}
REPAIRS = [
    ('{"a": "x\ny\tz\x01"}', [{"a": "x\ny\tz\x01"}], "control characters"),
    ('/* c */ {"a": /* " */ "x" // "d",\n}', [A], "comments"),
    ('{"u": "http://a/*b*/", <!-- c --> "a": "x"}', [{"u": "http://a/*b*/", **A}], "comments"),
    ('<!-- {"old": 1} -->\n{"a": "x"}', [A], "comments"),
    ('<!--\n{"a": "x"}\n//-->', [A], "wrapper"),
    ('<!-- {"a": "-->"} -->', [{"a": "-->"}], "wrapper"),
    ('<![CDATA[{"a": "x"}]]>', [A], "wrapper"),
    ('//<![CDATA[{"a": "x"}//]]>', [A], "wrapper"),
    ('/*<![CDATA[*/{"a": "x"}/*]]>*/', [A], "comments"),
    ('{"a": ["1", 2,], "b": "3",}', [{"a": ["1", 2], "b": "3"}], "extra commas"),
    ('{"a": [,1,,2]}', [{"a": [1, 2]}], "extra commas"),
    ('{"a": "x"\n "b": {} "c": [{} {}]}', [{**A, "b": {}, "c": [{}, {}]}], "missing commas"),
    ('{"a": "x"}}]; ', [A], "stray text"),
    ('{"a": "x"} and so on {', [A], "stray text"),
    ('{"a": "x"} {"b": ', [A], "was skipped"),
    ('{"a": "x"}, "b": "y"}', [A], "was skipped"),
    ("{&quot;a&quot;: &quot;a&notes;b&quot;}", [{"a": "a&notes;b"}], "entities"),
    ("""{"a": "The 'b", a c", "b": 1}""", [{"a": "The 'b\", a c", "b": 1}], "inner quotes"),
    ('{"a": "a "b"} c", "b": 1}', [{"a": 'a "b"} c', "b": 1}], "inner quotes"),
    ('{"a": "see "//b" now",\n"b": 1}', [{"a": 'see "//b" now', "b": 1}], "inner quotes"),
    ('{"a": "Say "x", then: "y" ok"}', [{"a": 'Say "x", then: "y" ok'}], "inner quotes"),
    ('{"a": "x"}{"b": 1},\n[{"c": 2}]', [A, {"b": 1}, {"c": 2}], "several values"),
    ("{&quot;a&quot;: &quot;?b&copy=1 &amp; &#233;&quot;}", [{"a": "?b&copy=1 & é"}], "entities"),
    ("&#123;&#34;a&#34;:&#34;x&#34;,&#125;", [A], "entities"),
    (r'{"a": "it\'s \x41\u{1F375} \& \u00e9\n"}', [{"a": "it's A\U0001f375 & é\n"}], "escapes"),
    (r'{"a": "C:\Users\u12 \d"}', [{"a": r"C:\Users\u12 \d"}], "escapes"),
    ("""{'a': 'say "x"', 'b': ['it's', '&quot;']}""", [{"a": 'say "x"', "b": ["it's", "&quot;"]}], "single-quoted"),
    ('{"a": ""x" and "y"", "b": 1}', [{"a": '"x" and "y"', "b": 1}], "inner quotes"),
    ('{"a": "Say "x", then "y": now", "b": 1}', [{"a": 'Say "x", then "y": now', "b": 1}], "inner quotes"),
    ('{"a": ["9" pan", "a "big" one", "12""]}', [{"a": ['9" pan', 'a "big" one', '12"']}], "inner quotes"),
    ('{"a": "<a href="//b/">c</a>"\n}', [{"a": '<a href="//b/">c</a>'}], "inner quotes"),
    ('{@type: "x", a: -1.5e3}', [{"@type": "x", "a": -1500.0}], "unquoted keys"),
    ('\ufeff{\u00a0"a": "x\u00a0"}', [{"a": "x\u00a0"}], "spaces"),
]


@pytest.mark.parametrize(("text", "expected", "cause"), REPAIRS)
def test_repairs(text, expected, cause):
    data = parse(script("{}") + script(text)).structured_data()
    [problem] = data.problems
    assert data.json_ld == [{}, *expected]
    assert (problem.format, problem.repaired) == ("json_ld", True)
    assert "block 2" in problem.message
    assert cause in problem.message
    assert extruct.extract(script(text))["json-ld"] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Template failed",
        '{"a": ',
        '{"a": "x"',
        '{"a": }',
        '{"a": , "b": 1}',
        '{"a": undefined}',
        '{"a": {{ price }}}',
        '{"a": 012}',
        '{"a": [1 000]}',
        '{"a": "x, "b": "y"}',
        '{"a": ["x", missing, "y"]}',
        '{"a": ["1", missing, "y"]}',
        '{"a": ["x" "y"]}',
        '{"a": ["say "x", "y" now"]}',
        '{"a": "{"b": "c"}"}',
        '{"a": [1}',
        '{"a": "x", b: undefined, "c": "y"}',
        '{"a": "10", "b": x"}',
        '{"a": "10", "b" "x"}',
        '{"a": "10", "b"}',
        '/* {"a": 1} */',
        'var a = {"a": 1}',
        '"""""',
        '{"a": ' + "9" * 5000 + "}",
    ],
)
def test_a_block_with_no_one_reading_is_skipped_alone(text):
    data = parse(script(text) + script('{"a": "x"}')).structured_data()
    assert data.json_ld == [A]
    assert [(problem.repaired, "block 1" in problem.message) for problem in data.problems] == [(False, True)]


def test_skip_and_strict():
    data = read('{"a": 1,}', errors="skip")
    assert (data.json_ld, [problem.repaired for problem in data.problems]) == ([], [False])
    with pytest.raises(turbohtml.JSONLDError, match=r"block 1.*line 1") as caught:
        parse(script('{"a": 1,}')).json_ld(errors="strict")
    assert isinstance(caught.value, ValueError)


def test_nesting_is_limited_but_brackets_in_strings_do_not_count():
    def nested(depth):
        return '{"a":' * depth + '"[[[\\"{{{"' + "}" * depth

    assert read(nested(256)).json_ld == [json.loads(nested(256))]
    assert "max_json_depth" in read(nested(257)).problems[0].message
    assert not read("//" + "\n" + nested(257)).json_ld
    roomy = turbohtml.Limits(max_json_depth=10**6)
    assert parse(script(nested(300)), limits=roomy).json_ld() == [json.loads(nested(300))]
    assert "recursion" in parse(script(nested(500_000)), limits=roomy).structured_data().problems[0].message


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=4),
    max_leaves=12,
)
objects = st.dictionaries(st.text(max_size=5), values, max_size=4)


def dumps(value, **options):
    return json.dumps(value, **options).replace("<", "\\u003c")


@given(objects, st.booleans(), st.sampled_from([None, 1]))
def test_valid_json_is_what_json_loads_gives(value, ensure_ascii, indent):
    text = dumps(value, ensure_ascii=ensure_ascii, indent=indent)
    assert read(text) == turbohtml.StructuredData(json_ld=[json.loads(text)])


@given(objects, st.sampled_from(["{};", "/* c */{}", "<!--{}-->", "//<![CDATA[\n{}\n//]]>", "{}}}"]))
def test_repair_leaves_the_valid_part_untouched(value, wrapper):
    assert read(wrapper.format(dumps(value, ensure_ascii=False))).json_ld == [value]


FRAGMENTS = r"""{ } [ ] , : " "a" "a": 0 1 5 - . e E + 9999999999 123456789012345678 1e308 \ \u \n d83d 00e9
\ud83d \ude00 é 😀 / true false null NaN Infinity""".split()


@settings(max_examples=500)
@given(
    st.sampled_from(['{"a":%s}', '{"a":"%s"}', '{"a":[%s]}', "{%s}", '{"a":1%s}', '{"%s":1,"b":2,"a":3}']),
    st.lists(st.sampled_from([*FRAGMENTS, " ", "\n", "\x01", "x" * 17]), max_size=6),
)
def test_exactly_the_texts_that_json_loads_takes_are_read(template, fragments):
    text = template % "".join(fragments)
    try:
        expected = [json.loads(text)]
    except ValueError:
        expected = []
    assert repr(read(text, errors="skip").json_ld) == repr(expected)


@pytest.mark.parametrize(
    "number",
    "0 -0 -0.0 0e0 1E2 0.1 4.35 1e22 1e23 1e-22 9007199254740993 9007199254740993.0 999999999999999999 "
    "-9223372036854775809 2.2250738585072011e-308 5e-324 2e-324 1e400 -1e400 0e99999999999999999999999 NaN -Infinity "
    f"0.{'0' * 400}1e401 {'1' * 400}.5e-399".split(),
)
def test_numbers_are_those_of_json_loads(number):
    text = f'{{"a": [{number}]}}'
    assert read(text).json_ld == [json.loads(text)]
    assert repr(read(text).json_ld) == repr([json.loads(text)])


def test_keys_that_share_a_place_in_the_cache_stay_apart():
    value = {f"a{n:04}m{n % 7:04}yz": {"@type": f"a{n:04}m{n % 7:04}yz"} for n in range(3000)}
    assert read(json.dumps(value)).json_ld == [value]


def test_a_block_of_small_values_fits_the_default_limits():
    assert len(read('{"a":[' + "0," * 1_200_000 + "0]}").json_ld[0]["a"]) == 1_200_001


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('\n {"é": 1,\n "b": [2,\n]}', (4, 9)),
        ('\n{"a": "x"\n  "b": 1}', (4, 3)),
        ('\n{"a":\n   undefined}', (4, 4)),
        ('\n{"a":\n "cut short', (4, 2)),
        ('\n\n{"a": "😀\\q"}', (4, 9)),
        ("\n\n" + "[" * 300, (4, 257)),
    ],
)
def test_a_problem_is_placed_at_the_fault(text, place, newline):
    page = parse(("<p>é\n" + script(text)).replace("\n", newline).encode())
    [problem] = page.structured_data().problems
    assert (problem.line, problem.column) == place
    assert (problem.message, *place) in [(each.message, each.line, each.column) for each in page.graph().problems]
    with pytest.raises(turbohtml.JSONLDError) as caught:
        page.json_ld(errors="strict")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.code, error.line, error.column) == (str(caught.value), "invalid script element", *place)
