# The engine's statements as Triple records, and as nested RdfaItem records.

cdef int read_statements(
    Store* store, Work* work, const Page* page, Span base, Span base_url, bint as_written
) except -1 nogil:
    cdef Options options = Options(&HTML_HOST, base, base_url, False, NULL)
    open_store(store, work, STRICT, as_written)
    return process_page(store, page, &options)


cdef inline Value* new_term_name(Store* store, Term* term) except NULL nogil:
    cdef Span name
    term_name(store, term, &name)
    return new_name(store.work, name)


cdef Value* collect_triples(Work* work, const Page* page, Span base, Span base_url) except NULL nogil:
    cdef Store store
    cdef Value* triples = new_value(work, LIST)
    cdef Value* triple
    cdef Value* value
    cdef Statement* statement
    cdef Term* datatype
    cdef size_t index
    read_statements(&store, work, page, base, base_url, False)
    work.spent = 0  # the statements are made, and giving them out has a budget of its own
    remove_repeats(&store, False)
    for index in range(statement_count(&store)):
        statement = statement_at(&store, index)
        triple = add(triples, new_value(work, TRIPLE))
        add(triple, new_term_name(&store, statement.subject))
        add(triple, new_term_name(&store, statement.predicate))
        if statement.object.kind != LITERAL_TERM:
            add(triple, new_term_name(&store, statement.object))
        else:
            datatype = statement.object.datatype
            value = add(triple, new_value(work, LITERAL))
            add(value, new_text(work, statement.object.text))
            add(value, new_name(work, statement.object.language))
            add(value, new_name(work, datatype.text if datatype != NULL else absent()))
    return triples


# The note on a resource that the view shows as an item.
cdef struct ItemState:
    bint is_typed
    bint is_nested  # a property of some other item
    bint is_open  # on the path that is being read
    bint is_read
    size_t read_under  # the last top-level item in which it was read, counting from 1
    Value* top_level

cdef struct Frame:
    Term* resource
    Statement* next
    Value* types
    Value* properties
    bint is_repeat  # it, or an item around it, was already read under this top-level item


cdef inline ItemState* state_of(Term* resource) noexcept nogil:
    return <ItemState*>resource.note if resource != NULL else NULL


cdef inline bint is_type(const Store* store, const Statement* statement) noexcept nogil:
    """An empty typeof is one too, with no object."""
    return statement.predicate == store.rdf_type and (statement.object == NULL or statement.object.kind != LITERAL_TERM)


cdef int note_items(Store* store, Buffer* typed) except -1 nogil:
    """Note each typed resource, and each blank node with properties, which has no other way to be seen."""
    cdef Buffer pending = new_buffer()
    cdef Statement* statement
    cdef Term* resource
    cdef ItemState* target
    cdef size_t index
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        resource = statement.subject
        if resource.note == NULL and (resource.kind == BLANK_TERM or is_type(store, statement)):
            resource.note = allocate(store.work, sizeof(ItemState))
        if is_type(store, statement) and not state_of(resource).is_typed:
            state_of(resource).is_typed = True
            push_pointer(store.work, typed, resource)
            push_pointer(store.work, &pending, resource)
    while pending.length:
        resource = <Term*>pointer_at(&pending, pointer_count(&pending) - 1)
        pending.length -= sizeof(void*)
        statement = resource.first_about
        while statement != NULL:
            target = state_of(statement.object)
            if target != NULL and not target.is_nested and statement.object != resource:
                target.is_nested = not is_type(store, statement)
                if target.is_nested and not target.is_typed:
                    push_pointer(store.work, &pending, statement.object)
            statement = statement.next_about
    return 0


cdef Value* open_item(Work* work, Buffer* path, Term* resource, size_t number, bint is_repeat) except NULL nogil:
    cdef Value* item = new_value(work, RDFA_ITEM)
    cdef Value* types = add(item, new_value(work, LIST))
    cdef ItemState* note = state_of(resource)
    add(item, new_text(work, absent() if resource.kind == BLANK_TERM or resource.text.length == 0 else resource.text))
    cdef Value* properties = add(item, new_value(work, PROPERTIES))
    (<Frame*>push(work, path, sizeof(Frame)))[0] = Frame(
        resource, resource.first_about, types, properties, is_repeat or note.read_under == number
    )
    check_item_depth(work, path.length // sizeof(Frame))
    note.is_open = note.is_read = True
    note.read_under = number
    return item


cdef int add_type(Work* work, Value* types, Span name) except -1 nogil:
    """Each resource has one Term, so equal names are the same span."""
    cdef Value* earlier = types.first
    while earlier != NULL:
        visit(work)
        if earlier.text.data == name.data and earlier.text.length == name.length:
            return 0
        earlier = earlier.next
    add(types, new_name(work, name))
    return 0


cdef bint nests(Work* work, Buffer* path, Term* resource, size_t number) noexcept nogil:
    """Return whether to show a resource in full here, and not by its name.

    A graph can have exponentially many paths, so within a repeat a named resource is not repeated again.
    One that lies deep is left for the top level, which keeps room for the blank nodes under those above it.
    """
    cdef ItemState* note = state_of(resource)
    if note == NULL or note.is_open:
        return False
    if resource.kind == BLANK_TERM:
        return True
    if path.length // sizeof(Frame) >= work.item_depth // 4:
        return False
    return not ((<Frame*>top(path, sizeof(Frame))).is_repeat and note.read_under == number)


cdef Value* read_item(Store* store, Buffer* path, Term* root, size_t number) except NULL nogil:
    cdef Work* work = store.work
    cdef Value* item = open_item(work, path, root, number, False)
    cdef Value* properties
    cdef Frame* frame
    cdef Statement* statement
    cdef Term* target
    cdef Span name, text
    while path.length:
        frame = <Frame*>top(path, sizeof(Frame))
        statement = frame.next
        visit(work)
        if statement == NULL:
            state_of(frame.resource).is_open = False
            path.length -= sizeof(Frame)
            continue
        frame.next = statement.next_about
        properties = frame.properties
        target = statement.object
        name = statement.predicate.text if statement.predicate != NULL else statement.name
        if target == NULL:
            pass
        elif is_type(store, statement):
            term_name(store, target, &text)
            add_type(work, frame.types, text)
        elif statement.flags & IS_TENTATIVE and (state_of(target) == NULL or not state_of(target).is_typed):
            pass  # rel="nofollow" and the like
        elif nests(work, path, target, number):
            put(properties, name, open_item(work, path, target, number, frame.is_repeat))
        else:
            term_name(store, target, &text)
            put(properties, name, new_text(work, text))
    return item


cdef Value* collect_rdfa(Work* work, const Page* page, Span base, Span base_url) except NULL nogil:
    cdef Value* items = new_value(work, LIST)
    if not page.flags & HAS_TYPEOF:
        return items
    cdef Store store
    cdef Buffer typed = new_buffer(), path = new_buffer()
    cdef Term* resource
    cdef size_t index, sweep
    read_statements(&store, work, page, base, base_url, True)
    link_subjects(&store, 0)
    note_items(&store, &typed)
    for sweep in range(2):  # the second finds those that only a cycle leads to
        for index in range(pointer_count(&typed)):
            resource = <Term*>pointer_at(&typed, index)
            if not (state_of(resource).is_read if sweep else state_of(resource).is_nested):
                state_of(resource).top_level = read_item(&store, &path, resource, index + 1)
    for index in range(pointer_count(&typed)):
        if state_of(<Term*>pointer_at(&typed, index)).top_level != NULL:
            add(items, state_of(<Term*>pointer_at(&typed, index)).top_level)
    return items
