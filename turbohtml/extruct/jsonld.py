"""extruct's JSON-LD extractor."""

import logging
from json import JSONDecodeError
from typing import Any

from turbohtml.extruct._input import DEFAULT_ENCODING, load
from turbohtml.extruct._jsonld import read_json_ld
from turbohtml.extruct._tree import Source

__all__ = ["JsonLdExtractor"]

logger = logging.getLogger("extruct.jsonld")


def read(source: Source, errors: str = "strict") -> list[Any]:
    """Under "strict", a block beyond repair raises. One that is only too deep or too large never does."""

    def on_failure(failure: ValueError) -> None:
        if errors == "strict" and isinstance(failure, JSONDecodeError):
            raise failure
        if errors != "ignore":
            logger.error("Skipped a JSON-LD block: %s", failure, exc_info=failure)

    return read_json_ld(source, on_failure)


class JsonLdExtractor:
    """Gives the values in a page's JSON-LD scripts."""

    def extract(
        self, htmlstring: str | bytes, base_url: str | None = None, encoding: str | None = DEFAULT_ENCODING
    ) -> list[dict[str, Any]]:
        """From markup."""
        return read(load(htmlstring, encoding))

    def extract_items(self, document: Any, base_url: str | None = None) -> list[dict[str, Any]]:
        """From an lxml tree or element."""
        return read(load(document))
