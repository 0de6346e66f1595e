"""Pages built to exhaust a parser. Runs each in a process of its own under a 1 GB cap, and prints how it ended."""

import functools
import json
import logging
import os
import string
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import turbohtml_lexbor as turbohtml
from tests.support.corpus import ROOT
from turbohtml_lexbor import extruct

BASE = "https://example.com/"


def each(template: str, count: int) -> str:
    return "".join(template.format(n=n, next=(n + 1) % count, after=n + 1) for n in range(count))


def json_ld(text: str) -> str:
    return f'<script type="application/ld+json">{text}</script>'


def itemrefs(target: str) -> str:
    return f'<p itemscope itemref="{each("r{n} ", 1000)}"></p>' * 1000 + each(target, 1000)


def colliding_names(prefix: str = "x") -> list[str]:
    """Names that Jenkins's one-at-a-time hash puts in one of 128 buckets."""

    def mix(state: int, letter: str) -> int:
        state = (state + ord(letter)) * 1025 & 0xFFFFFFFF
        return state ^ state >> 6

    def bucket(state: int) -> int:
        state = state * 9 & 0xFFFFFFFF
        return (state ^ state >> 11) % 128

    names = [("", functools.reduce(mix, prefix, 0))]
    for _ in range(4):
        names = [(name + letter, mix(state, letter)) for name, state in names for letter in string.ascii_lowercase]
    return [prefix + name for name, state in names if bucket(state) == 0]


PAGES: dict[str, Callable[[], str]] = {
    "100,000 nested elements": lambda: "<div>" * 100_000,
    "100,000 nested items": lambda: "<div itemscope itemprop=a typeof=A property=a class='h-a p-a'>" * 100_000,
    "2,000 nested items": lambda: "<div itemscope itemprop=a typeof=A property=a class='h-a p-a'>" * 2000,
    "unclosed formatting tags": lambda: "<p>" + each("<b id={n}>", 2000) + "<p>x" * 50_000,
    "a long attribute on an unclosed tag": lambda: f"<p><a title='{'x' * 1_000_000}'>" + "<p>x" * 50_000,
    "100,000 attributes": lambda: f"<p {each('a{n} ', 100_000)}>",
    "attributes merged into the root": lambda: each("<html a{n}>", 16_000) + "<html z>" * 500_000,
    "200,000 distinct names": lambda: each("<t{n}></t{n}>", 200_000),
    "60,000 options": lambda: "<select><button><selectedcontent></button>" + "<option selected>x" * 60_000,
    "text between stray end tags": lambda: "<p>" + "text</x>" * 300_000,
    "nested itemprop text": lambda: "<p itemscope>" + "<i itemprop=a>x" * 2000 + "y" * 1_000_000,
    "nested embedded markup": lambda: "<p class=h-a>" + "<span class=e-a>" * 2000 + "y" * 1_000_000,
    "one value with many names": lambda: f"<p itemscope><i itemprop='{each('a{n} ', 5000)}'>{'x' * 1_000_000}",
    "nested items with two names": lambda: "<div itemscope itemprop='a b' class='h-a p-a p-b'>" * 100,
    "an itemref cycle": lambda: (
        "<p itemscope itemref=r0></p>" + each("<p id=r{n} itemscope itemprop=a itemref=r{next}></p>", 10_000)
    ),
    "itemref diamonds": lambda: (
        "<p itemscope itemref='a0 b0'></p>"
        + each("<p id=a{n} itemscope itemprop=a itemref='a{after} b{after}'></p>", 60)
        + each("<p id=b{n} itemscope itemprop=b itemref='a{after} b{after}'></p>", 60)
    ),
    "1,000 items with 1,000 references": lambda: itemrefs("<p id=r{n} itemprop=p{n}>x</p>"),
    "1,000 items with 1,000 shared items": lambda: itemrefs("<p id=r{n} itemprop=a itemscope><i itemprop=b>x</i></p>"),
    "an include ring": lambda: each("<p class=vcard id=r{n}><a class=include href=#r{next}></a></p>", 5000),
    "include diamonds": lambda: each(
        "<p id=r{n}><i class=vcard itemref=r{after}></i><i class=vcard itemref=r{after}></i></p>", 60
    ),
    "an rdfa:copy ring": lambda: each(
        "<p typeof=A><link property=rdfa:copy href=#r{n}></p>"
        "<p resource=#r{n} typeof=rdfa:Pattern><link property=rdfa:copy href=#r{next}><i property=dc:a>{n}</i></p>",
        3000,
    ),
    "resources that all refer to each other": lambda: each(
        f"<p about=#r{{n}} typeof=foaf:Person>{each('<a property=foaf:knows href=#r{n}></a>', 100)}</p>", 100
    ),
    "10,000 prefixes": lambda: (
        f"<div prefix='{each('p{n}: http://example.com/{n}# ', 10_000)}' typeof=p0:A>"
        + each("<i prefix='q: http://q/' property=p{n}:a>x</i>", 10_000)
    ),
    "a long base for many links": lambda: (
        f"<base href='{BASE}{'x' * 1_000_000}/'><p itemscope>" + "<a itemprop=a rel=license href=a></a>" * 20_000
    ),
    "a long date read many times": lambda: f"<p class=h-a><time class='{'dt-a p-a ' * 10_000}' datetime={'1' * 10**6}>",
    "a long label included many times": lambda: (
        "<i class=vcard itemref=t></i>" * 10_000 + f"<p id=t><img class=h-a alt='{' ' * 10**6}'>"
    ),
    "long types shown many times": lambda: (
        f"<p about=#t vocab=http://x/{'v' * 10**6} typeof='a b c d'></p>"
        + "<p typeof=A><a property=p href=#t></a></p>" * 30_000
    ),
    "text that grows as a str and as JSON": lambda: (
        f"<p itemscope><i itemprop='{each('a{n} ', 75)}'>\U0001f375{chr(1) * 10**6}</i><!--{'x' * 3 * 10**6}-->"
    ),
    "names that collide in lexbor's table": lambda: "".join(f"</{name}>" for name in colliding_names()) * 100,
    "colliding names in a tag that never ends": lambda: "<p " + " ".join(colliding_names() * 100),
    "long names that collide": lambda: "".join(f"<br {name}>" for name in colliding_names("x" * 2000)),
    "many XHTML roots after many spaces": lambda: (
        " " * 4_000_000 + '<html xmlns="http://www.w3.org/1999/xhtml">' * 90_000
    ),
    "a wide annotation": lambda: f"<math><annotation-xml {each('a{n} ', 4000)} encoding=text/html>" + "<br>" * 200_000,
    "a scoped context for each of 3,000 nodes": lambda: json_ld(
        '{"@context":{"@vocab":"v:","T":{"@context":{'
        + each('"t{n}":"v:{n}",', 3000)
        + '"u":"v:u"}}},"a":['
        + each('{{"@context":{{"@language":"x-{n}"}},"@type":"T"}},', 3000)
        + "{}]}"
    ),
    "100,000-deep JSON": lambda: json_ld("[" * 100_000 + "]" * 100_000) + json_ld('{"a":' * 100_000),
    "huge integers": lambda: json_ld(f'{{"a": {"9" * 2_000_000}}}') + json_ld(f'{{"a": {"9" * 2_000_000},}}'),
    "stray quotes": lambda: json_ld('"' * 2_000_000) + json_ld('{"a":"' + '" ' * 1_000_000),
    "quotes before comments": lambda: json_ld('{"a":"' + 'x"/*' * 500_000) + json_ld('["' + '1"//' * 500_000),
    "100,000 broken blocks": lambda: json_ld("{,,'a'") * 100_000,
}


