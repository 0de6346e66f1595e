"""Work out an object's context, and read its keys."""

from libc.stdlib cimport qsort

from ...._base.span cimport Span, absent, byte_at, compare_spans, contains, equals, trim
from ...._base.work cimport Buffer, lower_case, new_buffer, push, spend
from ..contexts.active cimport IS_BUILT_IN, VOCABULARY, definition_of, expand_unmapped
from ..contexts.processing cimport DOES_NOT_PROPAGATE, OVERRIDES_PROTECTED, with_embedded, with_schema_org, with_scoped
from ..keywords cimport AT_CONTEXT, AT_ID, AT_TYPE, AT_VALUE, NO_KEYWORD, Keyword, has_keyword_form, keyword_of
from ..processor cimport remark
from ..reader cimport JSON_STRING, first_of, member, next_of

# A type that has a scoped context. They apply in the order of their keys, and then of their names.
cdef struct ScopingType:
    Span key
    Span name
    const Definition* definition


cdef int keyword_meant(Processor* processor, const Context* active, Span key) except -1 nogil:
    """The keyword that a key is, or is an alias of."""
    cdef const Definition* definition
    cdef Keyword keyword = keyword_of(key)
    if keyword != NO_KEYWORD:
        return keyword
    definition = definition_of(processor.work, active, key)
    return definition.mapping.keyword if definition != NULL else NO_KEYWORD


cdef int has_value_key(Processor* processor, const Context* active, const Json* element) except -1 nogil:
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
            remark(processor, True, element, False, b"it had no @context, so schema.org's was used", absent(), b"")
        processor.assumed_schema_org = True
    out.for_types = active
    out.active = with_types(processor, active, element) if active.has_scoped_contexts else active
    return 0


cdef int mend_keyword(Processor* processor, const Json* keyed, Name* out) except -1 nogil:
    """For a key such as "@Type" or "@id "."""
    cdef Span lowered
    lower_case(processor.work, trim(keyed.key), &lowered)
    cdef Keyword keyword = keyword_of(lowered)
    if AT_CONTEXT < keyword <= AT_VALUE:
        remark(processor, True, keyed, True, b"the key ", keyed.key, b" was read as the keyword that it misspells")
        out.keyword = keyword
    elif keyword != NO_KEYWORD or has_keyword_form(lowered):
        remark(processor, False, keyed, True, b"the key ", keyed.key, b" is not a keyword")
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
    """The name is null for a key that is dropped. One that has no IRI, but is kept as written, gets an empty one."""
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
    elif processor.repairs and byte_at(trim(keyed.key), 0) == c'@' and mend_keyword(processor, keyed, out):
        return NULL
    elif has_keyword_form(keyed.key):
        return NULL
    else:
        expand_unmapped(processor, active, keyed.key, VOCABULARY, &out.iri)
    if not contains(out.iri, c':'):
        out.iri = Span(keyed.key.data, 0) if as_written else absent()
        if processor.repairs and not as_written and not active.is_incomplete:
            remark(processor, False, keyed, True, b"the context gives the key ", keyed.key, b" no IRI")
    return NULL
