"""Parsing for implied properties. An item with a nested one has none, so no child here can be a root."""

from libc.stdint cimport uintptr_t

from ..._base.span cimport Span, absent, equals, literal, trim
from ..._base.value cimport Value, new_text
from ..._base.work cimport spend, visit
from .classes cimport E, P, Property, U
from .reader cimport IMPLIED_DONE, IMPLIED_NAME, IMPLIED_URL, NESTED_ROOT, add_value
from ..._html.lexbor cimport (
    LXB_TAG_A, LXB_TAG_ABBR, LXB_TAG_AREA, LXB_TAG_IMG, LXB_TAG_OBJECT, LXB_TAG_TEMPLATE, Node,
)
from ..._html.page cimport ALT, DATA, HREF, SRC, TITLE, Name, attribute, element_cost, is_element


cdef Node* only_child(Node* parent, uintptr_t tag) noexcept nogil:
    """The one child element with this tag, or with any tag if that is 0. NULL if there are none or several."""
    cdef Node* child = parent.first_child if parent != NULL else NULL
    cdef Node* found = NULL
    while child != NULL:
        if is_element(child) and child.local_name != LXB_TAG_TEMPLATE and (tag == 0 or child.local_name == tag):
            if found != NULL:
                return NULL
            found = child
        child = child.next
    return found


cdef int charge_children(Reader* reader, Node* parent) except -1 nogil:
    cdef Node* child = parent.first_child if parent != NULL else NULL
    while child != NULL:
        spend(reader.work, 8 + element_cost(child))
        child = child.next
    return 0


cdef Span label_of(Node* element) noexcept nogil:
    if element != NULL and element.local_name in (LXB_TAG_IMG, LXB_TAG_AREA):
        return attribute(element, ALT)
    if element != NULL and element.local_name == LXB_TAG_ABBR:
        return attribute(element, TITLE)
    return absent()


cdef Value* implied_name(Reader* reader, Node* root) except NULL nogil:
    cdef Span name = label_of(root)
    cdef bint as_written = reader.rules.vocabularies.as_mf2py  # which also passes over an empty label on the root
    if name.data == NULL or (name.length == 0 and as_written):
        name = label_of(only_child(root, 0))
        if name.length == 0:
            name = label_of(only_child(only_child(root, 0), 0))
        if name.length == 0:
            reader.rules.implied_text(reader, root, &name)
    spend(reader.work, name.length)
    return new_text(reader.work, name if as_written else trim(name))


cdef Node* find_source(
    Reader* reader, Node* root, uintptr_t tag, Name name, uintptr_t other_tag, Name other_name
) noexcept nogil:
    """The root, or its only child of a kind, or its only child's, that is of one of two kinds with the attribute."""
    cdef Node* candidates[6]
    cdef Span url
    cdef int index
    candidates[0] = root if root.local_name == tag else NULL
    candidates[1] = root if root.local_name == other_tag else NULL
    candidates[2] = only_child(root, tag)
    candidates[3] = only_child(root, other_tag)
    candidates[4] = only_child(only_child(root, 0), tag)
    candidates[5] = only_child(only_child(root, 0), other_tag)
    for index in range(6):
        if candidates[index] == NULL:
            continue
        url = attribute(candidates[index], other_name if index % 2 else name)
        if url.length or (url.data != NULL and not (
            candidates[index].local_name == LXB_TAG_OBJECT and reader.rules.vocabularies.as_mf2py
        )):
            return candidates[index]
    return NULL


cdef Value* resolved(Reader* reader, Node* element, Name name) except NULL nogil:
    cdef Span url
    reader.rules.resolve(reader.work, reader.base, attribute(element, name), &url)
    return new_text(reader.work, url)


cdef int has_photo(Reader* reader, Item* item) except -1 nogil:
    cdef Value* value = item.properties.first
    while value != NULL and not equals(value.key, b"photo"):
        visit(reader.work)
        value = value.next
    return value != NULL


cdef int add_implied(Reader* reader, Item* item) except -1 nogil:
    cdef Node* source
    cdef int seen = item.seen
    if item.is_classic or seen & (NESTED_ROOT | IMPLIED_DONE):
        return 0
    item.seen |= IMPLIED_DONE
    charge_children(reader, item.element)
    charge_children(reader, only_child(item.element, 0))
    if item.name == NULL and not seen & (1 << <int>P | 1 << <int>E):
        item.seen |= IMPLIED_NAME
        add_value(reader, item, Property(P, literal(b"name")), implied_name(reader, item.element))
    if seen & 1 << <int>U:
        return 0
    source = find_source(reader, item.element, LXB_TAG_IMG, SRC, LXB_TAG_OBJECT, DATA)
    if source != NULL and not has_photo(reader, item):
        add_value(
            reader, item, Property(U, literal(b"photo")),
            reader.rules.image(reader, item, source) if source.local_name == LXB_TAG_IMG
            else resolved(reader, source, DATA),
        )
    source = find_source(reader, item.element, LXB_TAG_A, HREF, LXB_TAG_AREA, HREF)
    if source != NULL and item.url == NULL:
        item.seen |= IMPLIED_URL
        add_value(reader, item, Property(U, literal(b"url")), resolved(reader, source, HREF))
    return 0
