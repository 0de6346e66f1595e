"""The one walk over the whole tree, which notes where each format starts."""

from libc.stdint cimport uintptr_t
from libc.string cimport memset

from .._base.span cimport literal, starts_with_folded, trim
from .._base.table cimport table_get, table_slot
from .._base.url cimport is_absolute, resolve
from .._base.work cimport push_pointer, visit
from .lexbor cimport (
    LXB_NS_HTML, LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_BASE, LXB_TAG_H1, LXB_TAG_LINK, LXB_TAG_META, LXB_TAG_SCRIPT,
    LXB_TAG_TITLE,
)
from .page cimport (
    FLAG_BITS, HAS_ITEMPROP, HAS_ITEMSCOPE, HAS_RDFA, HAS_ROLE, HREF, MAY_BE_MICROFORMAT, attribute, following, id_of,
    is_element,
)

cdef enum:
    PASSED_UP = HAS_ITEMPROP | HAS_RDFA | HAS_ROLE


cdef inline int note(Work* work, Page* page, Node* element, uintptr_t flags) except -1 nogil:
    cdef uintptr_t tag = element.local_name
    if flags & HAS_ITEMSCOPE:
        push_pointer(work, &page.items, element)
    if flags & MAY_BE_MICROFORMAT:
        push_pointer(work, &page.classed, element)
    if tag == LXB_TAG_META:
        push_pointer(work, &page.metas, element)
    elif tag == LXB_TAG_SCRIPT:
        push_pointer(work, &page.scripts, element)
    elif flags & HAS_RDFA and tag in (LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_LINK):
        push_pointer(work, &page.links, element)
    elif tag in (LXB_TAG_TITLE, LXB_TAG_H1) and element.ns == LXB_NS_HTML:
        push_pointer(work, &page.titles, element)
    elif tag == LXB_TAG_BASE and element.ns == LXB_NS_HTML and page.base_href.data == NULL:
        page.base_href = attribute(element, HREF)
    return 0


cdef int walk(Work* work, Page* page, Node* document) except -1 nogil:
    cdef Node* node = document.first_child
    cdef Node* ancestor
    cdef uintptr_t flags, below, order = 0
    memset(page, 0, sizeof(Page))
    page.document = document
    while node != NULL:
        if is_element(node):
            if order == 0:
                page.root = node
            flags = <uintptr_t>node.user
            node.user = <void*>(order << FLAG_BITS | flags)
            order += 1
            page.flags |= flags
            note(work, page, node, flags)
            below = (flags & PASSED_UP) << 1
            ancestor = node.parent
            while below and ancestor != NULL and <uintptr_t>ancestor.user & below != below:
                ancestor.user = <void*>(<uintptr_t>ancestor.user | below)
                ancestor = ancestor.parent
        node = following(node, document, True)
    page.element_count = order
    return 0


cdef Node* element_by_id(Work* work, const Page* page, Table* ids, Span wanted) except <Node*>1 nogil:
    cdef Node* node = page.document
    cdef void** slot
    if ids.count == 0:
        table_slot(work, ids, literal(b""))  # marks the table as filled
        while node != NULL:
            visit(work)
            if is_element(node) and id_of(node).length:
                slot = table_slot(work, ids, id_of(node))
                if slot[0] == NULL:
                    slot[0] = node
            node = following(node, page.document, True)
    return <Node*>table_get(work, ids, wanted)


cdef int effective_base(Work* work, const Page* page, Span base_url, bint trust_page, Span* out) except -1 nogil:
    cdef Span refined = trim(page.base_href)
    out[0] = base_url
    if page.base_href.data == NULL or (base_url.data == NULL and not trust_page):
        return 0
    resolve(work, base_url, refined, &refined)
    # The HTML Standard ignores a base with either of these schemes.
    if is_absolute(refined) and not (
        starts_with_folded(refined, b"data:") or starts_with_folded(refined, b"javascript:")
    ):
        out[0] = refined
    return 0
