"""The formats that are written in <meta> elements: OpenGraph, Twitter cards and Dublin Core."""

from .._base.span cimport (
    absent, after, before, find, is_one_of, next_token, same, starts_with, starts_with_folded, trim,
)
from .._base.table cimport Table, new_table, table_get, table_slot
from .._base.url cimport resolve
from .._base.value cimport FILLED_DICT, LIST, PROPERTIES, TUPLE, add, is_blank_text, new_name, new_text, new_value, put
from .._base.work cimport allocate, lower_case, pointer_count, spend
from .._html.lexbor cimport Node
from .._html.page cimport CONTENT, NAME_ATTRIBUTE, PROPERTY, attribute, node_at

cdef const char* NAMESPACES = b"og twitter article product book profile music video"
cdef const char* OG_URLS = (
    b"url image image:url image:secure_url video video:url video:secure_url audio audio:url audio:secure_url"
)
cdef const char* TWITTER_URLS = b"url image image:src player player:stream"

# What is known of one key while its repeats are looked for.
cdef struct KeyValues:
    Span first
    bint has_several


cdef inline bint holds_url(Span key) noexcept nogil:
    if starts_with(key, b"og:"):
        return is_one_of(after(key, 3), OG_URLS)
    return starts_with(key, b"twitter:") and is_one_of(after(key, 8), TWITTER_URLS)


cdef int add_tags(Work* work, Value* tags, Span keys, Span content, Span base, Span* earlier) except -1 nogil:
    """Add a tag for each key in an attribute, but for `earlier`, the last that this element gave."""
    cdef Span value, key = absent()
    cdef Value* pair
    while next_token(&keys, &key):
        if find(key, c':') + 1 >= key.length:
            continue
        lower_case(work, key, &key)
        if not is_one_of(before(key, find(key, c':')), NAMESPACES) or same(key, earlier[0]):
            continue
        earlier[0] = key
        value = content
        spend(work, content.length // 8)
        if base.data != NULL and holds_url(key) and trim(content).length:
            resolve(work, base, content, &value)
        if tags.kind == LIST:
            pair = add(tags, new_value(work, TUPLE))
            add(pair, new_name(work, key))
            add(pair, new_text(work, value))
        else:
            put(tags, key, new_text(work, value))
    return 0


cdef Value* collect_opengraph(Work* work, const Page* page, Span base, bint every_tag) except NULL nogil:
    cdef Value* tags = new_value(work, LIST if every_tag else FILLED_DICT)
    cdef size_t index
    cdef Node* meta
    cdef Span content, earlier
    for index in range(pointer_count(&page.metas)):
        meta = node_at(&page.metas, index)
        content = attribute(meta, CONTENT)
        earlier = absent()
        if content.data != NULL:
            add_tags(work, tags, attribute(meta, PROPERTY), content, base, &earlier)
            add_tags(work, tags, attribute(meta, NAME_ATTRIBUTE), content, base, &earlier)
    return tags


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


cdef int add_repeats(Work* work, Value* repeats, const Value* tags) except -1 nogil:
    cdef Table keys = new_table()
    cdef KeyValues* values
    cdef void** slot
    cdef bint has_repeats = False
    if tags == NULL or tags.first == tags.last:
        return 0
    cdef const Value* tag = tags.first
    while tag != NULL:
        if not is_blank_text(tag.text):
            slot = table_slot(work, &keys, tag.key)
            values = <KeyValues*>slot[0]
            if values == NULL:
                slot[0] = values = <KeyValues*>allocate(work, sizeof(KeyValues))
                values.first = tag.text
            elif not same(values.first, tag.text):
                values.has_several = has_repeats = True
        tag = tag.next
    tag = tags.first if has_repeats else NULL
    while tag != NULL:
        if not is_blank_text(tag.text) and (<KeyValues*>table_get(work, &keys, tag.key)).has_several:
            put(repeats, tag.key, new_text(work, tag.text))
        tag = tag.next
    return 0


cdef Value* collect_repeats(Work* work, const Value* opengraph, const Value* dublin_core) except NULL nogil:
    cdef Value* repeats = new_value(work, PROPERTIES)
    add_repeats(work, repeats, opengraph)
    add_repeats(work, repeats, dublin_core)
    return repeats
