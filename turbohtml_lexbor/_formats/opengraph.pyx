"""OpenGraph and Twitter cards."""

from .._base.span cimport absent, after, before, find, is_one_of, next_token, same, starts_with, trim
from .._base.url cimport resolve
from .._base.value cimport FILLED_DICT, LIST, TUPLE, add, new_name, new_text, new_value, put
from .._base.work cimport lower_case, pointer_count, spend
from .._html.lexbor cimport Node
from .._html.page cimport CONTENT, NAME_ATTRIBUTE, PROPERTY, attribute, node_at

cdef const char* NAMESPACES = b"og twitter article product book profile music video"
cdef const char* OG_URLS = (
    b"url image image:url image:secure_url video video:url video:secure_url audio audio:url audio:secure_url"
)
cdef const char* TWITTER_URLS = b"url image image:src player player:stream"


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
