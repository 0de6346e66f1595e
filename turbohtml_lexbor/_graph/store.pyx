"""Terms and faults of the store."""

from libc.string cimport memset

from .._base.characters cimport append_hex, is_control, is_surrogate, next_character
from .._base.span cimport absent, after, between, byte_at, literal, starts_with, starts_with_folded
from .._base.table cimport table_get, table_reserve, table_slot
from .._base.work cimport append, append_byte, append_literal, append_number, concatenate, contents, new_buffer, push

cdef enum:
    LONGEST_QUOTATION = 100  # bytes: enough to find it in the page, and a message stays a line or two
    USUAL_IRIS = 90  # few pages have more


cdef int open_store(Store* store, Work* work, Mode mode, bint as_written) except -1 nogil:
    memset(store, 0, sizeof(Store))
    store.work = work
    store.mode = mode
    store.as_written = as_written
    table_reserve(work, &store.iris, USUAL_IRIS)
    store.rdf_type = iri_term(store, literal(b"http://www.w3.org/1999/02/22-rdf-syntax-ns#type"))
    return 0


cdef Term* iri_term(Store* store, Span text) except NULL nogil:
    cdef void** slot = table_slot(store.work, &store.iris, text)
    if slot[0] == NULL:
        slot[0] = allocate(store.work, sizeof(Term))
        (<Term*>slot[0]).kind = IRI_TERM
        (<Term*>slot[0]).text = text if text.data != NULL else literal(b"")
    return <Term*>slot[0]


cdef Term* joined_iri(Store* store, Span start, Span end) except NULL nogil:
    store.scratch.length = 0
    append(store.work, &store.scratch, start)
    append(store.work, &store.scratch, end)
    cdef Term* known = <Term*>table_get(store.work, &store.iris, contents(&store.scratch))
    if known != NULL:
        return known
    concatenate(store.work, start, end, &start)
    return iri_term(store, start)


cdef Term* rdf_term(Store* store, const char* name) except NULL nogil:
    return joined_iri(store, literal(b"http://www.w3.org/1999/02/22-rdf-syntax-ns#"), literal(name))


cdef Term* xsd_term(Store* store, const char* name) except NULL nogil:
    return joined_iri(store, literal(b"http://www.w3.org/2001/XMLSchema#"), literal(name))


cdef Term* labelled_blank(Store* store, Table* labels, Span label) except NULL nogil:
    cdef void** slot = table_slot(store.work, labels, label)
    if slot[0] == NULL:
        slot[0] = new_blank(store)
    return <Term*>slot[0]


cdef int term_name(Store* store, Term* term, Span* out) except -1 nogil:
    cdef Buffer label = new_buffer()
    if term.kind == BLANK_TERM and term.text.data == NULL:
        append_literal(store.work, &label, b"_:b")
        append_number(store.work, &label, term.number, 1)
        term.text = contents(&label)
    out[0] = term.text
    return 0


cdef int append_quotation(Work* work, Buffer* out, Span text) except -1 nogil:
    cdef size_t start, at = 0
    cdef unsigned int code
    append_byte(work, out, c'"')
    while at < min(text.length, LONGEST_QUOTATION):
        start = at
        code = next_character(text, &at)
        if is_control(code) or is_surrogate(code):
            append_literal(work, out, b"\\u")
            append_hex(work, out, code, 4)
        else:
            append(work, out, between(text, start, at))
    return append_literal(work, out, b'..."' if at < text.length else b'"')


cdef Fault* report(
    Store* store, FaultKind kind, bint is_repaired, size_t offset, const char* start, Span quoted, const char* end
) except NULL nogil:
    cdef Buffer message = new_buffer()
    append_literal(store.work, &message, start)
    if quoted.data != NULL:
        append_quotation(store.work, &message, quoted)
    append_literal(store.work, &message, end)
    cdef Fault* fault = <Fault*>push(store.work, &store.faults, sizeof(Fault))
    fault[0] = Fault(kind, store.format, is_repaired, contents(&message), offset, NULL)
    return fault


cdef Span schema_org_name(Span iri) noexcept nogil:
    if starts_with_folded(iri, b"http:"):
        iri = after(iri, 5)
    elif starts_with_folded(iri, b"https:"):
        iri = after(iri, 6)
    if starts_with(iri, b"//"):
        iri = after(iri, 2)
    if starts_with_folded(iri, b"www."):
        iri = after(iri, 4)
    if not starts_with_folded(iri, b"schema.org") or byte_at(iri, 10) not in b"/#":
        return absent()
    iri = after(iri, 10)
    while byte_at(iri, 0) in b"/#":
        iri = after(iri, 1)
    return iri