def everything(html: str) -> object:
    document = turbohtml.parse(html)
    return [document.structured_data(BASE).to_dict(), document.mf2(BASE), [*map(str, document.rdfa_triples(BASE))]]


def graph(html: str) -> object:
    return turbohtml.parse(html).graph(BASE).to_nquads()


def drop_in(html: str) -> object:
    try:
        return extruct.extract(html, BASE)
    except json.JSONDecodeError:
        return extruct.extract(html, BASE, errors="log")


def answers(html: str) -> object:
    """Each of these meets the limits on its own, so one that is refused does not stop the others."""
    page = turbohtml.parse(html, BASE)
    for call in (page.product, page.products, page.article, page.recipe, page.preview, page.check, page.embedded_json):
        with suppress(turbohtml.LimitError):
            call()
    return None


CALLS: dict[str, Callable[[str], object]] = {
    "typed": everything,
    "graph": graph,
    "drop-in": drop_in,
    "answers": answers,
}


def run_here(page: str, call: str) -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    logging.basicConfig(filename=os.devnull)
    html = PAGES[page]()
    start = time.perf_counter()
    try:
        json.dumps(CALLS[call](html))
        outcome = "a result"
    except turbohtml.LimitError as error:
        outcome = error.limit
    print(json.dumps([outcome, time.perf_counter() - start]))


def run(page: str, call: str) -> tuple[str, float]:
    """How the call ended, and the seconds that it took. Raises if it ended in any other way."""
    command = [sys.executable, "-m", "tests.support.hostile", page, call]
    # Free-threaded Python's allocator would otherwise reserve the whole gigabyte at start-up.
    environment = {**os.environ, "MIMALLOC_ARENA_RESERVE": "64MiB"}
    outcome, seconds = json.loads(subprocess.check_output(command, cwd=ROOT, env=environment, timeout=120))
    return outcome, seconds


def main() -> None:
    if len(sys.argv) == 3:
        return run_here(sys.argv[1], sys.argv[2])
    print("| Page | Typed API | Graph | Drop-in | Summaries and checker |\n| --- | --- | --- | --- | --- |")
    for page in PAGES:
        print(f"| {page} |", *("{}, {:.2f} s |".format(*run(page, call)) for call in CALLS), flush=True)


if __name__ == "__main__":
    main()
