# From the expanded document to statements: sections 8.1 to 8.3.
#
# The node map of section 7.2 only merges what is said of each node, which a set of statements does by itself, so none
# is made. What is not well formed is left to `validate`.

# The values of an entry, or the members of a list among them, from `item` on.
cdef struct Cursor:
    Description* owner  # NULL at the top of the document
    const Entry* entry
    const Item* item
    Term* predicate
    size_t name_offset
    bint in_list
    Term* cell  # of the list, for `item`. NULL if the list makes no cells

cdef struct Writer:
    Processor* processor
    Store* store
    Work* work
    Table* labels
    Table indexes  # by graph and subject
    Buffer cursors


cdef inline size_t value_offset(const Writer* writer, const Json* value) noexcept nogil:
    return page_offset(writer.processor.block, value.at)


cdef inline Term* resource(Writer* writer, Span iri) except NULL nogil:
    if iri.data == NULL:
        return new_blank(writer.store)
    return labelled_blank(writer.store, writer.labels, iri) if is_blank_label(iri) else iri_term(writer.store, iri)


cdef Term* literal_of(Writer* writer, const Item* item) except NULL nogil:
    """Section 8.2, steps 4 to 15."""
    cdef Store* store = writer.store
    cdef Span text = item.value.text
    cdef Buffer digits = new_buffer()
    cdef Term* datatype = iri_term(store, item.iri) if item.iri.data != NULL else NULL
    cdef bint is_double = not item.value.flags & IS_INTEGER
    if item.kind == JSON_LITERAL:
        canonical_json(writer.work, item.value, &text)
        datatype = rdf_term(store, b"JSON")
    elif item.value.kind == JSON_NUMBER:
        if not store.as_written:
            is_double = equals(item.iri, b"http://www.w3.org/2001/XMLSchema#double")
            is_double = append_xsd_number(writer.work, &digits, item.value, is_double)
            text = contents(&digits)
        if datatype == NULL:
            datatype = xsd_term(store, b"double") if is_double else xsd_term(store, b"integer")
    elif is_boolean(item.value) and datatype == NULL:
        datatype = xsd_term(store, b"boolean")
    if equals(item.iri, b"http://www.w3.org/2001/XMLSchema#string"):
        datatype = NULL
    return new_literal(store, text, item.tag if datatype == NULL else absent(), datatype)


cdef Term* term_of(Writer* writer, const Item* item) except NULL nogil:
    if item.kind == NODE or item.kind == REFERENCE:
        return resource(writer, item.iri)
    if item.kind != LIST:
        return literal_of(writer, item)
    return new_blank(writer.store) if item.entries.first.values.first != NULL else rdf_term(writer.store, b"nil")


