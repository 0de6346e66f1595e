"""A program written for the short name, and submodules reached as attributes under either name."""

from decimal import Decimal

from typing_extensions import assert_type

import turbohtml
import turbohtml.extruct.w3cmicrodata
import turbohtml_lexbor
import turbohtml_lexbor.crawl
import turbohtml_lexbor.frames
from turbohtml import Document, crawl, extract, schema
from turbohtml.cli import main
from turbohtml.extruct import XmlDomHTMLParser
from turbohtml.extruct.uniform import _uopengraph  # pyright: ignore[reportPrivateUsage]
from turbohtml.frames import to_arrow
from turbohtml.schema import Offer

assert_type(turbohtml.parse(""), turbohtml_lexbor.Document)
assert_type(turbohtml_lexbor.parse(""), Document)
assert_type(turbohtml.__version__.upper(), str)
assert_type(extract.microdata(""), list[turbohtml.MicrodataItem])
assert_type(schema.product(""), turbohtml_lexbor.schema.Product | None)
assert_type(turbohtml.schema.article(""), schema.Article | None)
assert_type(turbohtml.extract.opengraph(""), turbohtml_lexbor.OpenGraph)
assert_type(turbohtml_lexbor.crawl.Page(""), crawl.Page)
assert_type(Offer().price, Decimal | None)
assert_type(main([]), int)
assert_type(to_arrow([]).num_rows + turbohtml_lexbor.frames.to_arrow([]).num_rows, int)
assert_type(len(turbohtml.extruct.w3cmicrodata.MicrodataExtractor().extract("")), int)
assert_type(len(turbohtml_lexbor.extruct.extract("")) + len(_uopengraph([])), int)
parser = XmlDomHTMLParser()
