"""Compare schema.org's examples with pyRdfa and the `microdata` package, and count each kind of difference.

A kind is an edit that takes one construct out of the markup. It explains an example if the two then agree.
"""

import io
import json
import logging
import re
from collections import Counter

import microdata
from pyRdfa import pyRdfa
from rdflib.compare import isomorphic

import turbohtml_lexbor as turbohtml
from tests.support.conformance import our_graph
from tests.support.corpus import suite

BASE = "https://example.com/page"

# For each syntax, kind: (pattern, replacement)
KINDS = {
    "rdfa": {
        "none": ("^", ""),
        "a duration in `<time>`, which pyRdfa leaves untyped": ('datetime="P', 'content="P'),
        "a time with no seconds, which pyRdfa completes and types": (r'(datetime="[\d-]+T\d\d:\d\d)Z', r"\1:00+00:00"),
    },
    "microdata": {
        "none": ("^", ""),
        "`itemref`, which the package ignores": (' itemref="[^"]*"', ""),
        "`<time>` with no `datetime`, which the package leaves empty": (
            r"<time(?![^>]*datetime)(.*?)</time>",
            r"<b\1</b>",
        ),
        "a space around `itemprop`, which the package takes for a name": (r'(itemprop="\S+) "', r'\1"'),
    },
}


def rdfa_agrees(html: str) -> bool:
    theirs = pyRdfa(base=BASE, media_type="text/html").graph_from_source(io.BytesIO(html.encode()))
    return isomorphic(our_graph(html, BASE), theirs)


def microdata_agrees(html: str) -> bool:
    ours = [json.loads(item.json()) for item in turbohtml.extract.microdata(html)]
    return ours == [item.json_dict() for item in microdata.get_items(html)]


def kind_of_difference(syntax: str, fragment: str) -> str:
    agrees = rdfa_agrees if syntax == "rdfa" else microdata_agrees
    page = f"<!DOCTYPE html><html><head><meta charset=utf-8></head><body>{fragment}</body></html>"
    edits = KINDS[syntax].items()
    return next((kind for kind, edit in edits if agrees(re.sub(*edit, page, flags=re.S))), "unexplained")


def differences(syntax: str) -> Counter[str]:
    return Counter(kind_of_difference(syntax, case[syntax]) for case in suite("schemaorg") if case[syntax])


def main() -> None:
    logging.disable()
    print("| Syntax | Difference | Examples |\n| --- | --- | --- |")
    for syntax in KINDS:
        for kind, count in differences(syntax).most_common():
            print(f"| {syntax} | {kind} | {count} |")


if __name__ == "__main__":
    main()
