# Create Term Definition: section 4.2.
#
# A term can depend on another, and that on another without end. Where the specification recurses, a term here gives up,
# waits on a stack for the one that it needs, and starts again. It has at most a few needs, and changes nothing until it
# is complete.

# One object of a local context, with what it imports.
cdef struct LocalContext:
    const Json* own
    const Json* imported  # or NULL
    Span base_url
    bint is_protected
    bint overrides_protected

cdef enum State:
    UNDEFINED, BEING_DEFINED, DEFINED

cdef struct LocalTerm:
    const Json* value  # whose key is the term
    State state
    LocalTerm* next  # in the local context
    LocalTerm* waiting  # the term that needs this one

cdef struct Definer:
    Processor* processor
    Work* work
    Context* result
    const LocalContext* local
    Table terms
    LocalTerm* needed
    bint is_ignored


cdef int spend_on_members(Work* work, const Json* value) except -1 nogil:
    """Charge for going through a context or a definition, which can be applied any number of times."""
    cdef const Json* inner = value.first
    while inner != NULL:
        spend(work, 8 + inner.text.length * (8 if inner.first != NULL else 1))
        inner = inner.next
    return 0


cdef int repair_namespace(Processor* processor, const Json* written, Span* namespace) except -1 nogil:
    """When repairing, take a web archive's prefix off a namespace, and add a slash to one that ends with its host."""
    if not processor.repairs:
        return 0
    if archived_url(namespace[0]).data != NULL:
        warn(processor, True, written, False, b"the namespace ", namespace[0], WITHOUT_ARCHIVE)
        namespace[0] = archived_url(namespace[0])
    cdef URL url = split(namespace[0])
    if url.authority.length == 0 or url.path.length or url.query.data != NULL or url.fragment.data != NULL:
        return 0
    warn(processor, True, written, False, b"the namespace ", namespace[0], b" lacked its closing slash")
    return concatenate(processor.work, namespace[0], literal(b"/"), namespace)


# Each step below returns whether the term can go on. If not, it was refused, is to be ignored, or needs another first.

cdef int require(Definer* definer, Span name, const Json* written) except -1 nogil:
    """Step 1, for a name that the local context may define."""
    cdef LocalTerm* term = <LocalTerm*>table_get(definer.work, &definer.terms, name) if name.data != NULL else NULL
    if term == NULL or term.state == DEFINED:
        return True
    if term.state == BEING_DEFINED:
        return refuse(definer.processor, b"cyclic IRI mapping", written)
    definer.needed = term
    return False


cdef int expand_local(Definer* definer, const Json* written, Name* out) except -1 nogil:
    """IRI expansion of a string, with its steps 3 and 6.3."""
    if not has_keyword_form(written.text):
        if not require(definer, written.text, written):
            return False
        if definition_of(definer.work, definer.result, written.text) == NULL:
            if not require(definer, prefix_of(written.text), written):
                return False
    expand_iri(definer.processor, definer.result, written.text, VOCABULARY, out)
    return True


cdef inline bint names_a_node(Name name) noexcept nogil:
    return is_blank_label(name.iri) or is_iri(name.iri)


cdef int ignore(Definer* definer) noexcept nogil:
    definer.is_ignored = True
    return False


cdef bint only_configures_type(const Json* value) noexcept nogil:
    """Step 4."""
    cdef const Json* container = member(value, b"@container")
    cdef size_t allowed = (container != NULL and is_string(container, b"@set")) + (member(value, b"@protected") != NULL)
    return allowed > 0 and allowed == value.text.length


cdef int map_type(Definer* definer, const Json* written, Definition* definition) except -1 nogil:
    """Step 12."""
    if written == NULL:
        return True
    if written.kind == JSON_STRING:
        if not expand_local(definer, written, &definition.type):
            return False
        if definition.type.keyword in (AT_ID, AT_JSON, AT_NONE, AT_VOCAB) or is_iri(definition.type.iri):
            return True
    return refuse(definer.processor, b"invalid type mapping", written)


