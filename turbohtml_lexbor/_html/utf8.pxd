from .._base.span cimport Span, byte

cdef enum Validity:
    ASCII
    VALID  # and not all ASCII
    CUT_SHORT  # VALID, but for a last character that is unfinished
    INVALID

cdef Validity check_utf8(Span data) noexcept nogil
cdef size_t ascii_prefix(Span data) noexcept nogil

# Encode the code units of a str, and return the size. `out` needs min(unit_size + 1, 4) bytes for each unit.
cdef size_t encode_units(const void* units, size_t count, int unit_size, byte* out) noexcept nogil
