"""From JSON's C values to Python's."""

from cpython.dict cimport PyDict_SetItem
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_DecodeUTF8, PyUnicode_GET_LENGTH, PyUnicode_New
from libc.string cimport memcpy

from ..._base.span cimport Span, byte, byte_at, same, span, to_str
from ..._base.work cimport Buffer, new_buffer, push, top
from .numbers cimport number_value
from .reader cimport (
    IS_INTEGER, JSON_ARRAY, JSON_NULL, JSON_NUMBER, JSON_OBJECT, JSON_STRING, JSON_TRUE, KEY_IS_ASCII, TEXT_IS_ASCII,
)

cdef extern from *:
    """
    #ifdef Py_GIL_DISABLED
    #define TH_HAS_GIL 0
    #else
    #define TH_HAS_GIL 1
    #endif
    """
    const bint TH_HAS_GIL

cdef enum:
    NAME_BITS = 11  # pages use a few hundred of schema.org's names
    LONGEST_NAME = 40  # so that the names kept come to under 200 kB
    MACHINE_DIGITS = 18

# Keys and types that were met lately, on any page, with their hashes already worked out. The GIL guards them.
cdef PyObject* names[1 << NAME_BITS]

# A list or a dict that is being filled. Its parent owns it.
cdef struct Open:
    PyObject* container
    const Json* next
    Py_ssize_t index  # of the next member of a list; -1 in a dict


cdef inline object new_string(Span text, bint is_ascii):
    if not is_ascii or text.length < 2:
        return PyUnicode_DecodeUTF8(<const char*>text.data, text.length, "surrogatepass")
    made = PyUnicode_New(text.length, 127)
    memcpy(PyUnicode_DATA(made), text.data, text.length)
    return made


cdef inline object shared_name(Span text, bint is_ascii):
    if not (TH_HAS_GIL and is_ascii and 2 <= text.length <= LONGEST_NAME):
        return new_string(text, is_ascii)
    cdef unsigned int sample = (
        text.data[0] | text.data[text.length // 2] << 7 | text.data[text.length - 2] << 14
        | text.data[text.length - 1] << 21
    )
    cdef PyObject** slot = &names[<unsigned int>((sample * 41 + text.length) * 0x9E3779B1U) >> (32 - NAME_BITS)]
    if slot[0] != NULL and same(
        text, span(<const byte*>PyUnicode_DATA(<object>slot[0]), PyUnicode_GET_LENGTH(<object>slot[0]))
    ):
        return <object>slot[0]
    made = new_string(text, True)
    Py_INCREF(made)
    Py_XDECREF(slot[0])
    slot[0] = <PyObject*>made
    return made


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
            return shared_name(value.text, value.flags & TEXT_IS_ASCII)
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
            PyDict_SetItem(<object>filling.container, shared_name(value.key, value.flags & KEY_IS_ASCII), made)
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
