# The stub says what each field means.

cimport cython


@cython.final
cdef class Resource:
    cdef readonly str format
    cdef readonly size_t offset, id_offset
    cdef readonly str suspect_id
    cdef readonly bint is_described, is_top_level, has_id, has_other_type, is_in_invalid_block
    cdef readonly list types, statements, incoming
    cdef readonly dict values
    cdef public object type_set


@cython.final
cdef class Statement:
    cdef readonly Resource subject, node
    cdef readonly str name, text, form, format
    cdef readonly size_t name_offset, value_offset
    cdef readonly bint is_local, is_incidental, is_uncertain, may_be_placeholder
