from ..._base.span cimport Span
from ..._base.table cimport Table
from ..._base.url cimport Resolver
from ..._base.work cimport Buffer
from .graph cimport Graph
from .names cimport Names
from ..._html.lexbor cimport Node
from ..._html.page cimport Page

cdef enum Host:
    HTML_RDFA  # RDFa 1.1 Core with HTML+RDFa
    CORE  # RDFa 1.1 Core alone, as pyRdfa reads it, and the role attribute
    CORE_1_0  # the same for RDFa 1.0

cdef struct Options:
    Host host
    Span base
    Span document_url  # for what a relative prefix expands to, which <base> does not affect
    bint for_items  # keep names that have no IRI as written, and take a list's members as plain values
    const Table* initial_prefixes
    const Table* terms
    Buffer* prefix_record  # see Names.record
    Resolver resolve
    int (*declare)(Names* names, Span prefix, Span iri, bint is_xmlns) except -1 nogil
    int (*markup_literal)(Names* names, Node* element, bint as_xml, Span* out) except -1 nogil

cdef Options standard_options(Span base, Span document_url) noexcept nogil

# Run the processing sequence on the page and add its statements to `graph`.
cdef int process_page(Graph* graph, const Page* page, const Options* options) except -1 nogil
