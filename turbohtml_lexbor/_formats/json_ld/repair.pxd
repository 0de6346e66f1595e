from ..._base.span cimport Span
from ..._base.work cimport Buffer, Work

# What the scanner repaired, as bits. `FAULT_NAMES` has the words for them, in the same order.
cdef enum JsonFault:
    CONTROL_CHARACTERS = 1
    COMMENTS = 2
    WRAPPER = 4
    EXTRA_COMMAS = 8
    MISSING_COMMAS = 16
    STRAY_TEXT = 32
    SEVERAL_VALUES = 64
    ESCAPES = 128
    SINGLE_QUOTES = 256
    INNER_QUOTES = 512
    BARE_KEYS = 1024
    ODD_SPACES = 2048
    ENTITIES = 4096
    LOST_PART = 8192

cdef str describe_faults(int faults)

# Set `repaired` to a valid JSON array of the values in `block`, and return the faults found. Returns 0, leaving
# `repaired` alone, if the block has no one sensible reading or is nested more than `max_depth` deep.
# `shifts` gets the source positions of its keys and values.
cdef int repair(Work* work, Span block, size_t max_depth, Span* repaired, Buffer* shifts) except -1 nogil

# These tell whether a block seems to have been escaped for HTML as a whole, and undo that.
cdef bint has_entities_for_quotes(Span block) noexcept nogil
cdef int decode_entities(Work* work, Span block, Span* decoded, Buffer* shifts) except -1
