# Property copying: HTML+RDFa 1.1, section 3.5.

# The note on a subject that is an rdfa:Pattern.
cdef struct Pattern:
    bint is_used
    Statement* copied_for  # the last rdfa:copy that led here, which ends a cycle


cdef inline bint marks_pattern(const Store* store, const Statement* statement) noexcept nogil:
    if statement.predicate != store.rdf_type or statement.object == NULL or statement.object.kind != IRI_TERM:
        return False
    return equals(statement.object.text, b"http://www.w3.org/ns/rdfa#Pattern")


cdef inline Pattern* pattern_copied(const Statement* statement) noexcept nogil:
    if statement.predicate != NULL and equals(statement.predicate.text, b"http://www.w3.org/ns/rdfa#copy"):
        return <Pattern*>statement.object.note
    return NULL


cdef int copy_pattern(Store* store, Statement* request, Buffer* pending) except -1 nogil:
    """State of the request's subject all that its pattern says, and the patterns that that one copies."""
    cdef Statement* statement = request.object.first_about
    cdef Statement* copy
    cdef Pattern* pattern
    pattern_copied(request).copied_for = request
    while statement != NULL or pending.length:
        spend(store.work, 4)
        if statement == NULL:
            statement = <Statement*>pointer_at(pending, pointer_count(pending) - 1)
            pending.length -= sizeof(void*)
            continue
        pattern = pattern_copied(statement)
        if pattern != NULL and pattern.copied_for != request:
            pattern.copied_for = request
            push_pointer(store.work, pending, statement.next_about)
            statement = statement.object.first_about
            continue
        if pattern == NULL and (store.as_written or not marks_pattern(store, statement)):
            copy = state(store, NULL, NULL, NULL, NULL, 0)
            copy[0] = statement[0]
            copy.subject = request.subject
            if marks_pattern(store, statement):  # the copy is an item, as its pattern is, but is no pattern
                copy.object = NULL
                copy.flags |= NOT_RDF
        statement = statement.next_about
    return 0


cdef int copy_patterns(Store* store, size_t start) except -1 nogil:
    """Property copying, among the statements from index `start` on."""
    cdef Buffer written = new_buffer(), noted = new_buffer(), pending = new_buffer()
    cdef size_t index
    cdef Statement* statement
    for index in range(start, statement_count(store)):
        statement = statement_at(store, index)
        if marks_pattern(store, statement):
            statement.subject.note = allocate(store.work, sizeof(Pattern))
            push_pointer(store.work, &noted, statement)
    if noted.length == 0:
        return 0
    link_subjects(store, start)
    for index in range(start, statement_count(store)):
        statement = statement_at(store, index)
        push_pointer(store.work, &written, statement)
        if pattern_copied(statement) != NULL:
            pattern_copied(statement).is_used = True
    store.statements.length = start * sizeof(Statement*)
    for index in range(pointer_count(&written)):
        statement = <Statement*>pointer_at(&written, index)
        if statement.subject.note != NULL and (<Pattern*>statement.subject.note).is_used:
            continue
        if pattern_copied(statement) != NULL:
            copy_pattern(store, statement, &pending)
        else:
            push_pointer(store.work, &store.statements, statement)
    for index in range(pointer_count(&noted)):
        (<Statement*>pointer_at(&noted, index)).subject.note = NULL
    return 0
