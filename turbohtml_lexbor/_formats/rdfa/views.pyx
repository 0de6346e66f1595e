"""The engine's statements as Triple records, and as nested RdfaItem records."""

from ..._base.span cimport absent
from ..._base.value cimport LIST, LITERAL, PROPERTIES, RDFA_ITEM, TRIPLE, add, new_name, new_text, new_value, put
from ..._base.work cimport (
    Buffer, allocate, check_item_depth, new_buffer, pointer_at, pointer_count, push, push_pointer, top, visit,
)
from .engine cimport Options, process_page, standard_options
from .graph cimport (
    Graph, Resource, Statement, is_type, link_subjects, new_graph, remove_repeats, statement_at, statement_count,
)
from ..._html.page cimport HAS_TYPEOF


cdef Value* collect_triples(Work* work, const Page* page, Span base, Span base_url) except NULL nogil:
    cdef Options options = standard_options(base, base_url)
    cdef Graph graph = new_graph(work)
    cdef Value* triples = new_value(work, LIST)
    cdef Value* triple
    cdef Value* value
    cdef Statement* statement
    cdef size_t index
    process_page(&graph, page, &options)
    remove_repeats(&graph)
    for index in range(statement_count(&graph)):
        statement = statement_at(&graph, index)
        triple = add(triples, new_value(work, TRIPLE))
        add(triple, new_name(work, statement.subject.name))
        add(triple, new_name(work, statement.predicate))
        if statement.object.resource != NULL:
            add(triple, new_name(work, statement.object.resource.name))
        else:
            value = add(triple, new_value(work, LITERAL))
            add(value, new_text(work, statement.object.text))
            add(value, new_name(work, statement.object.language))
            add(value, new_name(work, statement.object.datatype))
    return triples


# The note on a resource that the view shows as an item.
cdef struct Shown:
    bint is_typed
    bint is_nested  # a property of some other item
    bint is_open  # on the path that is being read
    bint is_read
    size_t read_under  # the last top-level item in which it was read, counting from 1
    Value* top_level

cdef struct Frame:
    Resource* resource
    Statement* next
    Value* types
    Value* properties
    bint is_repeat  # it, or an item around it, was already read under this top-level item


cdef inline Shown* shown(Resource* resource) noexcept nogil:
    return <Shown*>resource.note if resource != NULL else NULL


cdef int note_items(Graph* graph, Buffer* typed) except -1 nogil:
    """Note each typed resource, and each blank node with properties, which has no other way to be seen."""
    cdef Buffer pending = new_buffer()
    cdef Statement* statement
    cdef Resource* resource
    cdef Shown* target
    cdef size_t index
    for index in range(statement_count(graph)):
        statement = statement_at(graph, index)
        resource = statement.subject
        if resource.note == NULL and (resource.is_blank or statement.predicate.data == NULL or is_type(statement)):
            resource.note = allocate(graph.work, sizeof(Shown))
        if (statement.predicate.data == NULL or is_type(statement)) and not shown(resource).is_typed:
            shown(resource).is_typed = True
            push_pointer(graph.work, typed, resource)
            push_pointer(graph.work, &pending, resource)
    while pending.length:
        resource = <Resource*>pointer_at(&pending, pointer_count(&pending) - 1)
        pending.length -= sizeof(void*)
        statement = resource.first
        while statement != NULL:
            target = shown(statement.object.resource)
            if target != NULL and not target.is_nested and statement.object.resource != resource:
                target.is_nested = not is_type(statement)
                if target.is_nested and not target.is_typed:
                    push_pointer(graph.work, &pending, statement.object.resource)
            statement = statement.next
    return 0


cdef Value* open_item(Work* work, Buffer* path, Resource* resource, size_t number, bint is_repeat) except NULL nogil:
    cdef Value* item = new_value(work, RDFA_ITEM)
    cdef Value* types = add(item, new_value(work, LIST))
    cdef Shown* note = shown(resource)
    add(item, new_text(work, absent() if resource.is_blank or resource.name.length == 0 else resource.name))
    cdef Value* properties = add(item, new_value(work, PROPERTIES))
    (<Frame*>push(work, path, sizeof(Frame)))[0] = Frame(
        resource, resource.first, types, properties, is_repeat or note.read_under == number
    )
    check_item_depth(work, path.length // sizeof(Frame))
    note.is_open = note.is_read = True
    note.read_under = number
    return item


cdef int add_type(Work* work, Value* types, Span name) except -1 nogil:
    """Each IRI has one Resource, so equal names are the same span."""
    cdef Value* earlier = types.first
    while earlier != NULL:
        visit(work)
        if earlier.text.data == name.data and earlier.text.length == name.length:
            return 0
        earlier = earlier.next
    add(types, new_name(work, name))
    return 0


cdef bint nests(Work* work, Buffer* path, Resource* resource, size_t number) noexcept nogil:
    """Whether to show a resource in full here, and not by its name.

    A graph can have exponentially many paths, so within a repeat a named resource is not repeated again.
    One that lies deep is left for the top level, which keeps room for the blank nodes under those above it.
    """
    cdef Shown* note = shown(resource)
    if note == NULL or note.is_open:
        return False
    if resource.is_blank:
        return True
    if path.length // sizeof(Frame) >= work.item_depth // 4:
        return False
    return not ((<Frame*>top(path, sizeof(Frame))).is_repeat and note.read_under == number)


cdef Value* read_item(Work* work, Buffer* path, Resource* root, size_t number) except NULL nogil:
    cdef Value* item = open_item(work, path, root, number, False)
    cdef Value* properties
    cdef Frame* frame
    cdef Statement* statement
    cdef Resource* target
    while path.length:
        frame = <Frame*>top(path, sizeof(Frame))
        statement = frame.next
        visit(work)
        if statement == NULL:
            shown(frame.resource).is_open = False
            path.length -= sizeof(Frame)
            continue
        frame.next = statement.next
        properties = frame.properties
        target = statement.object.resource
        if statement.predicate.data == NULL:
            pass
        elif is_type(statement):
            add_type(work, frame.types, target.name)
        elif statement.is_tentative and (shown(target) == NULL or not shown(target).is_typed):
            pass  # rel="nofollow" and the like
        elif nests(work, path, target, number):
            put(properties, statement.predicate, open_item(work, path, target, number, frame.is_repeat))
        else:
            put(properties, statement.predicate, new_text(work, target.name if target else statement.object.text))
    return item


cdef Value* collect_rdfa(Work* work, const Page* page, Span base, Span base_url) except NULL nogil:
    cdef Value* items = new_value(work, LIST)
    if not page.flags & HAS_TYPEOF:
        return items
    cdef Options options = standard_options(base, base_url)
    cdef Graph graph = new_graph(work)
    cdef Buffer typed = new_buffer(), path = new_buffer()
    cdef Resource* resource
    cdef size_t index, sweep
    options.for_items = True
    process_page(&graph, page, &options)
    link_subjects(&graph)
    note_items(&graph, &typed)
    for sweep in range(2):  # the second finds those that only a cycle leads to
        for index in range(pointer_count(&typed)):
            resource = <Resource*>pointer_at(&typed, index)
            if not (shown(resource).is_read if sweep else shown(resource).is_nested):
                shown(resource).top_level = read_item(work, &path, resource, index + 1)
    for index in range(pointer_count(&typed)):
        if shown(<Resource*>pointer_at(&typed, index)).top_level != NULL:
            add(items, shown(<Resource*>pointer_at(&typed, index)).top_level)
    return items
