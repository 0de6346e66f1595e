"""Read JSON into C values."""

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
from ..._base.value cimport ascii_str, shared_name
from ..._base.work cimport (
    Buffer, Work, append, append_byte, append_literal, append_number, new_buffer, push, spend, top,
)

include "numbers.pxi"

cdef extern from "_formats/json_ld/string_scan.h" nogil:
    const byte* th_find_string_stop(const byte* start, const byte* end, unsigned int* high)

cdef enum:
    VALUE_COST = 16  # a value can take two bytes of the page, and the default budget must cover any valid block
    FEW_KEYS = 24  # up to here, comparing each key with the others is quicker than hashing them
    SAFE_DIGITS = 640  # the least that sys.set_int_max_str_digits allows

cdef struct Reader:
    Work* work
    Reading* out
    const byte* start
    const byte* end
    byte* unescaped  # where the next string with escapes goes. No string grows, so what is left to read fits


cdef inline byte peek(const Reader* reader, const byte* at) noexcept nogil:
    return at[0] if at < reader.end else 0


cdef inline const byte* past_spaces(const Reader* reader, const byte* at) noexcept nogil:
    while at < reader.end and at[0] <= 32 and at[0] in b" \n\t\r":
        at += 1
    return at


cdef inline const byte* past_digits(const Reader* reader, const byte* at) noexcept nogil:
    while is_digit(peek(reader, at)):
        at += 1
    return at


cdef inline unsigned int offset_of(const Reader* reader, const byte* at) noexcept nogil:
    return min(<size_t>(at - reader.start), <size_t>UINT_MAX)


cdef inline const byte* refuse(Reader* reader, const byte* at) noexcept nogil:
    """Note where the fault is. Like every function here that returns where it ended, gives NULL for a fault."""
    reader.out.stop = at - reader.start
    return NULL


cdef inline int code_unit(const Reader* reader, const byte* escape) noexcept nogil:
    """The number in an escape of four hexadecimal digits, or -1."""
    cdef int index, digit, code = 0
    if reader.end - escape < 6 or escape[0] != c'\\' or escape[1] != c'u':
        return -1
    for index in range(2, 6):
        digit = hex_value(escape[index])
        if digit < 0:
            return -1
        code = code << 4 | digit
    return code


cdef inline byte unescaped(byte c) noexcept nogil:
    return 10 if c == c'n' else 9 if c == c't' else 13 if c == c'r' else 8 if c == c'b' else 12 if c == c'f' else c


cdef inline const byte* copy_escape(Reader* reader, const byte* at, unsigned int* high) noexcept nogil:
    cdef byte* out = reader.unescaped
    cdef byte c = peek(reader, at + 1)
    cdef int low, code
    if c in b'"\\/bfnrt':
        out[0] = unescaped(c)
        reader.unescaped += 1
        return at + 2
    code = code_unit(reader, at)
    if code < 0:
        return refuse(reader, at)
    high[0] |= code >> 7
    low = code_unit(reader, at + 6) if 0xD800 <= code <= 0xDBFF else -1
    if 0xDC00 <= low <= 0xDFFF:
        reader.unescaped += put_code_point(out, 0x10000 + ((code - 0xD800) << 10) + low - 0xDC00)
        return at + 12
    if 0xD800 <= code <= 0xDFFF:
        out[0], out[1], out[2] = 0xED, 0x80 | code >> 6 & 63, 0x80 | code & 63
        reader.unescaped += 3
        reader.out.oddities |= HAS_LONE_SURROGATE
    else:
        reader.unescaped += put_code_point(out, code)
    return at + 6


