"""Every shortcut against the plain path, on pages built to fool it."""

import contextlib
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import turbohtml_lexbor as turbohtml
from tests.support import fuzz, hostile
from turbohtml_lexbor._formats.microformats import classic
from turbohtml_lexbor._html import parser

PIECES = [
    *"<script> </script> </SCRIPT </scriptx> <script/> <!--<script> <!-- --> --!> <!--> <style> </style>".split(),
    "</style/",
    *"< </ </> <! <? > /> = ' \" & &amp; &amp &notit; &#x41 &#0; &#x80; &nGt; &copy= - ! a é / <![CDATA[ ]]>".split(),
    *"<table> <tr> <td> </table> <b> </b> <a> <p> </p> <svg> </svg> <math> <select> <template> </template>".split(),
    *"<title> </title> <textarea> <noscript> <plaintext> <pre> <frameset> <body> <head> </html> <xmp> <iframe>".split(),
    *[
        " ",
        "\n",
        "\r",
        "\r\n",
        "\t",
        "\f",
        "\0",
        "\x0b",
        "x" * 17,
        "<p a",
        "<P A=b c='d' e = \"f\"",
        " a-very-long-name-indeed=",
    ],
    *[' class="', ' a="', "&quot;", "<h1>", "<section>", "<noframes>"],
    *["<input type=hidden>", '<annotation-xml encoding="text/html">', "<!DOCTYPE html>", "<?php x ?>"],
    *["<meta name=og:a content=1>", "<META PROPERTY='og&#58;url' CONTENT=u>", "<meta/name=dc.a content=2>"],
    *["<base href=/b/>", "<meta charset=koi8-r>", "<metadata>", '<html xmlns="http://www.w3.org/1999/xhtml">'],
    *['<script type="application/ld&#43;json">{"a": "</p>"}', "<i ITEMSCOPE itemprop=a>", "<i class=h-a typeof=A>"],
    *[
        "<meta itemprop=name content=a>",
        "<meta a='>' Name=og:b content=1",
        "<meta content='",
        "<b itemScope>",
        "<Script ",
    ],
]


def check_generated(html, number):
    """Compare the levels on every page, and run the fuzzer's other checks, which take longer, on one in five."""
    (fuzz.check_levels if number % 5 else fuzz.check_page)(html.encode())


def test_generated_pages():
    generator = random.Random(1)
    for number in range(2500):
        check_generated("".join(generator.choices(PIECES, k=generator.randint(1, 30))), number)


# Every tag that tree construction has a rule for, and two that it has none for.
TAGS = """a address annotation-xml applet area article aside b base basefont bgsound big blockquote body br button
caption center code col colgroup dd desc details dialog dir div dl dt em embed fieldset figcaption figure font footer
foreignObject form frame frameset h1 h2 h6 head header hgroup hr html i iframe image img input keygen li link listing
main marquee math menu meta mi nav nobr noembed noframes noscript object ol optgroup option p param path pre rb rp rt
rtc ruby s script search section select selectedcontent small source span strike strong style summary svg table tbody td
template textarea tfoot th thead title tr track tt u ul wbr xmp x-y""".split()
ATTRIBUTES = [
    *["", "", "", " a", " a=''", " a=1 A=2", "/", " id=a class='x h-a'", " class='\r\nvcard' href=u", " type=hidden"],
    *[" viewbox=1 xlink:href=u xml:lang=a definitionurl", " xmlns=a xmlns=b", " color=red", " encoding=text/html"],
    *[' class="a"', ' class="h-a" class="b"', ' Class="h-a" id="a" ID="b"', ' a"="&quot;"', ' class="&amp;"id="a"'],
    *[" itemscope itemprop=a", " type=application/ld+json", " name=og:a content='&lt;1'"],
]
TEXTS = ["a", "a", " ", "\n", "\r\n", "&#13;", "&nbsp;", "{}", "<!--c-->", "\0", "\f"]


def random_nesting(generator, tags):
    attributes = generator.sample(ATTRIBUTES, 3)
    html, opened = "", []
    for step in generator.choices("<<<<))/tt", k=generator.randint(1, 40)):
        if step == "<":
            opened.append(generator.choice(tags))
            html += f"<{opened[-1]}{generator.choice(attributes)}>"
        elif step == "t":
            html += generator.choice(TEXTS)
        else:
            html += f"</{opened.pop() if step == ')' and opened else generator.choice(tags)}>"
    return html


