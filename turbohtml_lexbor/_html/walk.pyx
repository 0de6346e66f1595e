"""The one walk over the whole tree, which notes where each format starts."""

from libc.stdint cimport uintptr_t
from libc.string cimport memset

from .._base.span cimport literal, next_token, starts_with_folded, trim
from .._base.table cimport table_get, table_slot
from .._base.url cimport is_absolute, resolve
from .._base.work cimport push_pointer, visit
from .lexbor cimport (
    LXB_DOM_ATTR__LAST_ENTRY, LXB_NS_HTML, LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_BASE, LXB_TAG_LINK, LXB_TAG_META,
    LXB_TAG_SCRIPT, Attr, lxb_dom_element_t,
)
from .page cimport (
    FLAG_BITS, HAS_ITEMPROP, HAS_ITEMPROP_REVERSE, HAS_ITEMSCOPE, HAS_RDFA, HAS_ROLE, HAS_TYPEOF, HREF, ITEMPROP,
    ITEMPROP_REVERSE, ITEMSCOPE, NAME_COUNT, PROPERTY, REL, REV, ROLE, TYPEOF, VOCAB, Name, attribute, first_attr,
    following, id_of, is_element, next_attr,
)
from .parser cimport attribute_id

cdef Span[<int>NAME_COUNT] SPELLINGS


cdef void spell_names() noexcept:
    cdef Span names = literal(
        b"about alt charset content coords data datatype datetime headers href hreflang http-equiv "
        b"inlist itemid itemprop itemref itemscope itemtype lang media name poster prefix property "
        b"rel required resource rev role shape src srcset title type typeof value version vocab xml:base "
        b"xml:lang itemprop-reverse"
    )
    cdef int index
    for index in range(<int>NAME_COUNT):
        next_token(&names, &SPELLINGS[index])


spell_names()

cdef enum:
    MARK_SLOTS = 256
    PASSED_UP = HAS_ITEMPROP | HAS_RDFA | HAS_ROLE

# The attributes that set flags. `maybe` is a filter on an id's low bits, which spares most attributes the search.
cdef struct Marks:
    unsigned char[MARK_SLOTS] maybe
    uintptr_t[9] ids
    uintptr_t[9] flags
    int count


cdef inline size_t mark_slot(uintptr_t identifier) noexcept nogil:
    # Known names have small numbers for ids, and the others an address.
    return (identifier if identifier < LXB_DOM_ATTR__LAST_ENTRY else 128 | identifier >> 3) % MARK_SLOTS


cdef inline void add_mark(Marks* marks, const Page* page, Name name, uintptr_t flags) noexcept nogil:
    cdef uintptr_t identifier = page.ids[<int>name]
    if identifier:
        marks.maybe[mark_slot(identifier)] = True
        marks.ids[marks.count] = identifier
        marks.flags[marks.count] = flags
        marks.count += 1


cdef inline uintptr_t flags_of(const Marks* marks, Node* element) noexcept nogil:
    cdef uintptr_t flags = 0
    cdef Attr* attr = first_attr(element)
    cdef int index
    while attr != NULL:
        if marks.maybe[mark_slot(attr.node.local_name)] and attr.node.prefix == 0:
            for index in range(marks.count):
                if marks.ids[index] == attr.node.local_name:
                    flags |= marks.flags[index]
        attr = next_attr(attr)
    return flags


cdef inline int note(Work* work, Page* page, Node* element, uintptr_t flags) except -1 nogil:
    cdef uintptr_t tag = element.local_name
    if flags & HAS_ITEMSCOPE:
        push_pointer(work, &page.items, element)
    if (<lxb_dom_element_t*>element).attr_class != NULL:
        push_pointer(work, &page.classed, element)
    if tag == LXB_TAG_META:
        push_pointer(work, &page.metas, element)
    elif tag == LXB_TAG_SCRIPT:
        push_pointer(work, &page.scripts, element)
    elif flags & HAS_RDFA and tag in (LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_LINK):
        push_pointer(work, &page.links, element)
    elif tag == LXB_TAG_BASE and element.ns == LXB_NS_HTML and page.base_href.data == NULL:
        page.base_href = attribute(page, element, HREF)
    return 0


cdef int walk(Work* work, Page* page, Node* document) except -1 nogil:
    cdef Marks marks
    cdef Node* node = document.first_child
    cdef Node* ancestor
    cdef uintptr_t flags, below, order = 0
    cdef int index
    memset(page, 0, sizeof(Page))
    memset(&marks, 0, sizeof(Marks))
    page.document = document
    for index in range(<int>NAME_COUNT):
        page.ids[index] = attribute_id(document, SPELLINGS[index])
    add_mark(&marks, page, ITEMPROP, HAS_ITEMPROP)
    add_mark(&marks, page, ITEMPROP_REVERSE, HAS_ITEMPROP_REVERSE)
    add_mark(&marks, page, ITEMSCOPE, HAS_ITEMSCOPE)
    add_mark(&marks, page, PROPERTY, HAS_RDFA)
    add_mark(&marks, page, REL, HAS_RDFA)
    add_mark(&marks, page, REV, HAS_RDFA)
    add_mark(&marks, page, VOCAB, HAS_RDFA)
    add_mark(&marks, page, TYPEOF, HAS_RDFA | HAS_TYPEOF)
    add_mark(&marks, page, ROLE, HAS_ROLE)

    while node != NULL:
        if is_element(node):
            if order == 0:
                page.root = node
            flags = flags_of(&marks, node)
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
