# The expanded document, in page order, and the steps of expansion that need no stack.

cdef enum ItemKind:
    NODE  # a JSON object, or a graph object that a container implies
    REFERENCE  # a string that stands for a node, as a type does
    VALUE
    JSON_LITERAL
    LIST

cdef struct Item

cdef struct Items:
    Item* first
    Item* last

# A property of a node, or its @type, @graph or @included, with the values that one key gives it.
cdef struct Entry:
    Keyword keyword
    bint is_reverse
    Span iri  # absent for a keyword, and for a key that is kept though it has no IRI
    Span name  # the key
    const Json* source  # whose key that is
    Items values
    Entry* next

cdef struct Entries:
    Entry* first
    Entry* last

cdef struct Item:
    ItemKind kind
    unsigned int keywords  # the set of those that its object has
    const Json* source  # the object, or the scalar or array that it was made of
    const Json* value  # a value's own; a node's or a reference's id as written, or NULL
    Span iri  # a node's or a reference's id, or a value's datatype; or absent
    Span tag  # a value's language or a node's index; or absent
    Entries entries  # a node's. A list has one, for its members
    Item* next


cdef inline Item* new_item(Work* work, ItemKind kind, const Json* source) except NULL nogil:
    cdef Item* item = <Item*>allocate(work, sizeof(Item))
    item.kind = kind
    item.source = source
    return item


cdef inline Items only(Item* item) noexcept nogil:
    """Return a list of the one item, which is empty if that is NULL."""
    return Items(item, item)


cdef inline void extend(Items* items, Items more) noexcept nogil:
    if more.first == NULL:
        return
    if items.first == NULL:
        items.first = more.first
    else:
        items.last.next = more.first
    items.last = more.last


cdef inline void link_entry(Item* item, Entry* entry) noexcept nogil:
    if item.entries.first == NULL:
        item.entries.first = entry
    else:
        item.entries.last.next = entry
    item.entries.last = entry


cdef inline Entry* add_entry(
    Work* work, Item* item, Keyword keyword, const Json* source, Items values
) except NULL nogil:
    cdef Entry* entry = <Entry*>allocate(work, sizeof(Entry))
    entry.keyword = keyword
    entry.name = source.key
    entry.source = source
    entry.values = values
    link_entry(item, entry)
    return entry


# These steps find which context is active in an object, and what its keys mean there.

cdef struct Scope:
    const Context* active
    const Context* for_types  # the one before the contexts that its types bring


# A type that has a scoped context. They apply in the order of their keys, and then of their names.
cdef struct ScopingType:
    Span key
    Span name
    const Definition* definition


cdef int keyword_meant(Processor* processor, const Context* active, Span key) except -1 nogil:
    """Return the keyword that a key is, or is an alias of."""
    cdef const Definition* definition
    cdef Keyword keyword = keyword_of(key)
    if keyword != NO_KEYWORD:
        return keyword
    definition = definition_of(processor.work, active, key)
    return definition.mapping.keyword if definition != NULL else NO_KEYWORD


cdef int has_value_key(Processor* processor, const Context* active, const Json* element) except -1 nogil:
    """Return whether an object has a key that expands to @value."""
    cdef const Json* keyed = element.first
    while keyed != NULL and keyword_meant(processor, active, keyed.key) != AT_VALUE:
        keyed = keyed.next
    return keyed != NULL


cdef int compare_types(const void* left, const void* right) noexcept nogil:
    cdef const ScopingType* a = <const ScopingType*>left
    cdef const ScopingType* b = <const ScopingType*>right
    return compare_spans(&a.key, &b.key) or compare_spans(&a.name, &b.name)


cdef const Context* with_types(Processor* processor, const Context* active, const Json* element) except NULL nogil:
    """Step 11."""
    cdef Buffer found = new_buffer()
    cdef Json* keyed = element.first
    cdef Json* name
    cdef const Definition* definition
    while keyed != NULL:
        name = first_of(keyed) if keyword_meant(processor, active, keyed.key) == AT_TYPE else NULL
        while name != NULL:
            definition = definition_of(processor.work, active, name.text) if name.kind == JSON_STRING else NULL
            if definition != NULL and definition.context != NULL:
                spend(processor.work, keyed.key.length)  # which the sort compares
                (<ScopingType*>push(processor.work, &found, sizeof(ScopingType)))[0] = ScopingType(
                    keyed.key, name.text, definition
                )
            name = next_of(keyed, name)
        keyed = keyed.next
    cdef size_t index, count = found.length // sizeof(ScopingType)
    if count > 1:
        spend(processor.work, 16 * count)
        qsort(found.data, count, sizeof(ScopingType), compare_types)
    for index in range(count):
        active = with_scoped(processor, active, (<ScopingType*>found.data)[index].definition, DOES_NOT_PROPAGATE)
    return active


cdef inline bint is_bare(Span name) noexcept nogil:
    return byte_at(name, 0) != c'@' and not contains(name, c':')


cdef bint needs_vocabulary(const Json* element) noexcept nogil:
    cdef Json* keyed = element.first
    cdef Json* name
    while keyed != NULL:
        if is_bare(keyed.key):
            return True
        name = first_of(keyed) if equals(keyed.key, b"@type") else NULL
        while name != NULL:
            if name.kind == JSON_STRING and is_bare(name.text):
                return True
            name = next_of(keyed, name)
        keyed = keyed.next
    return False


