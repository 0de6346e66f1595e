"""Store what a release writes for the example pages: `python tests/stored/make.py FOLDER`, with that release installed.

Each folder is made once. `records.json` has the fields of each pickled record, to compare with what opens later.
"""

import json
import os
import pickle
import sys
from pathlib import Path

import turbohtml
from turbohtml import cli, crawl, extract, schema

PAGES = Path(__file__).resolve().parents[2] / "docs" / "pages"
BASE = "https://shop.example/page"
KINDS = ("structured_data", "product", "article", "recipe", "preview")
BROKEN_BLOCK = '<script type="application/ld+json">{"name": "Kettle",}</script>'


def records():
    yield turbohtml.Limits(max_depth=5, max_extraction=7)
    yield from extract.structured_data(BROKEN_BLOCK).problems
    for path in sorted(PAGES.glob("*.html")):
        page = crawl.Page(path.read_bytes(), BASE, "utf-8", path.name)
        document = turbohtml.parse(page.html)
        data, triples = document.structured_data(BASE), document.rdfa_triples(BASE)
        yield from (page, data, *data.microdata, *data.rdfa, *data.microformats, *crawl.extract_many([page]))
        yield from (*triples, *(triple.object for triple in triples if not isinstance(triple.object, str)))
        yield extract.opengraph(page.html, BASE)
        yield from schema.entities(document, base_url=BASE)
        yield from filter(None, (getattr(schema, kind)(document, base_url=BASE) for kind in KINDS[1:]))
        yield from getattr(schema.product(document, base_url=BASE), "offers", ())


def described(value):
    """A record's class and fields as JSON, by no method of its own."""
    if hasattr(value, "__match_args__"):
        return {"class": type(value).__name__, **{name: getattr(value, name) for name in value.__match_args__}}
    return {"class": "OpenGraph", "tags": dict(value)} if isinstance(value, turbohtml.OpenGraph) else repr(value)


def main(folder):
    made = list(records())
    for protocol in (0, 5):
        (folder / f"records-protocol-{protocol}.pickle").write_bytes(pickle.dumps(made, protocol))
    (folder / "records.json").write_text(json.dumps(made, default=described) + "\n")
    os.chdir(PAGES)
    for kind in KINDS:
        for suffix in ("jsonl", "parquet", *(["csv"] if kind in KINDS[1:] else [])):
            options = ["--as", kind] if kind in KINDS[1:] else []
            assert cli.main(["*.html", "--base-url", BASE, *options, "-o", str(folder / f"{kind}.{suffix}")]) == 0


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
