# The dates and times that the value class pattern recognises.

from ..._base.span cimport Span
from ..._base.work cimport Buffer, Work

# The parts of a time as written, without their separators. All but the hour can be absent.
cdef struct Clock:
    Span hour
    Span minute
    Span second
    Span fraction
    Span meridiem
    Span zone

# The length of a leading YYYY-MM-DD or YYYY-DDD, or 0.
cdef size_t date_length(Span text) noexcept nogil

cdef bint is_zone(Span text) noexcept nogil
cdef bint read_clock(Span text, Clock* clock) noexcept nogil

# A date, then T or a space, then a time.
cdef bint read_date_and_clock(Span text, Span* date, Clock* clock) noexcept nogil

cdef size_t hour_of_day(const Clock* clock) noexcept nogil

# Append a date as YYYY-MM-DD, and a zone without its colon.
cdef int append_date(Work* work, Buffer* out, Span date) except -1 nogil
cdef int append_zone(Work* work, Buffer* out, Span zone) except -1 nogil
