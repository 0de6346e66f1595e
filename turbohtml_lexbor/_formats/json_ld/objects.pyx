"""From JSON's C values to Python's."""

from cpython.dict cimport PyDict_SetItem
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.unicode cimport PyUnicode_DecodeUTF8

from ..._base.span cimport Span, byte_at, to_str
from ..._base.strings cimport ascii_str, shared_name
from ..._base.work cimport Buffer, new_buffer, push, top
from .numbers cimport number_value
from .reader cimport (
    IS_INTEGER, JSON_ARRAY, JSON_NULL, JSON_NUMBER, JSON_OBJECT, JSON_STRING, JSON_TRUE, KEY_IS_ASCII, TEXT_IS_ASCII,
)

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