cdef int map_reverse(Definer* definer, const Json* value, const Json* written, Definition* definition) except -1 nogil:
    """Step 13."""
    if member(value, b"@id") != NULL or member(value, b"@nest") != NULL:
        return refuse_key(definer.processor, b"invalid reverse property", value)
    if written.kind == JSON_STRING:
        if has_keyword_form(written.text):
            return ignore(definer)
        if not expand_local(definer, written, &definition.mapping):
            return False
        definition.flags |= IS_REVERSE_PROPERTY
        if names_a_node(definition.mapping):
            return True
    return refuse(definer.processor, b"invalid IRI mapping", written)


cdef int map_to_id(Definer* definer, const Json* value, const Json* written, Definition* definition) except -1 nogil:
    """Step 14. `written` is `value` for a simple term."""
    cdef Span term = value.key, own = absent()
    cdef Span* iri = &definition.mapping.iri
    if written.kind == JSON_NULL:
        return True
    if written.kind != JSON_STRING:
        return refuse(definer.processor, b"invalid IRI mapping", written)
    if keyword_of(written.text) == NO_KEYWORD and has_keyword_form(written.text):
        return ignore(definer)
    if not expand_local(definer, written, &definition.mapping):
        return False
    if definition.mapping.keyword == NO_KEYWORD and not names_a_node(definition.mapping):
        return refuse(definer.processor, b"invalid IRI mapping", written)
    if definition.mapping.keyword == AT_CONTEXT:
        return refuse(definer.processor, b"invalid keyword alias", written)
    if contains(term, c'/') or contains(after(before(term, term.length - 1), term.length > 1), c':'):
        if not require(definer, prefix_of(term), written):
            return False
        expand_unmapped(definer.processor, definer.result, term, VOCABULARY, &own)
        if not same(own, iri[0]):
            return refuse_key(definer.processor, b"invalid IRI mapping", value)
    elif written == value and iri.length and not contains(term, c':'):
        if definer.processor.repairs and iri.data[iri.length - 1] not in b"/#":
            concatenate(definer.work, iri[0], literal(b"/"), &own)
            if schema_org_name(own).data != NULL:  # any other site's URL may be meant as it is
                repair_namespace(definer.processor, written, iri)
        if iri.data[iri.length - 1] in b":/?#[]@" or is_blank_label(iri[0]):
            definition.flags |= IS_PREFIX
    return True


cdef int map_to_itself(Definer* definer, const Json* value, Definition* definition) except -1 nogil:
    """Steps 15 to 18."""
    cdef Span term = value.key, prefix = prefix_of(term)
    cdef Span* iri = &definition.mapping.iri
    cdef const Definition* known
    if contains(after(term, 1), c':'):
        if not require(definer, prefix, value):
            return False
        known = definition_of(definer.work, definer.result, prefix) if prefix.data != NULL else NULL
        iri[0] = term
        if known != NULL and known.mapping.iri.data != NULL:
            concatenate(definer.work, known.mapping.iri, after(term, prefix.length + 1), iri)
        return True
    if keyword_of(term) == AT_TYPE:
        definition.mapping.keyword = AT_TYPE
        return True
    if definer.result.vocabulary.data != NULL:
        concatenate(definer.work, definer.result.vocabulary, term, iri)
        if is_iri(iri[0]) or not contains(term, c'/'):
            return True
    return refuse_key(definer.processor, b"invalid IRI mapping", value)


cdef int map_container(Definer* definer, Json* written, Definition* definition) except -1 nogil:
    """Steps 13.5 and 19."""
    cdef unsigned int container = 0
    if written == NULL:
        return True
    if written.kind == JSON_NULL and (definition.flags & IS_REVERSE_PROPERTY or definer.processor.repairs):
        return True
    cdef Json* name = first_of(written)
    while name != NULL:
        container |= bit(keyword_of(name.text) if name.kind == JSON_STRING else NO_KEYWORD)
        name = next_of(written, name)
    definition.container = container
    cdef unsigned int kind = container & ~bit(AT_SET)
    if definition.flags & IS_REVERSE_PROPERTY:
        return kind in (0, bit(AT_INDEX)) or refuse(definer.processor, b"invalid reverse property", written)
    if not (
        container in (bit(AT_LIST), bit(AT_SET)) or kind in (bit(AT_GRAPH), bit(AT_LANGUAGE), bit(AT_TYPE))
        or kind & ~bit(AT_GRAPH) in (bit(AT_ID), bit(AT_INDEX))
    ):
        return refuse(definer.processor, b"invalid container mapping", written)
    if kind != bit(AT_TYPE) or definition.type.keyword in (AT_ID, AT_VOCAB):
        return True
    if definition.type.keyword != NO_KEYWORD or definition.type.iri.data != NULL:
        return refuse(definer.processor, b"invalid type mapping", written)
    definition.type.keyword = AT_ID
    return True


