"""Each kind of page that `parse` takes passes `mypy --strict`, and a method's result has its type."""

import urllib.request
from pathlib import Path

import httpx
import requests
import scrapy.http
import web_poet
from typing_extensions import assert_type

import turbohtml_lexbor as turbohtml
from turbohtml_lexbor import audit, crawl, schema, schemaorg


def responses(
    first: requests.Response,
    second: httpx.Response,
    third: scrapy.http.Response,
    fourth: web_poet.HttpResponse,
    fifth: web_poet.BrowserResponse,
) -> None:
    turbohtml.parse(first)
    turbohtml.extract.structured_data(second)
    schema.product(third)
    audit.check(fourth)
    schemaorg.find(fifth, schemaorg.Event)


def files(path: Path) -> None:
    turbohtml.parse(path)
    turbohtml.parse(path.open("rb"))
    turbohtml.parse(urllib.request.urlopen(path.as_uri()))
    turbohtml.parse(crawl.Page(b""))
    turbohtml.parse(5)  # type: ignore[arg-type]  # pyright: ignore[reportArgumentType]


page = turbohtml.parse("", base_url="https://shop.example/")
assert_type(page.base_url, str | None)
assert_type(page.product(locale="de"), schema.Product | None)
assert_type(page.preview(), schema.Preview)
assert_type(page.find(schemaorg.Event)[0], schemaorg.Event)
assert_type(page.entities()[0], schema.Entity)
assert_type(page.check()[0], audit.Finding)
assert_type(page.structured_data().repeats, dict[str, list[str]])
