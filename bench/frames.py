"""What a row of `frames` costs beside extracting its page: `python -m bench.frames`."""

import timeit
import warnings
from collections.abc import Callable
from functools import partial
from time import process_time
from typing import Any

from tests.support import corpus
from turbohtml_lexbor import extract, frames, schema, schemaorg

KINDS: dict[str, Callable[[bytes], Any]] = {
    "structured_data": extract.structured_data,
    "product": schema.product,
    "article": schema.article,
    "recipe": schema.recipe,
    "entities": schema.entities,
    "Product": lambda html: schemaorg.find(html, schemaorg.Product),
}


def records_of(read: Callable[[bytes], Any], pages: list[bytes]) -> list[Any]:
    return [record for found in map(read, pages) for record in (found if isinstance(found, list) else [found])]


def seconds(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, timer=process_time, repeat=3, number=1))


def main() -> None:
    warnings.simplefilter("ignore")  # of the dates and prices that real pages get wrong
    pages = [page.html for page in corpus.pages(corpus.default_folder())]
    print(f"{'Share of extraction':20}{'pandas':>8}{'Polars':>8}{'Arrow':>8}")
    for kind, read in KINDS.items():
        records, extraction = records_of(read, pages), seconds(partial(records_of, read, pages))
        tables = [seconds(partial(make, records)) for make in (frames.to_pandas, frames.to_polars, frames.to_arrow)]
        print(f"{kind:20}" + "".join(f"{table / extraction:8.1%}" for table in tables))


if __name__ == "__main__":
    main()
