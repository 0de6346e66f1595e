cimport cython

from ..._base.span cimport Span
from ..._html.lexbor cimport Node
from ..._html.page cimport Page, tree_order
from ..._html.tree cimport Tree


@cython.final
cdef class Source:
    cdef Tree tree
    cdef Node* scope  # the element that the caller passed, or the root
    cdef size_t scope_end  # the tree order of the first element after its subtree


# Return the ids of the tags in a space-separated list.
cdef list tag_ids(str names)

# Return the first <head> among the children of the root, or NULL.
cdef Node* first_head(const Page* page) noexcept

# Return a `base_url` as extruct takes it: any string, with None the same as an empty one.
cdef Span lenient_base_url(object base_url) except *


cdef inline bint is_in_scope(Source source, const Node* element) noexcept nogil:
    return tree_order(source.scope) <= tree_order(element) < source.scope_end
