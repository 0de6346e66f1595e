# Validate a store, and give it out as N-Quads or as records.

from .._base.span cimport Span
from .._base.work cimport Buffer
from .._html.tree cimport Tree
from .store cimport Store

# Label the blank nodes `_:`, the prefix and a number, in the order that they appear. Call it before either of the next.
cdef int label_blank_nodes(Store* store, Span prefix) except -1 nogil

cdef int write_nquads(Store* store, Buffer* out) except -1 nogil
cdef list build_quads(Tree tree, Store* store)

# Return the store's faults as `Problem`s, in page order within each format.
cdef list problems_of(Tree tree, const Store* store)

# Make a filled store an RDF dataset: every IRI absolute and well-formed, and every language tag too. What is repaired
# or left out gets a fault. With `unifies`, schema.org's IRIs all start with https://schema.org/. Terms' notes are used
# up.
cdef int validate(Store* store, bint unifies, bint has_base_url) except -1 nogil
