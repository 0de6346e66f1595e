"""Short text and HTML views of records, documents and elements.

This is the lowest layer, so it knows the classes it shows only by their attributes. A record is anything with
`__match_args__`.
"""

from turbohtml._base.display.cards import document_html, record_html
from turbohtml._base.display.reprs import document_repr, element_repr, record_repr

__all__ = ["document_html", "document_repr", "element_repr", "record_html", "record_repr"]
