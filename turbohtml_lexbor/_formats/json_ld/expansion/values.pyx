"""Expand what has no objects in it."""

from ...._base.span cimport absent, contains
from ...._base.work cimport allocate
from ...._graph.store cimport schema_org_name
from ..contexts.active cimport (
    DOCUMENT_RELATIVE, HAS_LANGUAGE, IS_BUILT_IN, VOCABULARY, Name, definition_of, expand_iri, is_null,
)
from ..keywords cimport AT_GRAPH, AT_ID, AT_INDEX, AT_LIST, AT_NONE, AT_TYPE, AT_VOCAB, NO_KEYWORD, bit
from ..processor cimport refuse, refuse_key, remark
from ..reader cimport JSON_NULL, JSON_STRING, first_of, next_of
from .items cimport LIST, NODE, REFERENCE, VALUE, Entry, add_entry, extend, new_item, only


cdef int set_id(Processor* processor, const Context* active, Item* item, const Json* written, int how) except -1 nogil:
    """An id that expands to null or a keyword stays as it is written. That is no IRI, so it makes no statement."""
    cdef Name name
    expand_iri(processor, active, written.text, how | DOCUMENT_RELATIVE, &name)
    item.value = written
    item.iri = name.iri if name.iri.data != NULL else written.text
    if name.iri.data == NULL and processor.repairs and not processor.store.as_written:
        remark(processor, False, written, False, b"the name ", written.text, b" stands for no IRI")
        item.iri = absent()
    return 0


cdef Item* expand_scalar(
    Processor* processor, const Context* active, const Definition* definition, const Json* value
) except <Item*>1 nogil:
    cdef Item* item = new_item(processor.work, VALUE, value)
    item.value = value
    if definition != NULL and definition.flags & IS_BUILT_IN and processor.store.as_written:
        definition = NULL
    if definition != NULL and definition.type.iri.data != NULL:
        item.iri = definition.type.iri
    elif value.kind != JSON_STRING:
        pass
    elif definition != NULL and definition.type.keyword in (AT_ID, AT_VOCAB):
        item.kind = REFERENCE
        set_id(processor, active, item, value, VOCABULARY if definition.type.keyword == AT_VOCAB else 0)
        if item.iri.data == NULL:
            return NULL
    else:
        item.tag = definition.language if definition != NULL and definition.flags & HAS_LANGUAGE else active.language
    return item


cdef Item* expand_type(Processor* processor, const Context* active, const Json* written) except <Item*>1 nogil:
    """A bare name is not read against the page's address if a context that would have mapped it is missing."""
    cdef bint as_written = processor.store.as_written
    cdef int how = VOCABULARY if as_written or active.is_incomplete else VOCABULARY | DOCUMENT_RELATIVE
    cdef Name name
    expand_iri(processor, active, written.text, how, &name)
    if processor.repairs and schema_org_name(written.text).length:
        name.iri = written.text  # it may lack its scheme, which is mended on the way out
    elif not as_written and active.is_incomplete and name.keyword == NO_KEYWORD and not contains(name.iri, c':'):
        return NULL
    if not as_written and is_null(name):
        return NULL
    cdef Item* item = new_item(processor.work, REFERENCE, written)
    item.value = written
    item.iri = name.iri if name.iri.data != NULL else written.text
    item.keywords = bit(name.keyword)
    return item


cdef int expand_types(Processor* processor, const Context* active, Json* written, Items* out) except -1 nogil:
    cdef Json* name = first_of(written)
    out[0] = only(NULL)
    while name != NULL:
        if name.kind == JSON_STRING:
            extend(out, only(expand_type(processor, active, name)))
        else:
            refuse(processor, b"invalid type value", name)
        name = next_of(written, name)
    return 0


cdef int expand_language_map(Processor* processor, const Context* active, Json* written, Items* out) except -1 nogil:
    cdef Json* values = written.first
    cdef Json* value
    cdef Item* item
    cdef Name language
    out[0] = only(NULL)
    while values != NULL:
        expand_iri(processor, active, values.key, VOCABULARY, &language)
        value = first_of(values)
        while value != NULL:
            if value.kind == JSON_STRING:
                item = new_item(processor.work, VALUE, value)
                item.value = value
                item.tag = values.key if language.keyword != AT_NONE else absent()
                extend(out, only(item))
            elif value.kind != JSON_NULL:
                refuse(processor, b"invalid language map value", value)
            value = next_of(values, value)
        values = values.next
    return 0


cdef Item* list_of(Processor* processor, const Json* source, Items members) except NULL nogil:
    cdef Item* item = new_item(processor.work, LIST, source)
    add_entry(processor.work, item, AT_LIST, source, members)
    return item


cdef Item* graph_of(Processor* processor, const Json* keyed, Item* item) except NULL nogil:
    cdef Item* graph = new_item(processor.work, NODE, item.source)
    graph.keywords = bit(AT_GRAPH)
    add_entry(processor.work, graph, AT_GRAPH, keyed, only(item))
    return graph


cdef bint is_graph_object(const Item* item) noexcept nogil:
    return (
        item.kind == NODE and item.keywords & ~(bit(AT_ID) | bit(AT_INDEX)) == bit(AT_GRAPH)
        and item.entries.first == item.entries.last
    )


cdef int add_index_property(
    Processor* processor, const Context* active, const Definition* definition, const Json* index, Item* item
) except -1 nogil:
    """Step 13.8.3.7.2."""
    cdef Name property
    if item.kind != NODE:
        return refuse_key(processor, b"invalid value object", index) if item.kind != LIST else 0
    expand_iri(processor, active, definition.index, VOCABULARY, &property)
    cdef const Definition* indexing = definition_of(processor.work, active, definition.index)
    cdef Item* value = expand_scalar(processor, active, indexing, index)
    if property.iri.data == NULL:
        return 0
    cdef Entry* entry = add_entry(processor.work, item, NO_KEYWORD, index, only(value))
    entry.iri = property.iri
    entry.name = definition.index
    return 0


cdef int index_item(
    Processor* processor, const Context* active, const Definition* definition, const Json* index, Item* item
) except -1 nogil:
    if item.kind == REFERENCE:
        item.kind = NODE
    if definition.container & bit(AT_INDEX) and definition.index.data != NULL:
        return add_index_property(processor, active, definition, index, item)
    if item.kind != NODE:
        return 0
    if definition.container & bit(AT_TYPE):
        add_entry(processor.work, item, AT_TYPE, index, only(expand_type(processor, active, index)))
    elif definition.container & bit(AT_ID):
        if item.value == NULL:
            set_id(processor, active, item, index, 0)
    elif item.tag.data == NULL:
        item.tag = index.text
    return 0


cdef int apply_index(
    Processor* processor, const Context* active, const Definition* definition, const Json* keyed, Items* items
) except -1 nogil:
    cdef Json* index = <Json*>allocate(processor.work, sizeof(Json))  # the key, as a string of its own
    cdef Item* following = items.first
    cdef Item* item
    cdef Name name
    index[0] = Json(keyed.key, keyed.key, NULL, NULL, keyed.key_at, keyed.key_at, JSON_STRING, 0)
    expand_iri(processor, active, index.text, VOCABULARY, &name)
    items[0] = only(NULL)
    while following != NULL:
        item, following = following, following.next
        item.next = NULL
        if definition.container & bit(AT_GRAPH) and not is_graph_object(item):
            item = graph_of(processor, keyed, item)
        if name.keyword != AT_NONE:
            index_item(processor, active, definition, index, item)
        extend(items, only(item))
    return 0
