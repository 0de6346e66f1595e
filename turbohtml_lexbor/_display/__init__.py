"""Short text and HTML views of records, documents and elements.

Records import this on first use. It knows them only by their attributes: a record is anything with `__match_args__`.
"""

from .cards import document_html, record_html
from .findings import findings_html
from .graphs import graph_html
from .reprs import document_repr, element_repr, record_repr

__all__ = [
    "document_html",
    "document_repr",
    "element_repr",
    "findings_html",
    "graph_html",
    "record_html",
    "record_repr",
]