# The direct construction's modes, each as the tags that lead into it and those that have rules there.
SETTINGS = {
    "<table><tr>": "table tbody thead tr td th caption template a b p svg script input form",
    "<svg>": "svg path x-y a title foreignObject desc linearGradient script style p b table td",
    "<head>": "head meta link script style title noscript template body frameset p",
    "<form>": "button select option input a b nobr font u s p li ul dd h1 h2 div object",
}


@pytest.mark.parametrize("start", SETTINGS)
def test_generated_nestings_in_each_mode(start):
    generator = random.Random(3)
    for _ in range(600):
        fuzz.check_levels(start + random_nesting(generator, generator.sample(SETTINGS[start].split(), 6)))


def test_generated_nestings():
    """A few tags at a time, so that each page has them meet in many ways."""
    generator = random.Random(2)
    for number in range(3000):
        tags = generator.sample(TAGS, 4) + generator.sample(["a", "b", "p", "div", "li", "table", "td", "svg"], 2)
        start = generator.choice(["", "<!DOCTYPE html>", "<body>"])
        check_generated(start + random_nesting(generator, tags), number)


@pytest.mark.parametrize("root", ["h-card", *sorted({*classic.VOCABULARIES} - {"reviewed-item"})])
def test_every_root_class_is_noticed_wherever_it_stands(root):
    for padding in range(70):
        for template in ['<p class="{}">', '<p id=a CLASS="{}">', '<p class="&amp; {}">', "<p class='{}'>"]:
            html = template.format(f"{'x' * padding}\t{root}") + " " * 40
            assert len(turbohtml.parse(html).microformats()) == 1
        fuzz.check_levels(f'<p class="{"x" * padding} {root}">')


@pytest.mark.parametrize("stop", ["", '"', "&", "&amp;", "&quot;", "&amp", "\r", "\0", "\xa0", "<"])
def test_a_value_ends_rightly_whatever_its_name_and_its_length(stop):
    for name, value in itertools.product([*range(1, 10), 14, 15, 16, 17, 29, 30, 31, 32], range(0, 36, 5)):
        name, value = "n" * name, "v" * value
        tags = f'<{name} {name}{stop}="{value}" {stop}{name}="{value}"><{name}{stop} {name}="{value}{stop}{value}">'
        fuzz.check_levels(f"{tags}{value}{stop}{value}</{name}>")


@pytest.mark.parametrize(
    "script",
    [
        '<SCRIPT a=">" TYPE="Application/LD+JSON">{"a": 1}</SCRIPT>',
        '<script type=application/ld&plus;json>{"a": 1}</script>',
        '<script type="application/ld+&#106;son">{"a": 1}',
        """<!-- <script a=' --><script type=application/ld+json>{"a": 1}</script>""",
        '<svg><script type=application/ld+json>{"a"<g></g>: 1}</script></svg>',
    ],
)
def test_json_ld_in_the_last_bytes(script):
    assert turbohtml.extract.structured_data("<p>x" * 100 + script, formats=["json_ld"]).json_ld == [{"a": 1}]


@pytest.mark.parametrize("markup", ["</x>", "<!--c-->", "<g/>"])
def test_positions_agree_in_an_svg_script_that_starts_with_markup(markup):
    fuzz.check_levels(f'<svg>x<script type=application/ld+json>{markup}{{"a":1,}}</script>')


def test_what_follows_the_last_json_ld_is_not_parsed():
    html = "<script type=application/ld+json>{}</script><script>1</script>" + "<div>" * 3000
    assert turbohtml.extract.structured_data(html, formats=["json_ld"]).json_ld == [{}]


@pytest.mark.parametrize("formats", [["opengraph"], ["json_ld", "dublin_core"], ["microdata", "opengraph"]])
def test_metas_that_no_format_reads_are_not_waited_for(formats):
    html = "<meta name=og:a content=1>" + "<div>" * 3000 + "<meta itemprop=name content=property><script>1</script>"
    data = turbohtml.extract.structured_data(html, formats=formats)
    assert data.opengraph == ({"og:a": "1"} if "opengraph" in formats else {})


@pytest.mark.parametrize("last", ["<p ItemScope>", "<META a='>'NAME=og:a content=1>", "<base href=//b.example>"])
def test_the_last_tag_that_matters_is_found_wherever_it_stands(last):
    for before, after in itertools.product(range(0, 70, 3), range(40)):
        html = "<meta name=og:url content=u>" + "x" * before + last + "y" * after
        expected = turbohtml.parse(html).structured_data(fuzz.BASE)
        for level in parser.SHORTCUT_LEVELS:
            with fuzz.shortcut_level(level):
                assert (
                    turbohtml.extract.structured_data(html, fuzz.BASE, formats=["microdata", "opengraph"]) == expected
                )


