# Prefix mappings, terms and CURIEs.

cdef bint is_name(Span text, bint allows_slash) noexcept nogil:
    """Return whether the text is an NCName, taking every character beyond ASCII for a letter."""
    cdef size_t index
    cdef byte c
    for index in range(text.length):
        c = text.data[index]
        if not (is_letter(c) or c == c'_' or c >= 128):
            if index == 0 or not (is_digit(c) or c in b".-" or (c == c'/' and allows_slash)):
                return False
    return text.length > 0


cdef inline int record(Names* names, Span prefix, Span iri) except -1 nogil:
    if names.record != NULL:
        (<Span*>push(names.work, names.record, sizeof(Span)))[0] = prefix
        (<Span*>push(names.work, names.record, sizeof(Span)))[0] = iri
    return 0


cdef int declare(Names* names, Span prefix, Span iri, bint is_xmlns) except -1 nogil:
    if not is_name(prefix, False) or equals(prefix, b"_"):
        return 0
    cdef Mapping* mapping = <Mapping*>allocate(names.work, sizeof(Mapping))
    lower_case(names.work, prefix, &mapping.prefix)
    cdef void** slot = table_slot(names.work, &names.mappings, mapping.prefix)
    mapping.iri = iri
    mapping.is_xmlns = is_xmlns
    mapping.shadowed = <Mapping*>slot[0]
    slot[0] = mapping
    record(names, mapping.prefix, iri)
    return push_pointer(names.work, &names.declared, mapping)


cdef int undeclare(Names* names, size_t length) except -1 nogil:
    """Take mappings out of scope until `declared` has this length again."""
    cdef Mapping* mapping
    while names.declared.length > length:
        mapping = <Mapping*>pointer_at(&names.declared, pointer_count(&names.declared) - 1)
        names.declared.length -= sizeof(void*)
        table_slot(names.work, &names.mappings, mapping.prefix)[0] = mapping.shadowed
    return 0


cdef int expand_curie(Names* names, Span curie, Span* iri) except -1 nogil:
    """Set `iri` and return 1, or return 0 where the text has no expansion. `expand_term` does the same."""
    cdef size_t colon = find(curie, c':')
    cdef Span prefix, namespace
    cdef Mapping* mapping
    if colon == curie.length or starts_with(after(curie, colon), b"://"):
        return 0
    if colon == 0:
        namespace = literal(b"http://www.w3.org/1999/xhtml/vocab#")
    else:
        lower_case(names.work, before(curie, colon), &prefix)
        mapping = <Mapping*>table_get(names.work, &names.mappings, prefix)
        namespace = mapping.iri if mapping != NULL else look_up(names.initial_prefixes, prefix)
        if namespace.data == NULL:
            return 0
        record(names, prefix, namespace)
    concatenate(names.work, namespace, after(curie, colon + 1), iri)
    return 1


cdef int expand_term(Names* names, Span term, Span vocabulary, Span* iri) except -1 nogil:
    if not is_name(term, True):
        return 0
    if vocabulary.length:
        concatenate(names.work, vocabulary, term, iri)
        return 1
    lower_case(names.work, term, &term)
    term = look_up(names.terms, term)
    if term.data != NULL:
        iri[0] = term
    return term.data != NULL
