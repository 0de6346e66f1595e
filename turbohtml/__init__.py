"""Read the metadata in web pages: JSON-LD, Microdata, RDFa, OpenGraph, Dublin Core and microformats.

`parse` gives a `Document` to ask for any of them. `turbohtml.extract` does it in one call, `turbohtml.schema` gives
products, articles and recipes, `turbohtml.crawl` takes many pages, and `turbohtml.extruct` stands in for extruct.
"""

try:
    import turbohtml._base.arena as _arena  # noqa: F401
except ModuleNotFoundError:
    raise ImportError(
        f"{__path__[0]} is turbohtml's source, and is not compiled for this Python. Run `pip install -e .` in that "
        "checkout, or start Python in another folder to use an installed copy."
    ) from None

from turbohtml import extract
from turbohtml._base.errors import Error, JSONLDError, LimitError, NotHTMLError
from turbohtml._base.limits import Limits
from turbohtml._base.records import (
    Literal,
    MicrodataItem,
    MicroformatItem,
    Problem,
    RdfaItem,
    StructuredData,
    Triple,
)
from turbohtml._document import Document, parse
from turbohtml._html.selectors import Element
from turbohtml.extract import OpenGraph

TYPE_CHECKING = False  # as typing's, which takes longer to import than this package does
if TYPE_CHECKING:
    from turbohtml._base.aliases import JSONValue
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "JSONValue":
            return import_module("turbohtml._base.aliases").JSONValue
        if name in ("crawl", "extruct", "frames", "schema"):
            return import_module(f"turbohtml.{name}")
        raise AttributeError(f"module 'turbohtml' has no attribute {name!r}")


__version__ = "0.1.0"

__all__ = [
    "Document",
    "Element",
    "Error",
    "JSONLDError",
    "JSONValue",
    "LimitError",
    "Limits",
    "Literal",
    "MicrodataItem",
    "MicroformatItem",
    "NotHTMLError",
    "OpenGraph",
    "Problem",
    "RdfaItem",
    "StructuredData",
    "Triple",
    "extract",
    "parse",
]
