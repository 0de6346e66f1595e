"""IRI expansion."""

from ...._base.span cimport after, before, byte, find, trim
from ...._base.url cimport resolve, resolve_iri, scheme_length
from ...._base.work cimport concatenate, spend
from ..keywords cimport has_keyword_form, keyword_of


cdef bint is_iri(Span text) noexcept nogil:
    cdef size_t index
    cdef byte c
    for index in range(text.length):
        c = text.data[index]
        if c <= 32 or c in b'"<>\\^`{|}':
            return False
    return scheme_length(text) > 0


cdef Span prefix_of(Span value) noexcept nogil:
    cdef size_t colon = 1 + find(after(value, 1), c':') if value.length else 0
    if colon == value.length or is_blank_label(value) or starts_with(after(value, colon), b"://"):
        return absent()
    return before(value, colon)


cdef int resolve_reference(Processor* processor, Span base, Span reference, Span* out) except -1 nogil:
    """To the letter, a reference is not trimmed. With a space at an end it is ill-formed, and stays so."""
    if processor.repairs:
        return resolve(processor.work, base, trim(reference), out)
    if trim(reference).length < reference.length:
        return concatenate(processor.work, base, reference, out)
    return resolve_iri(processor.work, base, reference, out)


cdef int expand_unmapped(Processor* processor, const Context* active, Span value, int how, Span* out) except -1 nogil:
    cdef const Definition* definition
    cdef Span prefix
    out[0] = value
    if value.length and find(after(value, 1), c':') < value.length - 1:
        prefix = prefix_of(value)
        if prefix.data == NULL:
            return 0
        definition = definition_of(processor.work, active, prefix)
        if definition != NULL and definition.flags & IS_PREFIX and definition.mapping.iri.data != NULL:
            return concatenate(processor.work, definition.mapping.iri, after(value, prefix.length + 1), out)
        if scheme_length(value):
            return 0
    if how & VOCABULARY and active.vocabulary.data != NULL:
        return concatenate(processor.work, active.vocabulary, value, out)
    if how & DOCUMENT_RELATIVE:
        return resolve_reference(processor, active.base, value, out)
    return 0


cdef int expand_iri(Processor* processor, const Context* active, Span value, int how, Name* out) except -1 nogil:
    """A term or the key of a map can be used any number of times, so this pays for what its caller reads too."""
    spend(processor.work, value.length // 4)
    out[0] = Name(keyword_of(value), absent())
    if out.keyword != NO_KEYWORD or has_keyword_form(value):
        return 0
    cdef const Definition* definition = definition_of(processor.work, active, value) if how & VOCABULARY else NULL
    if definition == NULL:
        return expand_unmapped(processor, active, value, how, &out.iri)
    out[0] = definition.mapping
    return spend(processor.work, out.iri.length // 2)
