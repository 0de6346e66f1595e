"""Python values as strict JSON, and text that UTF-8 can hold.

The `json` module would need a second pass over its text to escape the control characters, and the two together take
three times as long as this writer on the metadata of real pages.
"""

from libc.math cimport isfinite

from .._base.json_text cimport append_string
from .._base.span cimport borrow_str, byte, span, to_str
from .._base.work cimport (
    Buffer, Work, Workspace, append, append_byte, append_literal, contents, new_buffer, unmetered_workspace,
)

import decimal

from .._base.record import plain_value

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)
    int Py_EnterRecursiveCall(const char* where)
    void Py_LeaveRecursiveCall()

cdef enum:
    ON_ONE_LINE = -1

cdef dict SURROGATES = dict.fromkeys(range(0xD800, 0xE000), "\ufffd")


cpdef object encodable(text):
    """Replace each lone surrogate, which JSON-LD can escape but UTF-8, and so Arrow, cannot hold."""
    cdef Py_UCS4 char
    if not isinstance(text, str):
        raise TypeError(f"a column of text cannot hold a {type(text).__name__}")
    if not PyUnicode_IS_ASCII(text):
        for char in <str>text:
            if 0xD800 <= <unsigned int>char <= 0xDFFF:
                return text.translate(SURROGATES)
    return text


def to_json(value, *, bint indented=False) -> str:
    """Write a value as JSON with no control character, and with records, prices and times as `to_dict` has them.

    NaN and the infinities become null, and a lone surrogate U+FFFD, since Arrow, DuckDB and others refuse them.
    """
    cdef Workspace space = unmetered_workspace()
    cdef Buffer out = new_buffer()
    write_value(&space.work, &out, value, 0 if indented else ON_ONE_LINE)
    return to_str(contents(&out))


def to_json_bytes(value) -> bytes:
    """Return `to_json` in UTF-8, which saves a quarter of the time where the text goes on to Arrow."""
    cdef Workspace space = unmetered_workspace()
    cdef Buffer out = new_buffer()
    write_value(&space.work, &out, value, ON_ONE_LINE)
    return out.data[:out.length]


cdef int write_value(Work* work, Buffer* out, object value, int level) except -1:
    if isinstance(value, str):
        return write_string(work, out, value)
    if value is None or (isinstance(value, float) and not isfinite(value)):
        return append_literal(work, out, b"null")
    if isinstance(value, bool):
        return append_literal(work, out, <const char*>b"true" if value else <const char*>b"false")
    if isinstance(value, (int, float)):
        return write_number(work, out, value)
    if not isinstance(value, (dict, list, tuple)):
        plain = plain_value(value)
        if plain is value:
            raise TypeError(f"{type(value).__name__} cannot be written as JSON")
        return write_value(work, out, plain, level)
    if Py_EnterRecursiveCall(b" while writing JSON"):
        return -1
    try:
        return write_members(work, out, value, level)
    finally:
        Py_LeaveRecursiveCall()


cdef int write_members(Work* work, Buffer* out, object members, int level) except -1:
    cdef int inner = level + (level != ON_ONE_LINE)
    cdef bint is_object = isinstance(members, dict), is_started = False
    append_byte(work, out, c'{' if is_object else c'[')
    for member in members:
        if is_started:
            append_literal(work, out, <const char*>b", " if level == ON_ONE_LINE else <const char*>b",")
        is_started = True
        start_line(work, out, inner)
        if is_object:
            write_string(work, out, member if isinstance(member, str) else str(member))
            append_literal(work, out, b": ")
            member = members[member]
        write_value(work, out, member, inner)
    if is_started:
        start_line(work, out, level)
    return append_byte(work, out, c'}' if is_object else c']')


cdef inline int start_line(Work* work, Buffer* out, int level) except -1:
    if level != ON_ONE_LINE:
        append_byte(work, out, c'\n')
    for _ in range(level):
        append_literal(work, out, b"  ")
    return 0


cdef int write_string(Work* work, Buffer* out, object text) except -1:
    cdef bytes encoded
    if PyUnicode_IS_ASCII(text):
        return append_string(work, out, borrow_str(<str>text))
    try:
        encoded = (<str>text).encode()  # borrowing would leave a copy in the caller's string for as long as it lives
    except UnicodeEncodeError:
        encoded = encodable(text).encode()
    return append_string(work, out, span(<const byte*><const char*>encoded, len(encoded)))


cdef int write_number(Work* work, Buffer* out, object number) except -1:
    try:
        digits = str(number)
    except ValueError:  # more digits than Python will write, or read back
        return write_string(work, out, str(decimal.Decimal(number)))
    return append(work, out, borrow_str(digits))