cdef int map_index(Definer* definer, const Json* written, Definition* definition) except -1 nogil:
    """Step 20."""
    cdef Name name
    if written.kind == JSON_STRING and definition.container & bit(AT_INDEX):
        if not expand_local(definer, written, &name):
            return False
        definition.index = written.text
        if is_iri(name.iri):
            return True
    return refuse(definer.processor, b"invalid term definition", written)


cdef int map_entry(Definer* definer, const Json* value, Json* entry, Definition* definition) except -1 nogil:
    """Steps 20 to 26, for one entry of an expanded definition."""
    cdef Processor* processor = definer.processor
    cdef Keyword keyword = keyword_of(entry.key)
    if keyword == AT_INDEX:
        return map_index(definer, entry, definition)
    if keyword == AT_CONTEXT:
        definition.context = entry
        definition.base_url = definer.local.base_url
    elif keyword in (AT_LANGUAGE, AT_DIRECTION) and member(value, b"@type") != NULL:
        pass
    elif keyword == AT_LANGUAGE:
        if entry.kind != JSON_NULL and entry.kind != JSON_STRING:
            return refuse(processor, b"invalid language mapping", entry)
        definition.flags |= HAS_LANGUAGE
        definition.language = entry.text if entry.kind == JSON_STRING else absent()
    elif keyword == AT_DIRECTION:
        if entry.kind != JSON_NULL and not is_direction(entry):
            return refuse(processor, b"invalid base direction", entry)
        definition.direction = entry.text
    elif keyword == AT_NEST:
        if entry.kind != JSON_STRING or keyword_of(entry.text) not in (NO_KEYWORD, AT_NEST):
            return refuse(processor, b"invalid @nest value", entry)
        definition.nest = entry.text
    elif keyword == AT_PREFIX:
        if contains(value.key, c':') or contains(value.key, c'/'):
            return refuse_key(processor, b"invalid term definition", value)
        if not is_boolean(entry):
            return refuse(processor, b"invalid @prefix value", entry)
        if entry.kind == JSON_TRUE and definition.mapping.keyword != NO_KEYWORD:
            return refuse_key(processor, b"invalid term definition", value)
        definition.flags |= IS_PREFIX if entry.kind == JSON_TRUE else 0
    elif keyword not in (AT_ID, AT_REVERSE, AT_CONTAINER, AT_PROTECTED, AT_TYPE):
        return refuse_key(processor, b"invalid term definition", entry)
    return True


cdef int read_definition(Definer* definer, const Json* value, Definition* definition) except -1 nogil:
    """Steps 2 to 26."""
    cdef Keyword keyword = keyword_of(value.key)
    if value.key.length == 0:
        return refuse_key(definer.processor, b"invalid term definition", value)
    if keyword != NO_KEYWORD and not (keyword == AT_TYPE and only_configures_type(value)):
        return refuse_key(definer.processor, b"keyword redefinition", value)
    if keyword == NO_KEYWORD and has_keyword_form(value.key):
        return False
    if value.kind not in (JSON_NULL, JSON_STRING, JSON_OBJECT):
        return refuse(definer.processor, b"invalid term definition", value)
    spend_on_members(definer.work, value)

    cdef Json* entry = member(value, b"@protected")
    if entry != NULL and not is_boolean(entry):
        return refuse(definer.processor, b"invalid @protected value", entry)
    if (entry.kind == JSON_TRUE) if entry != NULL else definer.local.is_protected:
        definition.flags |= IS_PROTECTED
    if not map_type(definer, member(value, b"@type"), definition):
        return False

    cdef const Json* id = value if value.kind != JSON_OBJECT else member(value, b"@id")
    cdef bint is_mapped
    entry = member(value, b"@reverse")
    if entry != NULL:
        is_mapped = map_reverse(definer, value, entry, definition)
    elif id != NULL and not (id.kind == JSON_STRING and same(id.text, value.key)):
        is_mapped = map_to_id(definer, value, id, definition)
    else:
        is_mapped = map_to_itself(definer, value, definition)
    if not is_mapped or not map_container(definer, member(value, b"@container"), definition):
        return False
    entry = value.first
    while entry != NULL and map_entry(definer, value, entry, definition):
        entry = entry.next
    return entry == NULL


