"""Parse JSON into C values, and convert those to Python objects."""

from cpython.dict cimport PyDict_SetItem
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.limits cimport UINT_MAX
from libc.math cimport INFINITY, NAN, fabs, floor, isfinite, isnan
from libc.stdio cimport snprintf
from libc.stdlib cimport atoi, strtod
from libc.string cimport memcpy

from ..._base.arena cimport arena_allocate
from ..._base.bounds cimport raise_no_memory
from ..._base.span cimport (
    Span, absent, after, before, byte, byte_at, equals, hex_value, is_digit, literal, put_code_point, same, span,
    starts_with, to_str,
)
from ..._base.table cimport Table, new_table, table_slot
from ..._base.value cimport ascii_str, pause_gc, resume_gc, shared_name
from ..._base.work cimport (
    Buffer, Work, append, append_byte, append_literal, append_number, new_buffer, push, spend, top,
)

from json.decoder import NaN

include "numbers.pxi"

cdef extern from "_formats/json_ld/string_scan.h" nogil:
    const byte* th_find_string_stop(const byte* start, const byte* end, unsigned int* high)

cdef enum:
    VALUE_COST = 16  # a value can take two bytes of the page, and the default budget must cover any valid block
    FEW_KEYS = 24  # up to here, comparing each key with the others is quicker than hashing them
    SAFE_DIGITS = 640  # the least that sys.set_int_max_str_digits allows

cdef struct JsonParser:
    Work* work
    ParsedJson* out
    const byte* start
    const byte* end
    byte* unescaped  # where the next string with escapes goes. No string grows, so what is left to read fits


cdef inline byte peek(const JsonParser* parser, const byte* at) noexcept nogil:
    return at[0] if at < parser.end else 0


cdef inline const byte* past_spaces(const JsonParser* parser, const byte* at) noexcept nogil:
    while at < parser.end and at[0] <= 32 and at[0] in b" \n\t\r":
        at += 1
    return at


cdef inline const byte* past_digits(const JsonParser* parser, const byte* at) noexcept nogil:
    while is_digit(peek(parser, at)):
        at += 1
    return at


cdef inline unsigned int offset_of(const JsonParser* parser, const byte* at) noexcept nogil:
    return min(<size_t>(at - parser.start), <size_t>UINT_MAX)


cdef inline const byte* refuse(JsonParser* parser, const byte* at) noexcept nogil:
    """Note where the fault is. Like every function here that returns where it ended, gives NULL for a fault."""
    parser.out.stop = at - parser.start
    return NULL


cdef inline int code_unit(const JsonParser* parser, const byte* escape) noexcept nogil:
    """Return the number in an escape of four hexadecimal digits, or -1."""
    cdef int index, digit, code = 0
    if parser.end - escape < 6 or escape[0] != c'\\' or escape[1] != c'u':
        return -1
    for index in range(2, 6):
        digit = hex_value(escape[index])
        if digit < 0:
            return -1
        code = code << 4 | digit
    return code


cdef inline byte unescaped(byte c) noexcept nogil:
    return 10 if c == c'n' else 9 if c == c't' else 13 if c == c'r' else 8 if c == c'b' else 12 if c == c'f' else c


cdef inline const byte* copy_escape(JsonParser* parser, const byte* at, unsigned int* high) noexcept nogil:
    cdef byte* out = parser.unescaped
    cdef byte c = peek(parser, at + 1)
    cdef int low, code
    if c in b'"\\/bfnrt':
        out[0] = unescaped(c)
        parser.unescaped += 1
        return at + 2
    code = code_unit(parser, at)
    if code < 0:
        return refuse(parser, at)
    high[0] |= code >> 7
    low = code_unit(parser, at + 6) if 0xD800 <= code <= 0xDBFF else -1
    if 0xDC00 <= low <= 0xDFFF:
        parser.unescaped += put_code_point(out, 0x10000 + ((code - 0xD800) << 10) + low - 0xDC00)
        return at + 12
    if 0xD800 <= code <= 0xDFFF:
        out[0], out[1], out[2] = 0xED, 0x80 | code >> 6 & 63, 0x80 | code & 63
        parser.unescaped += 3
        parser.out.oddities |= HAS_LONE_SURROGATE
    else:
        parser.unescaped += put_code_point(out, code)
    return at + 6


cdef const byte* read_escaped(
    JsonParser* parser, const byte* quote, Span* text, unsigned int* high
) except <byte*>1 nogil:
    cdef const byte* at = quote + 1
    cdef const byte* stop
    if parser.unescaped == NULL:
        parser.unescaped = <byte*>arena_allocate(&parser.work.arena, parser.end - quote)
        if parser.unescaped == NULL:
            raise_no_memory()
    text.data = parser.unescaped
    while at != NULL:
        stop = th_find_string_stop(at, parser.end, high)
        memcpy(parser.unescaped, at, stop - at)
        parser.unescaped += stop - at
        if stop == parser.end:
            return refuse(parser, quote)
        if stop[0] == c'"':
            text.length = parser.unescaped - text.data
            return stop + 1
        at = copy_escape(parser, stop, high) if stop[0] == c'\\' else refuse(parser, stop)
    return NULL