def test_names_that_share_a_start_or_a_slot():
    names = [f"data-a-rather-long-{number}" for number in range(2000)]
    document = turbohtml.parse("".join(f"<{name} {name}=1 {name.upper()}=2 {name}x=3>" for name in names))
    found = [(element.tag, element.attrs) for element in document.select("body *")]
    assert found == [(name, {name: "1", f"{name}x": "3"}) for name in names]


@pytest.mark.parametrize("level", ["plain", parser.SHORTCUT_LEVELS[-1]])
def test_every_search_of_a_long_chain_of_names_is_charged(level):
    short, long = (hostile.colliding_names(prefix)[:600] for prefix in ("x", "x" * 400))
    limits = turbohtml.Limits(max_parser_work=3_000_000)
    with fuzz.shortcut_level(level):
        for template in ["</{}>", "<br {}>", "</br {}=&>"]:
            assert turbohtml.parse("".join(map(template.format, short)), limits=limits).select("body")
            with pytest.raises(turbohtml.LimitError, match="max_parser_work"):
                turbohtml.parse("".join(map(template.format, long)), limits=limits)
        with pytest.raises(turbohtml.LimitError, match="max_parser_work"):
            turbohtml.parse("<p " + " ".join(short * 20), limits=limits)


@pytest.mark.parametrize("tag", ["div", "b", "td", "svg", "br"])
@pytest.mark.parametrize("limit", ["max_depth", "max_attributes"])
def test_every_level_meets_a_limit_at_the_same_point(tag, limit):
    """Around the most attributes that the fast tokenizer reads."""

    def least_limit(html):
        for value in range(1, 200):
            with contextlib.suppress(turbohtml.LimitError):
                return value, fuzz.tree_of(html, None, turbohtml.Limits(**{limit: value}))
        raise AssertionError("no limit was enough")

    for count in (1, 47, 48, 49):
        html = "<table><td>" + f"<{tag}>x" * count + f"<{tag} {' '.join(f'a{n}' for n in range(count))}>"
        with fuzz.shortcut_level("plain"):
            expected = least_limit(html)
        assert least_limit(html) == expected


def test_example_pages_cut_at_every_few_bytes(example_pages):
    for page in example_pages:
        for end in range(0, len(page.html), 23):
            fuzz.check_page(page.html[:end])


def test_metadata_in_the_last_bytes():
    html = "<meta name=og:a content=1>" + "<p>x" * 1000 + "<table><MeTa name=og:a content=2>"
    assert turbohtml.extract.opengraph(html) == {"a": "2"}


def test_a_frameset_after_the_last_meta_removes_it():
    html = "<div><meta name=og:a content=1></div><frameset>"
    assert turbohtml.extract.opengraph(html) == turbohtml.parse(html).opengraph() == {}


@pytest.mark.parametrize("template", ["{}x>", "<p title='{}'>", "<title>{}</title>"])
def test_a_reference_that_outgrows_its_name_at_the_end_of_the_buffer(template):
    for length in range(16_370, 16_390):
        text = "&lt;" + "x" * length + "&nGt;" + "y" * 30_000
        fuzz.check_levels(template.format(text))
        assert "\u226b\u20d2y" in turbohtml.parse(template.format(text)).select_one("html").html


characters = st.sampled_from(["a" * 7, "é", "€", "\U0001f375", "\ud7ff", "\U0010ffff"]).map(str.encode)
faults = st.sampled_from(
    [b"\x80", b"\xc0\x80", b"\xe0\x9f\x80", b"\xed\xa0\x80", b"\xf0\x8f\x80\x80", b"\xf4\x90\x80\x80"]
)


@settings(max_examples=500)
@given(
    st.lists(characters, max_size=60),
    st.lists(st.tuples(st.integers(0, 250), faults | st.binary(max_size=2)), max_size=1),
)
def test_utf8_validation_agrees_with_python(parts, damage):
    data = b"<p>" + b"".join(parts) + b"."
    for offset, fault in damage:
        data = data[: offset + 3] + fault + data[offset + 3 :] + b"."
    is_utf8 = not data.isascii() and data.decode(errors="ignore").encode() == data
    fuzz.check_levels(data)
    assert turbohtml.parse(data).encoding == ("utf-8" if is_utf8 else "windows-1252")


@given(st.lists(st.sampled_from(["a" * 9, "é", "\u0100", "\u8020", "\ud800", "\U00010020"]), max_size=30).map("".join))
def test_a_str_of_any_width_is_encoded_as_python_does(text):
    fuzz.check_levels(text)
    assert turbohtml.parse(text).select_one("body").text == text.replace("\ud800", "\ufffd")
