"""Read the metadata in web pages: JSON-LD, Microdata, RDFa, OpenGraph, Dublin Core and microformats.

`parse` gives a `Document` to ask for any of them. `extract` does it in one call, `schema` gives products, articles and
recipes, `crawl` takes many pages, and `extruct` stands in for extruct.
"""

from importlib import import_module
from typing import TYPE_CHECKING

try:
    import_module("._base.arena", __name__)
except ModuleNotFoundError:
    raise ImportError(
        f"{__path__[0]} is turbohtml's source, and is not compiled for this Python. Run `pip install -e .` in that "
        "checkout, or start Python in another folder to use an installed copy."
    ) from None

from . import extract
from ._base.aliases import JSONValue
from ._base.errors import Error, JSONLDError, LimitError, NotHTMLError
from ._base.limits import Limits
from ._base.records import (
    Graph,
    Literal,
    MicrodataItem,
    MicroformatItem,
    Problem,
    Quad,
    RdfaItem,
    StructuredData,
    Triple,
)
from ._base.version import VERSION as _VERSION
from ._display import RecordList
from ._document import Document, parse
from ._html.inputs import PageInput
from ._html.tree import Element
from .extract import OpenGraph

if TYPE_CHECKING:
    # Not crawl or frames, for which a type checker would read pandas, polars and dask in every program.
    from . import audit as audit
    from . import extruct as extruct
    from . import pickles as pickles
    from . import schema as schema
    from . import schemaorg as schemaorg
else:

    def __getattr__(name: str) -> object:
        if name in ("audit", "crawl", "extruct", "frames", "pickles", "schema", "schemaorg"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__version__ = _VERSION

__all__ = [
    "Document",
    "Element",
    "Error",
    "Graph",
    "JSONLDError",
    "JSONValue",
    "LimitError",
    "Limits",
    "Literal",
    "MicrodataItem",
    "MicroformatItem",
    "NotHTMLError",
    "OpenGraph",
    "PageInput",
    "Problem",
    "Quad",
    "RdfaItem",
    "RecordList",
    "StructuredData",
    "Triple",
    "extract",
    "parse",
]
