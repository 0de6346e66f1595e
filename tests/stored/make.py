"""Store what a release writes for the example pages: `python tests/stored/make.py FOLDER`, with that release installed.

Each folder is made once. `records.json` has the fields of each pickled record, to compare with what opens later.
"""

import dataclasses
import gzip
import json
import os
import pickle
import sys
from datetime import datetime, timezone
from pathlib import Path

import turbohtml_lexbor as turbohtml
from turbohtml_lexbor import audit, cli, crawl, extract, schema, schemaorg

DOCS = Path(__file__).resolve().parents[2] / "docs"
BASE = "https://shop.example/page"
SUMMARIES = ("product", "article", "recipe", "preview")
KINDS = ("structured_data", *SUMMARIES, "entities", "quads", "findings")
FETCHED = datetime(2026, 1, 1, 12, tzinfo=timezone.utc)
BROKEN_BLOCK = '<script type="application/ld+json">{"name": "Kettle",}</script>'
CYCLE = """<script type="application/ld+json">{"@context": "https://schema.org", "@graph": [
{"@id": "#a", "@type": "Person", "name": "Ada", "knows": {"@id": "#b"}},
{"@id": "#b", "@type": "Person", "name": "Bo", "knows": {"@id": "#a"}}]}</script>"""


def records():
    yield turbohtml.Limits(max_depth=5, max_extraction=7)
    yield from extract.structured_data(BROKEN_BLOCK).problems
    yield turbohtml.parse(BROKEN_BLOCK).graph(BASE)
    yield from schema.entities(CYCLE, base_url=BASE)
    yield crawl.Page(b"", BASE, error="HTTP 404", status=404, fetched=FETCHED)
    for path in [*sorted(DOCS.glob("pages/*.html")), DOCS / "examples" / "whats-on.html"]:
        page = crawl.Page(path.read_bytes(), BASE, "utf-8", path.name, status=200, fetched=FETCHED)
        document = turbohtml.parse(page.html)
        data, graph, findings = document.structured_data(BASE), document.graph(BASE), audit.check(document)
        yield from (page, data, *data.microdata, *data.rdfa, *data.microformats, graph, *graph.quads[:3])
        triples = document.rdfa_triples(BASE)
        yield from (*triples, *(triple.object for triple in triples if not isinstance(triple.object, str)))
        yield from (findings, *findings, extract.opengraph(page.html, BASE))
        yield from schemaorg.find(document, schemaorg.Thing, base_url=BASE)[:3]
        yield from schema.entities(document, base_url=BASE)[:3]
        yield from filter(None, (getattr(schema, kind)(document, base_url=BASE) for kind in SUMMARIES))
        yield from getattr(schema.product(document, base_url=BASE), "offers", ())
        yield from getattr(schema.recipe(document, base_url=BASE), "ingredient_groups", ())
        for kind in ("structured_data", "product"):
            yield from crawl.extract_many([page], kind=kind)


def described(value):
    """A record's class and fields as JSON, by no method of its own."""
    if dataclasses.is_dataclass(value):
        return {"class": type(value).__name__, **{name: getattr(value, name) for name in value.__dataclass_fields__}}
    return {"class": "OpenGraph", "tags": dict(value)} if isinstance(value, turbohtml.OpenGraph) else repr(value)


def main(folder):
    made = list(records())
    for protocol in (0, 5):
        (folder / f"records-protocol-{protocol}.pickle.gz").write_bytes(gzip.compress(pickle.dumps(made, protocol)))
    (folder / "records.json.gz").write_bytes(gzip.compress(json.dumps(made, default=described).encode()))
    os.chdir(DOCS / "pages")
    for kind in KINDS:
        for suffix in ("jsonl", "parquet", "typed.parquet", *(["csv"] if kind != "structured_data" else [])):
            options = ["--as", kind, *(["--typed"] if "typed" in suffix else []), "--base-url", BASE]
            assert cli.main(["*.html", *options, "-o", str(folder / f"{kind}.{suffix}")]) == 0


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
