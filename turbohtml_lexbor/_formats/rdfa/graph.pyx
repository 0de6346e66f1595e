"""Resources and statements, and the passes over a finished graph."""

from ..._base.span cimport absent, byte, equals, literal, span, starts_with
from ..._base.table cimport new_table, table_add, table_slot
from ..._base.work cimport (
    allocate, append, append_literal, append_number, concatenate, contents, grow, new_buffer, pointer_at, pointer_count,
    push_pointer, spend,
)


cdef Graph new_graph(Work* work) noexcept nogil:
    return Graph(work, new_buffer(), new_table(), 0)


cdef Resource* named_resource(Graph* graph, Span iri) except NULL nogil:
    if starts_with(iri, b"_:"):  # a relative IRI must not pass for a blank node
        concatenate(graph.work, literal(b"./"), iri, &iri)
    cdef void** slot = table_slot(graph.work, &graph.named, iri)
    if slot[0] == NULL:
        slot[0] = allocate(graph.work, sizeof(Resource))
        (<Resource*>slot[0]).name = iri
    return <Resource*>slot[0]


cdef Resource* new_blank(Graph* graph) except NULL nogil:
    cdef Resource* blank = <Resource*>allocate(graph.work, sizeof(Resource))
    cdef Buffer label = new_buffer()
    append_literal(graph.work, &label, b"_:b")
    append_number(graph.work, &label, graph.blank_count, 1)
    graph.blank_count += 1
    blank.name = contents(&label)
    blank.is_blank = True
    return blank


cdef Object resource_object(Resource* resource) noexcept nogil:
    return Object(resource, absent(), absent(), absent())


cdef Statement* state(Graph* graph, Resource* subject, Span predicate, Object object) except NULL nogil:
    cdef Statement* statement = <Statement*>allocate(graph.work, sizeof(Statement))
    statement.subject = subject
    statement.predicate = predicate
    statement.object = object
    push_pointer(graph.work, &graph.statements, statement)
    return statement


cdef bint is_type(const Statement* statement) noexcept nogil:
    return statement.object.resource != NULL and equals(
        statement.predicate, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
    )


cdef int link_subjects(Graph* graph) except -1 nogil:
    cdef size_t index
    cdef Statement* statement
    for index in range(statement_count(graph)):
        statement = statement_at(graph, index)
        statement.next = statement.subject.first = statement.subject.last = NULL
    for index in range(statement_count(graph)):
        statement = statement_at(graph, index)
        if statement.subject.last == NULL:
            statement.subject.first = statement
        else:
            statement.subject.last.next = statement
        statement.subject.last = statement
    return 0


cdef struct Pattern:
    bint is_used
    Statement* copied_for  # the last rdfa:copy that led here, which ends a ring


cdef inline bint marks_pattern(const Statement* statement) noexcept nogil:
    return is_type(statement) and equals(statement.object.resource.name, b"http://www.w3.org/ns/rdfa#Pattern")


cdef inline Pattern* pattern_copied(const Statement* statement) noexcept nogil:
    if statement.object.resource != NULL and equals(statement.predicate, b"http://www.w3.org/ns/rdfa#copy"):
        return <Pattern*>statement.object.resource.note
    return NULL


cdef int copy_pattern(Graph* graph, Statement* request, Buffer* pending) except -1 nogil:
    """State of the request's subject all that its pattern says, and the patterns that that one copies."""
    cdef Statement* statement = request.object.resource.first
    cdef Pattern* pattern
    pattern_copied(request).copied_for = request
    while statement != NULL or pending.length:
        spend(graph.work, 4)
        if statement == NULL:
            statement = <Statement*>pointer_at(pending, pointer_count(pending) - 1)
            pending.length -= sizeof(void*)
            continue
        pattern = pattern_copied(statement)
        if pattern != NULL and pattern.copied_for != request:
            pattern.copied_for = request
            push_pointer(graph.work, pending, statement.next)
            statement = statement.object.resource.first
            continue
        if pattern == NULL and not marks_pattern(statement):
            state(graph, request.subject, statement.predicate, statement.object).is_tentative = statement.is_tentative
        statement = statement.next
    return 0


cdef int copy_patterns(Graph* graph) except -1 nogil:
    cdef Graph written = graph[0]
    cdef Buffer pending = new_buffer()
    cdef size_t index
    cdef Statement* statement
    cdef bint has_patterns = False
    for index in range(statement_count(graph)):
        statement = statement_at(graph, index)
        if marks_pattern(statement):
            statement.subject.note = allocate(graph.work, sizeof(Pattern))
            has_patterns = True
    if not has_patterns:
        return 0
    link_subjects(graph)
    for index in range(statement_count(graph)):
        if pattern_copied(statement_at(graph, index)) != NULL:
            pattern_copied(statement_at(graph, index)).is_used = True
    graph.statements = new_buffer()
    for index in range(statement_count(&written)):
        statement = statement_at(&written, index)
        if statement.subject.note != NULL and (<Pattern*>statement.subject.note).is_used:
            continue
        if pattern_copied(statement) != NULL:
            copy_pattern(graph, statement, &pending)
        else:
            push_pointer(graph.work, &graph.statements, statement)
    for index in range(statement_count(&written)):
        statement = statement_at(&written, index)
        statement.subject.note = statement.subject.first = statement.subject.last = NULL
    return 0


cdef int remove_repeats(Graph* graph) except -1 nogil:
    cdef Table seen = new_table()
    cdef size_t index, kept = 0
    cdef size_t[5] header
    cdef Statement* statement
    cdef Object* value
    cdef Buffer key
    for index in range(statement_count(graph)):
        statement = statement_at(graph, index)
        value = &statement.object
        header[0] = <size_t>statement.subject
        header[1] = <size_t>value.resource
        header[2] = statement.predicate.length
        header[3] = value.language.length
        header[4] = value.datatype.length
        key = new_buffer()
        grow(graph.work, &key, sizeof(header) + header[2] + header[3] + header[4] + value.text.length)
        append(graph.work, &key, span(<const byte*>header, sizeof(header)))
        append(graph.work, &key, statement.predicate)
        append(graph.work, &key, value.language)
        append(graph.work, &key, value.datatype)
        append(graph.work, &key, value.text)
        if table_add(graph.work, &seen, contents(&key)):
            (<Statement**>graph.statements.data)[kept] = statement
            kept += 1
    graph.statements.length = kept * sizeof(Statement*)
    return 0