cdef const byte* read_escaped(Reader* reader, const byte* quote, Span* text, unsigned int* high) except <byte*>1 nogil:
    cdef const byte* at = quote + 1
    cdef const byte* stop
    if reader.unescaped == NULL:
        reader.unescaped = <byte*>arena_allocate(&reader.work.arena, reader.end - quote)
        if reader.unescaped == NULL:
            raise_no_memory()
    text.data = reader.unescaped
    while at != NULL:
        stop = th_find_string_stop(at, reader.end, high)
        memcpy(reader.unescaped, at, stop - at)
        reader.unescaped += stop - at
        if stop == reader.end:
            return refuse(reader, quote)
        if stop[0] == c'"':
            text.length = reader.unescaped - text.data
            return stop + 1
        at = copy_escape(reader, stop, high) if stop[0] == c'\\' else refuse(reader, stop)
    return NULL


cdef inline const byte* read_string(
    Reader* reader, const byte* quote, Span* text, unsigned int* flags, unsigned int ascii_flag
) except <byte*>1 nogil:
    cdef unsigned int high = 0
    cdef const byte* at = th_find_string_stop(quote + 1, reader.end, &high)
    if peek(reader, at) == c'"':
        text[0] = span(quote + 1, at - quote - 1)
        at += 1
    else:
        at = read_escaped(reader, quote, text, &high)
    if not high:
        flags[0] |= ascii_flag
    return at


cdef const byte* read_constant(Reader* reader, const byte* start, Json* value) noexcept nogil:
    cdef Span rest = span(start, reader.end - start)
    if starts_with(rest, b"true"):
        value.kind, rest.length = JSON_TRUE, 4
    elif starts_with(rest, b"false"):
        value.kind, rest.length = JSON_FALSE, 5
    elif starts_with(rest, b"null"):
        value.kind, rest.length = JSON_NULL, 4
    elif starts_with(rest, b"NaN") or starts_with(rest, b"Infinity") or starts_with(rest, b"-Infinity"):
        value.kind, rest.length = JSON_NUMBER, 3 if start[0] == c'N' else 8 + (start[0] == c'-')
        if not reader.out.oddities & HAS_NON_FINITE:
            reader.out.non_finite_at = start - reader.start
        reader.out.oddities |= HAS_NON_FINITE
    else:
        return refuse(reader, start)
    value.text = rest
    return start + rest.length


cdef const byte* read_word(Reader* reader, const byte* start, Json* value) noexcept nogil:
    """A number or a constant."""
    cdef const byte* at = start + (peek(reader, start) == c'-')
    cdef const byte* exponent
    if not is_digit(peek(reader, at)):
        return read_constant(reader, start, value)
    at = at + 1 if at[0] == c'0' else past_digits(reader, at)
    cdef const byte* integer_end = at
    if peek(reader, at) == c'.' and is_digit(peek(reader, at + 1)):
        at = past_digits(reader, at + 1)
    if peek(reader, at) in b"eE":
        exponent = at + 1 + (peek(reader, at + 1) in b"+-")
        if is_digit(peek(reader, exponent)):
            at = past_digits(reader, exponent)
    value.kind = JSON_NUMBER
    value.text = span(start, at - start)
    if at == integer_end:
        value.flags |= IS_INTEGER
        if value.text.length > SAFE_DIGITS:
            reader.out.oddities |= HAS_HUGE_INTEGER
    return at


cdef inline const byte* read_key(Reader* reader, const byte* at, Json* value) except <byte*>1 nogil:
    """The key, its colon and the spaces after that."""
    if peek(reader, at) != c'"':
        return refuse(reader, at)
    at = read_string(reader, at, &value.key, &value.flags, KEY_IS_ASCII)
    if at == NULL:
        return NULL
    at = past_spaces(reader, at)
    return past_spaces(reader, at + 1) if peek(reader, at) == c':' else refuse(reader, at)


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


cdef inline Json* new_member(Reader* reader, const byte* at, Json* container) except NULL nogil:
    """While a container is open, its `text.data` is its last member."""
    spend(reader.work, VALUE_COST)
    cdef Json* value = <Json*>arena_allocate(&reader.work.arena, sizeof(Json))
    if value == NULL:
        raise_no_memory()
    value[0] = Json(absent(), absent(), NULL, NULL, 0, offset_of(reader, at), JSON_NULL, 0)
    if container.first == NULL:
        container.first = value
    else:
        (<Json*>container.text.data).next = value
    container.text = span(<const byte*>value, container.text.length + 1)
    return value