cdef int enter_object(
    Processor* processor, const Context* active, const Definition* property, const Json* element, bint from_map,
    Scope* out
) except -1 nogil:
    """Section 5.1, steps 7 to 11. `property` is the definition of the term whose value the object is, or NULL."""
    if active.previous != NULL and not from_map and not has_value_key(processor, active, element):
        if element.text.length != 1 or keyword_meant(processor, active, element.first.key) != AT_ID:
            active = active.previous
    if property != NULL and property.context != NULL:
        active = with_scoped(processor, active, property, OVERRIDES_PROTECTED)
    cdef Json* local = member(element, b"@context")
    if local != NULL:
        active = with_embedded(processor, active, local)
    if active.is_blank and processor.repairs and needs_vocabulary(element):
        active = with_schema_org(processor, active)
        if not processor.assumed_schema_org:
            warn(processor, True, element, False, b"it had no @context, so schema.org's was used", absent(), b"")
        processor.assumed_schema_org = True
    out.for_types = active
    out.active = with_types(processor, active, element) if active.has_scoped_contexts else active
    return 0


cdef int repair_keyword(Processor* processor, const Json* keyed, Name* out) except -1 nogil:
    """Read a key such as "@Type" or "@id " as the keyword, and return whether it was reported."""
    cdef Span lowered
    lower_case(processor.work, trim(keyed.key), &lowered)
    cdef Keyword keyword = keyword_of(lowered)
    if AT_CONTEXT < keyword <= AT_VALUE:
        warn(processor, True, keyed, True, b"the key ", keyed.key, b" was read as the keyword that it misspells")
        out.keyword = keyword
    elif keyword != NO_KEYWORD or has_keyword_form(lowered):
        warn(processor, False, keyed, True, b"the key ", keyed.key, b" is not a keyword")
    else:
        return False
    return True


cdef bint is_meant_as_alias(const Json* element, const Json* keyed, Keyword keyword) noexcept nogil:
    """schema.org makes `id` and `type` keywords, but sites also write them for a shop's own number or kind of thing."""
    if keyword == AT_TYPE:
        return member(element, b"@type") == NULL
    return keyed.kind == JSON_STRING and member(element, b"@id") == NULL and (
        byte_at(keyed.text, 0) in b"#/" or contains(keyed.text, c':')
    )


cdef const Definition* expand_key(
    Processor* processor, const Context* active, const Json* element, const Json* keyed, Name* out
) except <Definition*>1 nogil:
    """Steps 13.2 and 13.3, for the key of one of an object's members.

    Returns its definition, or NULL. The name is null for a key that is dropped. One that has no IRI, but is kept as
    written, gets an empty one.
    """
    cdef bint as_written = processor.store.as_written
    out[0] = Name(keyword_of(keyed.key), absent())
    if out.keyword != NO_KEYWORD:
        return NULL
    cdef const Definition* definition = definition_of(processor.work, active, keyed.key)
    if definition != NULL:
        out[0] = definition.mapping
        if not as_written or out.iri.data != NULL:
            return definition
        if out.keyword != NO_KEYWORD and (
            not definition.flags & IS_BUILT_IN or is_meant_as_alias(element, keyed, out.keyword)
        ):
            return definition
        out.keyword = NO_KEYWORD
    elif processor.repairs and byte_at(trim(keyed.key), 0) == c'@' and repair_keyword(processor, keyed, out):
        return NULL
    elif has_keyword_form(keyed.key):
        return NULL
    else:
        expand_unmapped(processor, active, keyed.key, VOCABULARY, &out.iri)
    if not contains(out.iri, c':'):
        out.iri = Span(keyed.key.data, 0) if as_written else absent()
        if processor.repairs and not as_written and not active.is_incomplete:
            warn(processor, False, keyed, True, b"the context gives the key ", keyed.key, b" no IRI")
    return NULL


# These steps expand scalars, types, language maps, and the keys of index maps.

cdef int set_id(Processor* processor, const Context* active, Item* item, const Json* written, int how) except -1 nogil:
    """Set a node's or a reference's id from a string.

    An id that expands to null or a keyword stays as it is written. That is no IRI, so it makes no statement.
    """
    cdef Name name
    expand_iri(processor, active, written.text, how | DOCUMENT_RELATIVE, &name)
    item.value = written
    item.iri = name.iri if name.iri.data != NULL else written.text
    if name.iri.data == NULL and processor.repairs and not processor.store.as_written:
        warn(processor, False, written, False, b"the name ", written.text, b" stands for no IRI")
        item.iri = absent()
    return 0


cdef Item* expand_scalar(
    Processor* processor, const Context* active, const Definition* definition, const Json* value
) except <Item*>1 nogil:
    """Value Expansion, section 5.3, for a term's definition, which may be NULL. NULL if the value is dropped."""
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
    """A bare name is not read against the page's URL if a context that would have mapped it is missing."""
    cdef bint as_written = processor.store.as_written
    cdef int how = VOCABULARY if as_written or active.is_incomplete else VOCABULARY | DOCUMENT_RELATIVE
    cdef Name name
    expand_iri(processor, active, written.text, how, &name)
    if processor.repairs and schema_org_name(written.text).length:
        name.iri = written.text  # it may lack its scheme, which is repaired by `validate`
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
    """Section 5.1, steps 13.4.4 and 13.7."""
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
    """Step 13.11."""
    cdef Item* item = new_item(processor.work, LIST, source)
    add_entry(processor.work, item, AT_LIST, source, members)
    return item


cdef Item* graph_of(Processor* processor, const Json* keyed, Item* item) except NULL nogil:
    """Step 13.12."""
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
    """Step 13.8.3.7: give the items under a key of an index, id or type map what the key says of them."""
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
