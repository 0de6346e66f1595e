"""Write RDF terms and statements as N-Triples and N-Quads: each on one line, with no control character in it."""

from cpython.unicode cimport PyUnicode_AsUTF8String

from .characters cimport REPLACEMENT_CHARACTER, append_hex, is_control, is_surrogate, next_character
from .span cimport (
    Span, absent, after, before, between, byte, byte_at, contains, equals, find, hex_value, is_digit, is_letter,
    is_one_of, literal, past_last, same, span, starts_with, to_str, trim,
)
from .url cimport URL, append_url, resolve, scheme_length, split
from .work cimport (
    Buffer, Work, Workspace, append, append_byte, append_literal, concatenate, contents, lower_case, new_buffer, spend,
    unmetered_workspace,
)

from .errors import wrong_type

include "wellformed.pxi"


cdef int absolute_iri(Work* work, Span iri, Span* out) except -1 nogil:
    cdef bint is_relative = not scheme_length(iri)
    if not is_relative and repair_iri(work, iri, out) == WELL_FORMED:
        return WELL_FORMED
    resolve(work, literal(b"https://unknown.invalid/"), iri, &iri)
    if not scheme_length(iri):  # its host is broken
        concatenate(work, literal(b"https:"), iri, &iri)
    return max(repair_iri(work, iri, out), <int>(WELL_FORMED if is_relative else REPAIRED))


cdef int append_iri(Work* work, Buffer* out, Span iri) except -1 nogil:
    append_byte(work, out, c'<')
    append(work, out, iri)
    return append_byte(work, out, c'>')


cdef inline bint may_need_escape(byte c) noexcept nogil:
    """The bytes beyond ASCII are those with which a control or a surrogate can start."""
    return c < 32 or c in (c'"', c'\\', 0x7F, 0xC2, 0xD8, 0xE2, 0xED)


cdef int append_escape(Work* work, Buffer* out, unsigned int code) except -1 nogil:
    append_byte(work, out, c'\\')
    if code == c'"' or code == c'\\':
        return append_byte(work, out, code)
    if code in (9, 10, 13):
        return append_byte(work, out, c't' if code == 9 else c'n' if code == 10 else c'r')
    append_byte(work, out, c'u')
    return append_hex(work, out, REPLACEMENT_CHARACTER if is_surrogate(code) else code, 4)


cdef int append_rdf_literal(Work* work, Buffer* out, Span text, Span language, Span datatype) except -1 nogil:
    cdef size_t start, at = 0, written = 0
    cdef unsigned int code
    append_byte(work, out, c'"')
    while at < text.length:
        if not may_need_escape(text.data[at]):
            at += 1
            continue
        start = at
        code = next_character(text, &at)
        if code < 128 or is_control(code) or is_surrogate(code):
            append(work, out, between(text, written, start))
            append_escape(work, out, code)
            written = at
    append(work, out, after(text, written))
    append_byte(work, out, c'"')
    if datatype.data != NULL:
        append_literal(work, out, b"^^")
        append_iri(work, out, datatype)
    elif language.length:
        append_byte(work, out, c'@')
        append(work, out, language)
    return 0


# What follows writes records, which a caller may have made with any text in them.

cdef bytes encoded(object text):
    """Return a copy in UTF-8, since borrowing would leave one on the caller's string."""
    if not isinstance(text, str):
        raise wrong_type("an RDF term's text", "a str", text)
    try:
        return PyUnicode_AsUTF8String(text)
    except UnicodeEncodeError:
        return text.encode("utf-8", "surrogatepass")


cdef inline Span view(bytes text) noexcept:
    return span(text, len(text))


cdef int append_any_iri(Work* work, Buffer* out, object iri, dict checked) except -1:
    """`checked` has the well-formed text of each IRI so far, since a graph repeats its subjects and predicates."""
    cdef bytes text = checked.get(iri) if isinstance(iri, str) else None
    cdef Span repaired
    if text is None:
        text = encoded(iri)
        absolute_iri(work, view(text), &repaired)
        if not same(repaired, view(text)):
            text = repaired.data[:repaired.length]
        checked[iri] = text
    return append_iri(work, out, view(text))


cdef int append_any_resource(Work* work, Buffer* out, object resource, dict checked) except -1:
    if not (isinstance(resource, str) and (<str>resource).startswith("_:")):
        return append_any_iri(work, out, resource, checked)
    cdef bytes label = encoded(resource)
    cdef Span name = view(label)
    cdef size_t end = 2
    while is_letter(byte_at(name, end)) or is_digit(byte_at(name, end)):
        end += 1
    if end < name.length or end == 2:
        label = b"_:x" + label[2:].hex().encode()
    return append(work, out, view(label))


cdef int append_any_literal(Work* work, Buffer* out, object value) except -1:
    cdef bytes text = encoded(value.value), mark
    cdef Span language = absent(), datatype = absent()
    if value.datatype is not None:
        mark = encoded(value.datatype)
        absolute_iri(work, view(mark), &datatype)
    if needs_language(datatype):
        datatype = absent()
    if datatype.data == NULL and value.language is not None:
        mark = encoded(value.language)
        repair_language(work, view(mark), &language)
    return append_rdf_literal(work, out, view(text), language, datatype)


cdef int append_statement(Work* work, Buffer* out, object statement, object graph, dict checked) except -1:
    append_any_resource(work, out, statement.subject, checked)
    append_byte(work, out, c' ')
    append_any_iri(work, out, statement.predicate, checked)
    append_byte(work, out, c' ')
    value = statement.object
    if isinstance(value, str):
        append_any_resource(work, out, value, checked)
    else:
        append_any_literal(work, out, value)
    if graph is not None:
        append_byte(work, out, c' ')
        append_any_resource(work, out, graph, checked)
    return append_literal(work, out, b" .")


def literal_term(value) -> str:
    """Return a `Literal` in N-Triples."""
    cdef Workspace space = unmetered_workspace()
    cdef Buffer out = new_buffer()
    append_any_literal(&space.work, &out, value)
    return to_str(contents(&out))


def statement_line(statement, graph) -> str:
    """Return the line of a `Triple` or a `Quad` in this graph, with no line break."""
    cdef Workspace space = unmetered_workspace()
    cdef Buffer out = new_buffer()
    append_statement(&space.work, &out, statement, graph, {})
    return to_str(contents(&out))


def quad_lines(quads) -> str:
    """Return an N-Quads document."""
    cdef Workspace space = unmetered_workspace()
    cdef Buffer out = new_buffer()
    cdef dict checked = {}
    for quad in quads:
        append_statement(&space.work, &out, quad, quad.graph, checked)
        append_byte(&space.work, &out, c'\n')
    return to_str(contents(&out))
