"""extruct 0.18's interface and result shapes: change `import extruct` to `from turbohtml_lexbor import extruct`."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from . import dublincore, jsonld, microformat, opengraph, rdfa, uniform, utils, w3cmicrodata, xmldom
from ._compat.input import set_limits
from ._extruct import SYNTAXES, extract
from .jsonld import JsonLdExtractor
from .microformat import MicroformatExtractor
from .opengraph import OpenGraphExtractor
from .rdfa import RDFaExtractor
from .w3cmicrodata import MicrodataExtractor

if TYPE_CHECKING:
    from .xmldom import XmlDomHTMLParser as XmlDomHTMLParser
else:

    def __getattr__(name):
        if name == "XmlDomHTMLParser":  # on first use, since it needs lxml
            return xmldom.XmlDomHTMLParser
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "SYNTAXES",
    "JsonLdExtractor",
    "MicrodataExtractor",
    "MicroformatExtractor",
    "OpenGraphExtractor",
    "RDFaExtractor",
    "dublincore",
    "extract",
    "install",
    "jsonld",
    "microformat",
    "opengraph",
    "rdfa",
    "set_limits",
    "uniform",
    "utils",
    "w3cmicrodata",
    "xmldom",
]

_MODULES = "_extruct dublincore jsonld microformat opengraph rdfa tool uniform utils w3cmicrodata xmldom"


def install() -> None:
    """Make `import extruct`, and imports of its modules, give these from now on.

    Call it before importing a package that uses extruct: one that is already imported keeps the real one.
    """
    sys.modules["extruct"] = sys.modules[__name__]
    for name in _MODULES.split():
        sys.modules[f"extruct.{name}"] = import_module(f"{__name__}.{name}")