cdef inline byte closer_of(const Json* container) noexcept nogil:
    return c'}' if container.kind == JSON_OBJECT else c']'


cdef int read_json(Work* work, Span text, size_t max_depth, bint settles_keys, Reading* out) except -1 nogil:
    """An open container has no sibling yet, so its `next` holds the one around it, and those make the stack."""
    cdef Reader reader = Reader(work, out, text.data, text.data + text.length, NULL)
    cdef Json outside = Json(absent(), absent(), NULL, NULL, 0, 0, JSON_NULL, 0)
    cdef Json* container = &outside
    cdef Json* value
    cdef const byte* at = past_spaces(&reader, text.data)
    cdef const byte* comma
    cdef size_t depth = 0
    cdef byte c
    out[0] = Reading(NULL, 0, 0, 0, 0)
    spend(work, text.length // 8)
    while True:
        value = new_member(&reader, at, container)
        if container.kind == JSON_OBJECT:
            at = read_key(&reader, at, value)
            if at == NULL:
                return 0
        value.at = offset_of(&reader, at)
        c = peek(&reader, at)
        if c == c'"':
            value.kind = JSON_STRING
            at = read_string(&reader, at, &value.text, &value.flags, TEXT_IS_ASCII)
        elif c in b"{[":
            value.kind = JSON_OBJECT if c == c'{' else JSON_ARRAY
            value.next, container = container, value
            depth += 1
            out.depth = max(out.depth, depth)
            if depth > max_depth:
                refuse(&reader, at)
                return 0
            at = past_spaces(&reader, at + 1)
            if peek(&reader, at) != closer_of(container):
                continue
        else:
            at = read_word(&reader, at, value)
        if at == NULL:
            return 0
        at = past_spaces(&reader, at)
        while depth and peek(&reader, at) == closer_of(container):
            value, container = container, container.next
            value.next, value.text.data = NULL, NULL
            if settles_keys and value.kind == JSON_OBJECT:
                settle_keys(work, value)
            depth -= 1
            at = past_spaces(&reader, at + 1)
        if depth == 0 and at == reader.end:
            out.root = outside.first
            return 0
        if depth == 0 or peek(&reader, at) != c',':
            refuse(&reader, at)
            return 0
        comma, at = at, past_spaces(&reader, at + 1)
        if peek(&reader, at) == closer_of(container):
            refuse(&reader, comma)
            return 0


# From JSON's C values to Python's.

cdef enum:
    MACHINE_DIGITS = 18

# A list or a dict that is being filled. Its parent owns it.
cdef struct Open:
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
        from json.decoder import NaN  # the very object, since it equals no other

        return NaN
    if not number.flags & IS_INTEGER:
        number_value(work, number, &real)
        return real
    if number.text.length > MACHINE_DIGITS:
        return int(to_str(number.text))
    for index in range(is_negative, number.text.length):
        integer = integer * 10 + number.text.data[index] - c'0'
    return -integer if is_negative else integer


cdef inline object new_object(Work* work, const Json* value):
    """A list or a dict has yet to be filled."""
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


cdef inline Open opened(object made, const Json* value) noexcept:
    return Open(<PyObject*>made, value.first, 0 if value.kind == JSON_ARRAY else -1)


cdef object to_python(Work* work, const Json* root):
    result = new_object(work, root)
    cdef Buffer around = new_buffer()  # of Opens
    cdef Open filling = opened(result, root)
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
                (<Open*>push(work, &around, sizeof(Open)))[0] = filling
            filling = opened(made, value)
        elif filling.next == NULL and around.length:
            filling = (<Open*>top(&around, sizeof(Open)))[0]
            around.length -= sizeof(Open)
    return result