cdef inline const byte* read_string(
    JsonParser* parser, const byte* quote, Span* text, unsigned int* flags, unsigned int ascii_flag
) except <byte*>1 nogil:
    cdef unsigned int high = 0
    cdef const byte* at = th_find_string_stop(quote + 1, parser.end, &high)
    if peek(parser, at) == c'"':
        text[0] = span(quote + 1, at - quote - 1)
        at += 1
    else:
        at = read_escaped(parser, quote, text, &high)
    if not high:
        flags[0] |= ascii_flag
    return at


cdef const byte* read_constant(JsonParser* parser, const byte* start, Json* value) noexcept nogil:
    cdef Span rest = span(start, parser.end - start)
    if starts_with(rest, b"true"):
        value.kind, rest.length = JSON_TRUE, 4
    elif starts_with(rest, b"false"):
        value.kind, rest.length = JSON_FALSE, 5
    elif starts_with(rest, b"null"):
        value.kind, rest.length = JSON_NULL, 4
    elif starts_with(rest, b"NaN") or starts_with(rest, b"Infinity") or starts_with(rest, b"-Infinity"):
        value.kind, rest.length = JSON_NUMBER, 3 if start[0] == c'N' else 8 + (start[0] == c'-')
        if not parser.out.oddities & HAS_NON_FINITE:
            parser.out.non_finite_at = start - parser.start
        parser.out.oddities |= HAS_NON_FINITE
    else:
        return refuse(parser, start)
    value.text = rest
    return start + rest.length


cdef const byte* read_word(JsonParser* parser, const byte* start, Json* value) noexcept nogil:
    """Read a number or a constant."""
    cdef const byte* at = start + (peek(parser, start) == c'-')
    cdef const byte* exponent
    if not is_digit(peek(parser, at)):
        return read_constant(parser, start, value)
    at = at + 1 if at[0] == c'0' else past_digits(parser, at)
    cdef const byte* integer_end = at
    if peek(parser, at) == c'.' and is_digit(peek(parser, at + 1)):
        at = past_digits(parser, at + 1)
    if peek(parser, at) in b"eE":
        exponent = at + 1 + (peek(parser, at + 1) in b"+-")
        if is_digit(peek(parser, exponent)):
            at = past_digits(parser, exponent)
    value.kind = JSON_NUMBER
    value.text = span(start, at - start)
    if at == integer_end:
        value.flags |= IS_INTEGER
        if value.text.length > SAFE_DIGITS:
            parser.out.oddities |= HAS_HUGE_INTEGER
    return at


cdef inline const byte* read_key(JsonParser* parser, const byte* at, Json* value) except <byte*>1 nogil:
    """Read the key, its colon and the spaces after that."""
    if peek(parser, at) != c'"':
        return refuse(parser, at)
    at = read_string(parser, at, &value.key, &value.flags, KEY_IS_ASCII)
    if at == NULL:
        return NULL
    at = past_spaces(parser, at)
    return past_spaces(parser, at + 1) if peek(parser, at) == c':' else refuse(parser, at)


cdef int settle_keys(Work* work, Json* container) except -1 nogil:
    cdef bint are_few = container.text.length <= FEW_KEYS
    cdef Table seen = new_table()
    cdef Json** link = &container.first
    cdef Json* value
    cdef Json* earlier
    cdef void** slot
    while link[0] != NULL:
        value = link[0]
        if are_few:
            earlier = container.first
            while earlier != value and not same(earlier.key, value.key):
                earlier = earlier.next
        else:
            slot = table_slot(work, &seen, value.key)
            if slot[0] == NULL:
                slot[0] = value
            earlier = <Json*>slot[0]
        if earlier == value:
            link = &value.next
            continue
        link[0] = value.next
        value.next = earlier.next
        earlier[0] = value[0]
        earlier.flags |= IS_REPEATED
        container.text.length -= 1
    return 0


cdef inline Json* new_member(JsonParser* parser, const byte* at, Json* container) except NULL nogil:
    """While a container is open, its `text.data` is its last member."""
    spend(parser.work, VALUE_COST)
    cdef Json* value = <Json*>arena_allocate(&parser.work.arena, sizeof(Json))
    if value == NULL:
        raise_no_memory()
    value[0] = Json(absent(), absent(), NULL, NULL, 0, offset_of(parser, at), JSON_NULL, 0)
    if container.first == NULL:
        container.first = value
    else:
        (<Json*>container.text.data).next = value
    container.text = span(<const byte*>value, container.text.length + 1)
    return value


cdef inline byte closer_of(const Json* container) noexcept nogil:
    return c'}' if container.kind == JSON_OBJECT else c']'


