# The statements that the engine makes. All of it lives in the Work's memory.

from ..._base.span cimport Span
from ..._base.table cimport Table
from ..._base.work cimport Buffer, Work

cdef struct Statement

cdef struct Resource:
    Span name  # an IRI, or _:label
    bint is_blank
    Statement* first  # those with this subject, once `link_subjects` has run
    Statement* last
    void* note  # for whichever pass is running

cdef struct Object:
    Resource* resource  # NULL for a literal
    Span text
    Span language
    Span datatype

cdef struct Statement:
    Resource* subject
    Span predicate
    Object object
    bint is_tentative  # its predicate is a rel or rev that has no IRI
    Statement* next

cdef struct Graph:
    Work* work
    Buffer statements  # pointers, in document order
    Table named
    size_t blank_count

cdef Graph new_graph(Work* work) noexcept nogil
cdef Resource* named_resource(Graph* graph, Span iri) except NULL nogil
cdef Resource* new_blank(Graph* graph) except NULL nogil
cdef Object resource_object(Resource* resource) noexcept nogil
cdef Statement* state(Graph* graph, Resource* subject, Span predicate, Object object) except NULL nogil
cdef int link_subjects(Graph* graph) except -1 nogil

# HTML+RDFa's property copying.
cdef int copy_patterns(Graph* graph) except -1 nogil

# Keep the first of each set of equal statements.
cdef int remove_repeats(Graph* graph) except -1 nogil

cdef bint is_type(const Statement* statement) noexcept nogil


cdef inline Statement* statement_at(const Graph* graph, size_t index) noexcept nogil:
    return (<Statement**>graph.statements.data)[index]


cdef inline size_t statement_count(const Graph* graph) noexcept nogil:
    return graph.statements.length // sizeof(Statement*)