cdef int check_index(Writer* writer, const Description* description, const Item* node) except -1 nogil:
    """Section 7.2, step 6.8."""
    cdef Term** key = <Term**>allocate(writer.work, 2 * sizeof(Term*))
    key[0], key[1] = description.graph, description.subject
    cdef void** slot = table_slot(writer.work, &writer.indexes, span(<const byte*>key, 2 * sizeof(Term*)))
    spend(writer.work, node.tag.length // 8)
    if slot[0] != NULL and not same((<const Item*>slot[0]).tag, node.tag):
        refuse(writer.processor, b"conflicting indexes", node.source)
    slot[0] = <void*>node
    return 0


cdef int aim(Writer* writer, Cursor* cursor, const Entry* entry) except -1 nogil:
    cursor.entry = entry
    cursor.item = entry.values.first
    cursor.name_offset = page_offset(writer.processor.block, entry.source.key_at)
    if entry.keyword == AT_TYPE:
        cursor.predicate = writer.store.rdf_type
    else:
        cursor.predicate = resource(writer, entry.iri) if entry.iri.data != NULL else NULL
    return 0


cdef Description* open_node(
    Writer* writer, const Item* node, Term* subject, Description* parent, Term* graph
) except NULL nogil:
    cdef Description* description = describe(
        writer.store, subject, parent, writer.processor.block.script, value_offset(writer, node.source)
    )
    cdef Cursor* cursor
    description.graph = graph
    if node.value != NULL:
        description.id = node.value.text
        description.id_offset = value_offset(writer, node.value)
        description.is_reference = node.entries.first == NULL
    if node.tag.data != NULL and not writer.processor.repairs:
        check_index(writer, description, node)
    if node.entries.first != NULL:
        cursor = <Cursor*>push(writer.work, &writer.cursors, sizeof(Cursor))
        cursor[0] = Cursor(description, NULL, NULL, NULL, 0, False, NULL)
        aim(writer, cursor, node.entries.first)
    return description


cdef Statement* add_value(Writer* writer, const Cursor* cursor, const Item* item, Term* value) except NULL nogil:
    cdef const Entry* entry = cursor.entry
    cdef unsigned int flags = IS_TYPE if entry.keyword == AT_TYPE else IS_REVERSE if entry.is_reverse else 0
    if cursor.in_list:
        flags |= IN_LIST | NOT_RDF
    if item.kind == VALUE and item.value.kind != JSON_STRING:
        flags |= IS_NUMBER if item.value.kind == JSON_NUMBER else IS_BOOLEAN
    cdef Statement* statement = state_in(
        writer.store, cursor.owner, entry.name, cursor.predicate, value, flags, cursor.name_offset
    )
    if item.kind == NODE or item.kind == LIST:
        statement.value_offset = value_offset(writer, item.source)
    else:
        statement.value_offset = value_offset(writer, item.value)
        statement.original_text = value.text if item.kind == JSON_LITERAL else item.value.text
    return statement


cdef int add_cell(Writer* writer, Cursor* cursor, const Item* item, Term* value) except -1 nogil:
    """Section 8.3, for one member."""
    cdef Store* store = writer.store
    cdef Term* rest = new_blank(store) if item.next != NULL else rdf_term(store, b"nil")
    cdef size_t offset = value_offset(writer, item.source)
    state(store, cursor.cell, rdf_term(store, b"first"), value, cursor.owner.graph, offset)
    state(store, cursor.cell, rdf_term(store, b"rest"), rest, cursor.owner.graph, offset)
    cursor.cell = rest
    return 0


cdef bint is_stated(const Writer* writer, const Cursor* cursor) except -1 nogil:
    """Return whether the statement that would hold a list, and so the list's cells, can be part of the graph."""
    cdef const Term* subject = cursor.owner.subject
    if cursor.predicate.kind == BLANK_TERM:
        return False
    if writer.processor.repairs:
        return True
    spend(writer.work, (cursor.predicate.text.length + subject.text.length) // 2)
    return is_iri(cursor.predicate.text) and (subject.kind == BLANK_TERM or is_iri(subject.text))


cdef int open_list(Writer* writer, Cursor members, const Item* item, Term* head) except -1 nogil:
    """`members` starts as a copy of the cursor that came to the list."""
    if head != NULL and not (members.cell != NULL if members.in_list else is_stated(writer, &members)):
        head = NULL
    members.item = item.entries.first.values.first
    members.in_list = True
    members.cell = head
    (<Cursor*>push(writer.work, &writer.cursors, sizeof(Cursor)))[0] = members
    return 0


cdef int add_item(Writer* writer, Cursor* cursor, const Item* item) except -1 nogil:
    """`cursor` is stale once another has been opened."""
    cdef Description* owner = cursor.owner
    cdef Statement* statement = NULL
    cdef Description* nested
    cdef Term* graph = NULL
    if owner == NULL or cursor.entry.keyword not in (NO_KEYWORD, AT_TYPE):
        if owner != NULL:
            graph = owner.subject if cursor.entry.keyword == AT_GRAPH else owner.graph
        if item.kind == NODE:
            open_node(writer, item, resource(writer, item.iri), owner, graph)
        elif item.kind == LIST:  # which nothing holds, so only the nodes in it count
            open_list(writer, cursor[0], item, NULL)
        return 0
    if item.kind == LIST and writer.store.as_written:
        return open_list(writer, cursor[0], item, NULL)
    cdef Term* value = term_of(writer, item)
    if cursor.cell != NULL:
        add_cell(writer, cursor, item, value)
    elif writer.store.as_written or not cursor.in_list:
        statement = add_value(writer, cursor, item, value)
    if item.kind == LIST:
        open_list(writer, cursor[0], item, value)
    elif item.kind == NODE:
        nested = open_node(writer, item, value, owner, owner.graph)
        if statement != NULL:
            nest(statement, nested)
    return 0


cdef int add_statements(Processor* processor, Table* labels, Items document) except -1 nogil:
    """Add the statements of an expanded document to the store. `labels` holds the page's labelled blank nodes."""
    cdef Writer writer = Writer(processor, processor.store, processor.work, labels, new_table(), new_buffer())
    cdef Cursor* cursor = <Cursor*>push(writer.work, &writer.cursors, sizeof(Cursor))
    cdef const Item* item
    cursor[0] = Cursor(NULL, NULL, document.first, NULL, 0, False, NULL)
    while writer.cursors.length:
        cursor = <Cursor*>top(&writer.cursors, sizeof(Cursor))
        item = cursor.item
        if item != NULL:
            cursor.item = item.next
            add_item(&writer, cursor, item)
        elif cursor.owner != NULL and not cursor.in_list and cursor.entry.next != NULL:
            aim(&writer, cursor, cursor.entry.next)
        else:
            writer.cursors.length -= sizeof(Cursor)
    return 0
