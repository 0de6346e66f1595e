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

# `limits` is the argument of a public function, not yet checked. Raises if the input is already too large.
cdef int set_bounds(Bounds* bounds, object limits, size_t input_size) except -1

cdef int raise_limit(const char* name, unsigned long long value) except -1 nogil
cdef int raise_no_memory() except -1 nogil
