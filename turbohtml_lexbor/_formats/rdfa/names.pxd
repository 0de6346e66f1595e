# Prefix mappings, and the expansion of terms and CURIEs (RDFa Core, section 7.4).

from ..._base.span cimport Span
from ..._base.table cimport Table
from ..._base.work cimport Buffer, Work

cdef struct Mapping:
    Span prefix
    Span iri
    bint is_xmlns
    Mapping* shadowed

cdef struct Names:
    Work* work
    const Table* initial_prefixes  # the tables of two Lookups
    const Table* terms
    Table mappings  # each prefix's innermost Mapping
    Buffer declared  # the Mappings in scope, outermost first
    Buffer* record  # if not NULL, gets the prefix and IRI Spans of each declaration and each use

cdef int declare(Names* names, Span prefix, Span iri, bint is_xmlns) except -1 nogil

# Take mappings out of scope until `declared` has this length again.
cdef int undeclare(Names* names, size_t length) except -1 nogil

# Each sets `iri` and returns 1, or returns 0 where the text has no expansion.
cdef int expand_curie(Names* names, Span curie, Span* iri) except -1 nogil
cdef int expand_term(Names* names, Span term, Span vocabulary, Span* iri) except -1 nogil

cdef bint is_name(Span text, bint allows_slash) noexcept nogil
