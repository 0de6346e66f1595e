"""Parsing a hyperlink element for rel microformats."""

from ..._base.span cimport absent, next_token, sort_spans, trim
from ..._base.table cimport Table, new_table, table_add, table_slot
from ..._base.url cimport resolve
from ..._base.value cimport DICT, LIST, PROPERTIES, add, new_name, new_text, new_value, put, put_field, put_text
from ..._base.work cimport Buffer, allocate, new_buffer, pointer_at, pointer_count, push, push_pointer
from ..._html.dom cimport VISIBLE_TEXT, text_content
from ..._html.lexbor cimport Node
from ..._html.page cimport HREF, HREFLANG, MEDIA, REL, TITLE, TYPE, attribute, node_at

# All that the links to one URL say of it. For each field, the first link that has it wins.
cdef struct Target:
    Span url
    Table seen
    Buffer rels  # Spans
    Span hreflang, media, title, type, text


cdef inline void keep_first(Span* field, Span value) noexcept nogil:
    if field.data == NULL:
        field[0] = value


cdef int note_link(Work* work, Node* link, Target* target, Value* rels) except -1 nogil:
    cdef Span rest = attribute(link, REL), rel = absent(), text
    while next_token(&rest, &rel):
        if table_add(work, &target.seen, rel):
            (<Span*>push(work, &target.rels, sizeof(Span)))[0] = rel
            put(rels, rel, new_text(work, target.url))
    keep_first(&target.hreflang, attribute(link, HREFLANG))
    keep_first(&target.media, attribute(link, MEDIA))
    keep_first(&target.title, attribute(link, TITLE))
    keep_first(&target.type, attribute(link, TYPE))
    if target.text.data == NULL:
        text_content(work, link, VISIBLE_TEXT, &text)
        target.text = text if text.length else absent()
    return 0


cdef Value* describe(Work* work, Target* target) except NULL nogil:
    cdef Value* fields = new_value(work, DICT)
    cdef Value* rels = put_field(fields, b"rels", new_value(work, LIST))
    cdef size_t index, count = target.rels.length // sizeof(Span)
    sort_spans(<Span*>target.rels.data, count)
    for index in range(count):
        add(rels, new_name(work, (<Span*>target.rels.data)[index]))
    put_text(work, fields, b"text", target.text)
    put_text(work, fields, b"hreflang", target.hreflang)
    put_text(work, fields, b"media", target.media)
    put_text(work, fields, b"title", target.title)
    put_text(work, fields, b"type", target.type)
    return fields


cdef Value* collect_rels(Work* work, const Page* page, Span base) except NULL nogil:
    cdef Value* document = new_value(work, DICT)
    cdef Value* rels = put_field(document, b"rels", new_value(work, PROPERTIES))
    cdef Value* urls = put_field(document, b"rel-urls", new_value(work, DICT))
    cdef Table by_url = new_table()
    cdef Buffer targets = new_buffer()
    cdef Target* target
    cdef Node* link
    cdef Span url
    cdef void** slot
    cdef size_t index
    for index in range(pointer_count(&page.links)):
        link = node_at(&page.links, index)
        resolve(work, base, attribute(link, HREF), &url)
        if url.data == NULL or trim(attribute(link, REL)).length == 0:
            continue
        slot = table_slot(work, &by_url, url)
        if slot[0] == NULL:
            slot[0] = allocate(work, sizeof(Target))
            (<Target*>slot[0]).url = url
            push_pointer(work, &targets, slot[0])
        note_link(work, link, <Target*>slot[0], rels)
    for index in range(pointer_count(&targets)):
        target = <Target*>pointer_at(&targets, index)
        put(urls, target.url, describe(work, target))
    return document
