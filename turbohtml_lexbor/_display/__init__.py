"""Short text and HTML views of records, documents and elements.

Records and documents call this package, so it imports nothing from the others. A record is any dataclass.
"""

from .cards import document_html, record_html, structured_data_html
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
    "structured_data_html",
]
