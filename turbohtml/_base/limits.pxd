cimport cython

from turbohtml._base.record cimport Record

# The limits as they apply to one page, with those that scale with its size worked out.
cdef struct Bounds:
    size_t input_bytes
    size_t depth
    size_t attributes
    size_t names
    size_t tree_bytes
    unsigned long long parser_work
    size_t item_depth
    size_t json_depth
    size_t extraction


@cython.final
cdef class Limits(Record):
    cdef readonly size_t max_input_bytes
    cdef readonly size_t max_depth
    cdef readonly size_t max_attributes
    cdef readonly size_t max_names
    cdef readonly object max_tree_bytes
    cdef readonly object max_parser_work
    cdef readonly size_t max_item_depth
    cdef readonly size_t max_json_depth
    cdef readonly object max_extraction

    cdef int bound(self, size_t input_size, Bounds* bounds) except -1


# The `limits` argument of a public function, checked, with None standing for the defaults.
cpdef Limits limits_or_default(object limits)

cdef int raise_limit(const char* name, unsigned long long value) except -1 nogil
cdef int raise_no_memory() except -1 nogil
