"""Dublin Core in <meta> elements."""

from .._base.span cimport Span, starts_with_folded, trim
from .._base.value cimport FILLED_DICT, new_text, new_value, put
from .._base.work cimport lower_case, pointer_count
from .._html.lexbor cimport Node
from .._html.page cimport CONTENT, NAME_ATTRIBUTE, attribute, node_at


cdef Value* collect_dublin_core(Work* work, const Page* page) except NULL nogil:
    cdef Value* terms = new_value(work, FILLED_DICT)
    cdef size_t index
    cdef Node* meta
    cdef Span name, content
    for index in range(pointer_count(&page.metas)):
        meta = node_at(&page.metas, index)
        name = trim(attribute(meta, NAME_ATTRIBUTE))
        if starts_with_folded(name, b"dc.") or starts_with_folded(name, b"dcterms."):
            content = attribute(meta, CONTENT)
            if content.data != NULL:
                lower_case(work, name, &name)
                put(terms, name, new_text(work, content))
    return terms