cdef inline bint same_name(Name a, Name b) noexcept nogil:
    return a.keyword == b.keyword and same(a.iri, b.iri)


cdef int are_alike(Work* work, const Definition* a, const Definition* b) except -1 nogil:
    """Return whether two definitions differ in nothing but being protected."""
    cdef Span a_context = absent(), b_context = absent()
    spend(work, (a.mapping.iri.length + a.type.iri.length) // 8)
    if a.context != b.context and a.context != NULL and b.context != NULL:
        canonical_json(work, a.context, &a_context)
        canonical_json(work, b.context, &b_context)
    return (
        same_name(a.mapping, b.mapping) and same_name(a.type, b.type) and a.container == b.container
        and not (a.flags ^ b.flags) & (IS_PREFIX | IS_REVERSE_PROPERTY | HAS_LANGUAGE)
        and same(a.language, b.language) and same(a.direction, b.direction) and same(a.index, b.index)
        and same(a.nest, b.nest) and (a.context == NULL) == (b.context == NULL) and same(a_context, b_context)
    )


cdef int define(Definer* definer, const Json* value, Buffer* scoped) except -1 nogil:
    cdef Context* result = definer.result
    cdef Definition* definition = <Definition*>allocate(definer.work, sizeof(Definition))
    definer.is_ignored = False
    if not read_definition(definer, value, definition):
        if not definer.is_ignored:
            return 0
        definition.flags = IS_REMOVED  # step 6
        definition.context = NULL
    cdef const Definition* previous = definition_of(definer.work, result, value.key)
    if previous != NULL and previous.flags & IS_PROTECTED:
        if not definer.local.overrides_protected:  # step 27
            if not definer.is_ignored and not are_alike(definer.work, previous, definition):
                refuse_key(definer.processor, b"protected term redefinition", value)
            return 0
        result.protected_count -= 1
    result.protected_count += (definition.flags & IS_PROTECTED) != 0
    result.is_blank = False
    table_slot(definer.work, &result.terms, value.key)[0] = definition
    if definition.context != NULL:
        result.has_scoped_contexts = True
        push_pointer(definer.work, scoped, definition)
    return 0


cdef LocalTerm** list_terms(Definer* definer, const Json* source, LocalTerm** end) except NULL nogil:
    """Add those that are new at `end`, and return the new end."""
    cdef const Json* value = source.first if source != NULL else NULL
    cdef void** slot
    while value != NULL:
        if keyword_of(value.key) not in (
            AT_BASE, AT_DIRECTION, AT_IMPORT, AT_LANGUAGE, AT_PROPAGATE, AT_PROTECTED, AT_VERSION, AT_VOCAB
        ):
            slot = table_slot(definer.work, &definer.terms, value.key)
            if slot[0] == NULL:
                slot[0] = allocate(definer.work, sizeof(LocalTerm))
                end[0] = <LocalTerm*>slot[0]
                end[0].value = value
                end = &end[0].next
        value = value.next
    return end


cdef int define_terms(Processor* processor, Context* result, const LocalContext* local, Buffer* scoped) except -1 nogil:
    """Define its terms in `result`, and append a pointer to each Definition that has a scoped context to `scoped`."""
    cdef Definer definer = Definer(processor, processor.work, result, local, new_table(), NULL, False)
    cdef LocalTerm* listed = NULL
    cdef LocalTerm* term
    list_terms(&definer, local.imported, list_terms(&definer, local.own, &listed))
    while listed != NULL and processor.code == NULL:
        term = listed if listed.state == UNDEFINED else NULL
        while term != NULL:
            term.state = BEING_DEFINED
            definer.needed = NULL
            define(&definer, term.value, scoped)
            if definer.needed != NULL:
                definer.needed.waiting = term
                term = definer.needed
            else:
                term.state = DEFINED
                term = term.waiting
        listed = listed.next
    return 0
