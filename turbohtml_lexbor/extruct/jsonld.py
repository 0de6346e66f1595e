"""extruct's JSON-LD extractor."""

import logging
import re
from json import JSONDecodeError
from typing import Any

from ._compat.input import DEFAULT_ENCODING, load
from ._compat.overrides import is_overridden, refuse_overrides
from ._compat.tags import read_json_ld
from ._compat.tree import Source
from .utils import parse_html

__all__ = ["HTML_OR_JS_COMMENTLINE", "JsonLdExtractor"]

# Programs import this to strip a script's leading comment themselves. The drop-in's own repair does not use it.
HTML_OR_JS_COMMENTLINE = re.compile(r"^\s*(//.*|<!--.*-->)")
FIXED_STEPS = ("_xp_jsonld", "_extract_items")

_MOST_LOGGED = 10

logger = logging.getLogger("extruct.jsonld")


def read(source: Source, errors: str = "strict") -> list[Any]:
    """Under "strict", a block beyond repair raises. One that is only too deep or too large never does."""
    skipped = 0

    def on_failure(failure: ValueError) -> None:
        nonlocal skipped
        if errors == "strict" and isinstance(failure, JSONDecodeError):
            raise failure
        skipped += 1
        if errors != "ignore" and skipped <= _MOST_LOGGED:
            logger.error("Skipped a JSON-LD block: %s", failure, exc_info=failure)

    values = read_json_ld(source, on_failure)
    if errors != "ignore" and skipped > _MOST_LOGGED:
        logger.error("Skipped %d more JSON-LD blocks", skipped - _MOST_LOGGED)
    return values


class JsonLdExtractor:
    """An extractor that gives the values in a page's JSON-LD scripts."""

    def extract(
        self, htmlstring: str | bytes, base_url: str | None = None, encoding: str | None = DEFAULT_ENCODING
    ) -> list[dict[str, Any]]:
        """Read a page's markup."""
        if is_overridden(self, "extract_items"):
            return list(self.extract_items(parse_html(htmlstring, encoding), base_url=base_url))
        refuse_overrides(self, FIXED_STEPS)
        return read(load(htmlstring, encoding, ["json-ld"]))

    def extract_items(self, document: Any, base_url: str | None = None) -> list[dict[str, Any]]:
        """Read an lxml tree or element."""
        refuse_overrides(self, FIXED_STEPS)
        return read(load(document))
