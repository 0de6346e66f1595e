cimport cython

from .._html.lexbor cimport Node as Element


# How much of `max_extraction` the readers of a page's nodes have used.
@cython.final
cdef class Budget:
    cdef size_t spent
    cdef size_t limit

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
    cdef str key  # what identifies a JSON-LD node in the graph, or None
    cdef str entity_id  # the id as its Entity shows it
    cdef Element* element  # for JSON-LD, the script
    cdef size_t offset  # of the `{` or `<` in the page
    cdef Budget budget
    cdef dict cleaned  # the texts that have been read, by their original form
    cdef object note  # for whichever pass is reading the nodes

    cpdef bint is_a(self, frozenset types) except -1
    cpdef object clean(self, text)


cdef Node new_node(str format, Budget budget, Element* element, size_t offset)

# Return what `_values.text.clean` does, without calling it where there is little to do.
cdef str cleaned_text(str text, bint is_markup)

# Return the nodes that `roots` lead to, each before what it holds. The first node to hold another becomes its parent.
# `children` maps a node to those that it holds under no property. Every node's note must be None, and is again after.
cdef list in_reading_order(list roots, dict children)

# Take a node for each JSON object, in page order, and return a node for each thing. Those that have a key are added to
# `by_key`. `reverses` has a subject, a name and a value for each property that was written inside its value.
cdef list merge_descriptions(list descriptions, list reverses, dict by_key)


cdef inline int add_value(Node node, str name, object value) except -1:
    values = node.properties.get(name)
    if values is None:
        node.properties[name] = [value]
    else:
        (<list>values).append(value)
    return 0
