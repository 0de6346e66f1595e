cimport cython

from .._base.span cimport Span
from .._base.work cimport Work
from .._html.lexbor cimport Node as Element


# What readers of a page's nodes may still spend of `max_extraction`.
@cython.final
cdef class Allowance:
    cdef size_t spent
    cdef size_t budget

    cdef int spend(self, size_t amount) except -1


# Nodes refer to each other in cycles, which wait for the garbage collector. So a node does not own the page's memory,
# and only the PageNodes that made it may follow its element.
@cython.final
cdef class Node:
    cdef readonly str format
    cdef readonly str id  # as written in JSON-LD, and resolved elsewhere
    cdef readonly list types
    cdef readonly dict properties  # of lists, each of text and nodes
    cdef readonly Node parent  # the node that it is written in
    cdef readonly str role  # the parent's property that it is written under
    cdef str key  # what identifies it in the graph, or None
    cdef str address  # the id as results show it
    cdef Element* element
    cdef size_t offset
    cdef Allowance allowance
    cdef dict cleaned  # the texts that have been read, by their raw form
    cdef object note  # for whichever pass is reading the nodes

    cpdef bint is_a(self, frozenset types) except -1
    cpdef object clean(self, text)


cdef Node new_node(str format, Allowance allowance, Element* element, size_t offset)

# What `_values.text.clean` gives, without the call where there is little to do.
cdef str cleaned_text(str text, bint is_markup)

# A str for a text of the page, charged as output. JSON can spell a lone surrogate, which is kept.
cdef str text_from(Work* work, Span text)

# The nodes that `roots` lead to, each before what it holds. The first node that holds another becomes its parent.
# `children` maps a node to those that it holds under no property. Every node's note must be None, and is again after.
cdef list in_reading_order(list roots, dict children)


cdef inline int add_value(Node node, str name, object value) except -1:
    values = node.properties.get(name)
    if values is None:
        node.properties[name] = [value]
    else:
        (<list>values).append(value)
    return 0
