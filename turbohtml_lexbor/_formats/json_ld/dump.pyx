"""Write a page's JSON-LD as JSON text."""

from libc.math cimport isfinite

from ..._base.json_text cimport append_string
from ..._base.work cimport append_byte, append_literal, new_buffer, pointer_at, pointer_count, push_pointer
from .collect cimport block_at, block_count, is_plain
from .numbers cimport append_python_number, number_value
from .reader cimport (
    IS_INTEGER, JSON_ARRAY, JSON_NULL, JSON_NUMBER, JSON_OBJECT, JSON_STRING, JSON_TRUE, Json, first_of, next_of,
)


cdef int append_scalar(Work* scratch, Buffer* out, const Json* value) except -1 nogil:
    cdef double number = 0
    if value.kind == JSON_STRING:
        return append_string(scratch, out, value.text)
    if value.kind == JSON_NUMBER and not value.flags & IS_INTEGER:
        number_value(scratch, value, &number)
    if value.kind == JSON_NULL or not isfinite(number):
        append_literal(scratch, out, b"null")
    elif value.kind == JSON_NUMBER:
        append_python_number(scratch, out, value)
    else:
        append_literal(scratch, out, b"true" if value.kind == JSON_TRUE else b"false")
    return True


cdef int append_json(Work* scratch, Buffer* out, Buffer* path, const Json* value) except -1 nogil:
    """`path` is an empty stack, for the arrays and objects that are open."""
    cdef const Json* parent = NULL
    while True:
        if parent != NULL and parent.kind == JSON_OBJECT:
            if not append_string(scratch, out, value.key):
                return False
            append_literal(scratch, out, b": ")
        if value.kind != JSON_ARRAY and value.kind != JSON_OBJECT:
            if not append_scalar(scratch, out, value):
                return False
        elif value.first == NULL:
            append_literal(scratch, out, b"[]" if value.kind == JSON_ARRAY else b"{}")
        else:
            append_byte(scratch, out, c'[' if value.kind == JSON_ARRAY else c'{')
            push_pointer(scratch, path, <void*>value)
            parent, value = value, value.first
            continue
        while parent != NULL and value.next == NULL:
            append_byte(scratch, out, c']' if parent.kind == JSON_ARRAY else c'}')
            path.length -= sizeof(void*)
            value = parent
            parent = <const Json*>pointer_at(path, pointer_count(path) - 1) if path.length else NULL
        if parent == NULL:
            return True
        append_literal(scratch, out, b", ")
        value = value.next


cdef int append_blocks(Work* scratch, Buffer* out, const Buffer* blocks) except -1 nogil:
    cdef Buffer path = new_buffer()
    cdef size_t index, start = out.length + 1
    cdef Json* values
    cdef Json* value
    for index in range(block_count(blocks)):
        if not is_plain(block_at(blocks, index)):
            return False
    append_byte(scratch, out, c'[')
    for index in range(block_count(blocks)):
        values = block_at(blocks, index).values  # a plain block has one at most
        value = first_of(values) if values != NULL else NULL
        while value != NULL:
            if value.kind == JSON_OBJECT:
                if out.length > start:
                    append_literal(scratch, out, b", ")
                if not append_json(scratch, out, &path, value):
                    return False
            value = next_of(values, value)
    append_byte(scratch, out, c']')
    return True
