# What an element's classes and link types make it.

cimport cython

from ..._base.lookup cimport Lookup
from ..._base.span cimport Span
from ..._base.table cimport Table
from ..._base.work cimport Buffer, Work, Workspace
from ..._html.lexbor cimport Node
from ..._html.page cimport Page

cdef enum Prefix:
    P, U, DT, E, TAG

cdef struct Property:
    Prefix prefix
    Span name

# A set of classic vocabularies is a mask, with a bit for each.
cdef struct Classes:
    Buffer types  # Spans: the microformats2 root classes
    unsigned int classic  # the classic roots
    bint has_own_root  # a root is written on the element, not only implied by a vocabulary
    Buffer properties

cdef struct Vocabularies:
    Table roots  # classic root class -> its entry in `types`, whose index is its bit
    Table mappings  # class -> Mappings
    Table rel_mappings
    Span[32] types
    const Table* utility_words
    # class="p-a p-a" gives one value, link types keep their case and come before classes, and a root that a mapping
    # names applies even to an element that has one.
    bint as_mf2py


@cython.final
cdef class VocabularySet:
    cdef Vocabularies vocabularies
    cdef Workspace memory
    cdef Lookup utility_words


# Fill `classes`, reusing its buffers. `context` is the classic vocabularies in force, or 0 inside microformats2.
cdef int classify(
    Work* work, const Vocabularies* known, Node* element, unsigned int context, Classes* classes
) except -1 nogil

# False for nearly every class attribute that has no root in it, and cheaply.
cdef bint may_have_root(Span names) noexcept nogil


cdef inline bint is_root(const Classes* classes) noexcept nogil:
    return classes.types.length > 0 or classes.classic != 0