cdef int read_json(Work* work, Span text, size_t max_depth, bint settles_keys, ParsedJson* out) except -1 nogil:
    """An open container has no sibling yet, so its `next` holds the one around it, and those make the stack."""
    cdef JsonParser parser = JsonParser(work, out, text.data, text.data + text.length, NULL)
    cdef Json outside = Json(absent(), absent(), NULL, NULL, 0, 0, JSON_NULL, 0)
    cdef Json* container = &outside
    cdef Json* value
    cdef const byte* at = past_spaces(&parser, text.data)
    cdef const byte* comma
    cdef size_t depth = 0
    cdef byte c
    out[0] = ParsedJson(NULL, 0, 0, 0, 0)
    spend(work, text.length // 8)
    while True:
        value = new_member(&parser, at, container)
        if container.kind == JSON_OBJECT:
            at = read_key(&parser, at, value)
            if at == NULL:
                return 0
        value.at = offset_of(&parser, at)
        c = peek(&parser, at)
        if c == c'"':
            value.kind = JSON_STRING
            at = read_string(&parser, at, &value.text, &value.flags, TEXT_IS_ASCII)
        elif c in b"{[":
            value.kind = JSON_OBJECT if c == c'{' else JSON_ARRAY
            value.next, container = container, value
            depth += 1
            out.depth = max(out.depth, depth)
            if depth > max_depth:
                refuse(&parser, at)
                return 0
            at = past_spaces(&parser, at + 1)
            if peek(&parser, at) != closer_of(container):
                continue
        else:
            at = read_word(&parser, at, value)
        if at == NULL:
            return 0
        at = past_spaces(&parser, at)
        while depth and peek(&parser, at) == closer_of(container):
            value, container = container, container.next
            value.next, value.text.data = NULL, NULL
            if settles_keys and value.kind == JSON_OBJECT:
                settle_keys(work, value)
            depth -= 1
            at = past_spaces(&parser, at + 1)
        if depth == 0 and at == parser.end:
            out.root = outside.first
            return 0
        if depth == 0 or peek(&parser, at) != c',':
            refuse(&parser, at)
            return 0
        comma, at = at, past_spaces(&parser, at + 1)
        if peek(&parser, at) == closer_of(container):
            refuse(&parser, comma)
            return 0


# From JSON's C values to Python's.

cdef enum:
    MACHINE_DIGITS = 18

# A list or a dict that is being filled. Its parent owns it.
cdef struct OpenContainer:
    PyObject* container
    const Json* next
    Py_ssize_t index  # of the next member of a list; -1 in a dict


cdef inline object new_string(Span text, bint is_ascii):
    return ascii_str(text) if is_ascii else PyUnicode_DecodeUTF8(<const char*>text.data, text.length, "surrogatepass")


cdef inline object new_name(Span text, bint is_ascii):
    return shared_name(text) if is_ascii else new_string(text, False)


cdef object new_number(Work* work, const Json* number):
    cdef double real = 0
    cdef long long integer = 0
    cdef bint is_negative = number.text.data[0] == c'-'
    cdef size_t index
    if number.text.data[0] == c'N':
        return NaN  # the very object of `json.loads`, since it equals no other
    if not number.flags & IS_INTEGER:
        number_value(work, number, &real)
        return real
    if number.text.length > MACHINE_DIGITS:
        return int(to_str(number.text))
    for index in range(is_negative, number.text.length):
        integer = integer * 10 + number.text.data[index] - c'0'
    return -integer if is_negative else integer


cdef inline object new_object(Work* work, const Json* value):
    """Return the object for a value. A list or a dict has yet to be filled."""
    if value.kind == JSON_STRING:
        if byte_at(value.key, 0) == c'@' and value.key.length > 3:  # a type or a context, but not an id
            return new_name(value.text, value.flags & TEXT_IS_ASCII)
        return new_string(value.text, value.flags & TEXT_IS_ASCII)
    if value.kind == JSON_OBJECT:
        return {}
    if value.kind == JSON_ARRAY:
        return PyList_New(value.text.length)
    if value.kind == JSON_NUMBER:
        return new_number(work, value)
    if value.kind == JSON_NULL:
        return None
    return value.kind == JSON_TRUE


cdef inline OpenContainer opened(object made, const Json* value) noexcept:
    return OpenContainer(<PyObject*>made, value.first, 0 if value.kind == JSON_ARRAY else -1)


cdef int fill(Work* work, object result, const Json* root) except -1:
    cdef Buffer around = new_buffer()  # of OpenContainers
    cdef OpenContainer filling = opened(result, root)
    cdef const Json* value
    while filling.next != NULL:
        value = filling.next
        filling.next = value.next
        made = new_object(work, value)
        if filling.index < 0:
            PyDict_SetItem(<object>filling.container, new_name(value.key, value.flags & KEY_IS_ASCII), made)
        else:
            Py_INCREF(made)
            PyList_SET_ITEM(<object>filling.container, filling.index, made)
            filling.index += 1
        if value.first != NULL:
            if filling.next != NULL:
                (<OpenContainer*>push(work, &around, sizeof(OpenContainer)))[0] = filling
            filling = opened(made, value)
        elif filling.next == NULL and around.length:
            filling = (<OpenContainer*>top(&around, sizeof(OpenContainer)))[0]
            around.length -= sizeof(OpenContainer)
    return 0


cdef object to_python(Work* work, const Json* root):
    result = new_object(work, root)
    cdef bint was_on = pause_gc()
    try:
        fill(work, result, root)
    finally:
        resume_gc(was_on)
    return result
