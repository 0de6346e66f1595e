"""The store's terms and faults, the passes over its statements, and the datatypes of HTML's values."""

from libc.string cimport memcpy, memset

from .._base.characters cimport append_hex, is_control, is_surrogate, next_character
from .._base.span cimport (
    Span, absent, after, between, byte, byte_at, is_digit, literal, span, starts_with, starts_with_folded,
)
from .._base.table cimport Table, new_table, table_add, table_get, table_reserve, table_slot
from .._base.url cimport archived_url
from .._base.work cimport (
    Buffer, Work, allocate, append, append_byte, append_literal, append_number, concatenate, contents, new_buffer, push,
    spend,
)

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
    cdef Span name = direct_schema_org_name(iri)
    return name if name.data != NULL else direct_schema_org_name(archived_url(iri))


cdef inline Span direct_schema_org_name(Span iri) noexcept nogil:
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


# Passes over the statements of a store.

# What tells one statement from another. A literal's language and text follow it.
cdef struct Identity:
    Term* subject
    Term* predicate
    Term* resource
    Term* datatype
    Term* graph
    size_t format
    size_t language_length


cdef void link_subjects(Store* store, size_t start) noexcept nogil:
    cdef size_t index
    cdef Statement* statement
    for index in range(start, statement_count(store)):
        statement = statement_at(store, index)
        statement.subject.first_about = NULL
        if statement.object != NULL:
            statement.object.first_about = NULL
    for index in reversed(range(start, statement_count(store))):
        statement = statement_at(store, index)
        statement.next_about = statement.subject.first_about
        statement.subject.first_about = statement


cdef int is_new(Store* store, Table* seen, const Statement* statement, size_t format) except -1 nogil:
    cdef Term* value = statement.object
    cdef bint is_literal = value.kind == LITERAL_TERM
    cdef Term* resource = NULL if is_literal else value
    cdef size_t size = sizeof(Identity) + (value.language.length + value.text.length if is_literal else 0)
    cdef Identity* key = <Identity*>allocate(store.work, size)
    key[0] = Identity(
        statement.subject, statement.predicate, resource, value.datatype, statement.graph, format,
        value.language.length,
    )
    if value.language.length:
        memcpy(key + 1, value.language.data, value.language.length)
    if is_literal and value.text.length:
        spend(store.work, value.text.length // 2)
        memcpy(<byte*>(key + 1) + value.language.length, value.text.data, value.text.length)
    return table_add(store.work, seen, span(<const byte*>key, size))


cdef int remove_repeats(Store* store, bint across_formats) except -1 nogil:
    cdef Table seen = new_table()
    cdef size_t index, kept = 0
    cdef Statement* statement
    table_reserve(store.work, &seen, statement_count(store))
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        if is_new(store, &seen, statement, 0 if across_formats else <size_t>statement.format):
            (<Statement**>store.statements.data)[kept] = statement
            kept += 1
    store.statements.length = kept * sizeof(Statement*)
    return 0


# The XML Schema datatypes that HTML's `<time>`, `<data>` and `<meter>` get from the form of their values.

cdef bint take(Span* text, const char* shape) noexcept nogil:
    """Move past text of a shape in which 9 stands for a digit."""
    cdef size_t index = 0
    while shape[index]:
        if not (is_digit(byte_at(text[0], index)) if shape[index] == c'9' else byte_at(text[0], index) == shape[index]):
            return False
        index += 1
    text[0] = after(text[0], index)
    return True


cdef bint take_digits(Span* text) noexcept nogil:
    cdef size_t length = text.length
    while take(text, b"9"):
        pass
    return text.length < length


cdef bint take_field(Span* text, const char* shape, int least, int most, int* value) noexcept nogil:
    """Move past text of a shape that ends in two digits, if their value is in the range."""
    cdef Span rest = text[0]
    if not take(&rest, shape):
        return False
    value[0] = 10 * ((rest.data - 2)[0] - c'0') + (rest.data - 1)[0] - c'0'
    if not least <= value[0] <= most:
        return False
    text[0] = rest
    return True


cdef bint is_zone(Span text) noexcept nogil:
    """Return whether the text is a time zone, or is empty."""
    cdef int hours = 0, minutes = 0
    if take(&text, b"+") or take(&text, b"-"):
        if not take_field(&text, b"99", 0, 14, &hours):
            return False
        return take_field(&text, b":99", 0, 59 if hours < 14 else 0, &minutes) and text.length == 0
    take(&text, b"Z")
    return text.length == 0


cdef bint is_time(Span text) noexcept nogil:
    cdef int field = 0
    if take(&text, b"24:00:00"):
        return is_zone(text)
    return (
        take_field(&text, b"99", 0, 23, &field) and take_field(&text, b":99", 0, 59, &field)
        and take_field(&text, b":99", 0, 59, &field) and (not take(&text, b".") or take_digits(&text)) and is_zone(text)
    )


cdef int days_in(int century, int year, int month) noexcept nogil:
    if month == 2:
        return 28 + ((year if year else century) % 4 == 0)
    return 30 if month in (4, 6, 9, 11) else 31


cdef bint take_amounts(Span* text, const char* units) noexcept nogil:
    """Move past numbers that have these units, in this order, and return whether there was one."""
    cdef size_t length = text.length
    cdef Span rest
    while units[0]:
        rest = text[0]
        if take_digits(&rest) and (units[0] != c'S' or not take(&rest, b".") or take_digits(&rest)):
            if byte_at(rest, 0) == <byte>units[0]:
                text[0] = after(rest, 1)
        units += 1
    return text.length < length


cdef Span time_datatype(Span text) noexcept nogil:
    cdef bint has_amount
    cdef int century = 0, year = 0, month = 0, day = 0
    if is_time(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#time")
    take(&text, b"-")
    if take(&text, b"P"):
        has_amount = take_amounts(&text, b"YMD")
        if take(&text, b"T"):
            has_amount = take_amounts(&text, b"HMS")
        return literal(b"http://www.w3.org/2001/XMLSchema#duration") if has_amount and text.length == 0 else absent()
    if not (take_field(&text, b"99", 0, 99, &century) and take_field(&text, b"99", 0, 99, &year)):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#gYear")
    if not take_field(&text, b"-99", 1, 12, &month):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#gYearMonth")
    if not take_field(&text, b"-99", 1, days_in(century, year, month), &day):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#date")
    return literal(b"http://www.w3.org/2001/XMLSchema#dateTime") if take(&text, b"T") and is_time(text) else absent()


cdef Span number_datatype(Span text) noexcept nogil:
    take(&text, b"-")
    cdef bint has_digits = take_digits(&text)
    if has_digits and text.length == 0:
        return literal(b"http://www.w3.org/2001/XMLSchema#integer")
    if take(&text, b"."):
        has_digits = take_digits(&text)
    if has_digits and (take(&text, b"e") or take(&text, b"E")):
        if not take(&text, b"-"):
            take(&text, b"+")
        has_digits = take_digits(&text)
    return literal(b"http://www.w3.org/2001/XMLSchema#double") if has_digits and text.length == 0 else absent()
