"""`Limits` as C values, and the errors that nogil code raises."""

from .errors import LimitError
from .limits import DEFAULT_LIMITS, limits_or_default

cdef unsigned long long MB = 1024 * 1024
cdef unsigned long long UNBOUNDED = (<size_t>-1) // 4


cdef int copy_limits(Bounds* bounds, object limits) except -1:
    """Those that grow with the page are left 0."""
    bounds.input_bytes = limits.max_input_bytes
    bounds.depth = limits.max_depth
    bounds.attributes = limits.max_attributes
    bounds.names = limits.max_names
    bounds.tree_bytes = limits.max_tree_bytes or 0
    bounds.parser_work = limits.max_parser_work or 0
    bounds.item_depth = limits.max_item_depth
    bounds.json_depth = limits.max_json_depth
    bounds.extraction = limits.max_extraction or 0
    return 0


cdef Bounds DEFAULTS
copy_limits(&DEFAULTS, DEFAULT_LIMITS)


cdef int set_bounds(Bounds* bounds, object limits, size_t input_size) except -1:
    cdef unsigned long long size = input_size
    if limits is None:
        bounds[0] = DEFAULTS
    else:
        copy_limits(bounds, limits_or_default(limits))
    if input_size > bounds.input_bytes:
        raise LimitError("max_input_bytes", bounds.input_bytes)
    if bounds.tree_bytes == 0:
        bounds.tree_bytes = min(32 * MB + 64 * size, 2048 * MB, UNBOUNDED)
    if bounds.parser_work == 0:
        bounds.parser_work = 50_000_000 + 100 * size
    if bounds.extraction == 0:
        bounds.extraction = min(16 * MB + 16 * size, UNBOUNDED)
    return 0


cdef int raise_limit(const char* name, unsigned long long value) except -1 nogil:
    with gil:
        raise LimitError(name.decode(), value)


cdef int raise_no_memory() except -1 nogil:
    with gil:
        raise MemoryError()
