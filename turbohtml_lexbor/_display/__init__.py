"""Short views of records, documents and elements: reprs, HTML for notebooks, and text for terminals.

Records and documents call this package, so it imports nothing from the others. A record is any dataclass.
"""

from .cards import document_html, record_html, structured_data_html
from .controls import CONTROL_CHARACTERS, printable
from .graphs import graph_html
from .lists import RecordList
from .reprs import document_repr, element_repr, record_repr
from .tables import findings_html
from .terminal import terminal_text

__all__ = [
    "CONTROL_CHARACTERS",
    "RecordList",
    "document_html",
    "document_repr",
    "element_repr",
    "findings_html",
    "graph_html",
    "printable",
    "record_html",
    "record_repr",
    "structured_data_html",
    "terminal_text",
]
