# How many of the exact shortcuts are in use. Each level includes the ones before.
cdef enum Shortcuts:
    PLAIN  # lexbor's own states, on the whole page
    PORTABLE  # the shortcuts, in portable C
    NATIVE  # with SSE2 or NEON
    AVX2

cdef Shortcuts shortcuts() noexcept nogil
