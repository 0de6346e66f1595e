"""The dates and times that the value class pattern recognises."""

from ..._base.span cimport absent, after, before, byte_at, equals_folded, is_digit, starts_with_folded
from ..._base.work cimport append, append_byte, append_number

cdef size_t[12] MONTH_DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]


cdef inline size_t digit_count(Span text, size_t start) noexcept nogil:
    cdef size_t end = start
    while is_digit(byte_at(text, end)):
        end += 1
    return end - start


cdef size_t number_in(Span digits) noexcept nogil:
    cdef size_t index, number = 0
    for index in range(digits.length):
        number = number * 10 + digits.data[index] - c'0'
    return number


cdef size_t date_length(Span text) noexcept nogil:
    if digit_count(text, 0) != 4 or byte_at(text, 4) != c'-':
        return 0
    if digit_count(text, 5) == 3:
        return 8
    return 10 if digit_count(text, 5) == 2 and byte_at(text, 7) == c'-' and digit_count(text, 8) == 2 else 0


cdef bint is_zone(Span text) noexcept nogil:
    if byte_at(text, 0) not in b"+-":
        return equals_folded(text, b"z")
    cdef size_t hours = digit_count(text, 1)
    if byte_at(text, 1 + hours) == c':':
        return 1 <= hours <= 2 and digit_count(text, 2 + hours) == 2 and text.length == hours + 4
    return 1 <= hours <= 4 and text.length == hours + 1


cdef inline Span take(Span* text, size_t skipped, size_t length) noexcept nogil:
    cdef Span taken = before(after(text[0], skipped), length)
    text[0] = after(text[0], skipped + length)
    return taken


cdef bint read_clock(Span text, Clock* clock) noexcept nogil:
    cdef size_t space
    clock[0] = Clock(absent(), absent(), absent(), absent(), absent(), absent())
    if not 1 <= digit_count(text, 0) <= 2:
        return False
    clock.hour = take(&text, 0, digit_count(text, 0))
    if byte_at(text, 0) == c':' and digit_count(text, 1) == 2:
        clock.minute = take(&text, 1, 2)
        if byte_at(text, 0) == c':' and digit_count(text, 1) == 2:
            clock.second = take(&text, 1, 2)
            if byte_at(text, 0) == c'.' and digit_count(text, 1):
                clock.fraction = take(&text, 1, digit_count(text, 1))
    space = byte_at(text, 0) == c' '
    if starts_with_folded(after(text, space), b"am") or starts_with_folded(after(text, space), b"pm"):
        clock.meridiem = take(&text, space, 2)
    elif starts_with_folded(after(text, space), b"a.m.") or starts_with_folded(after(text, space), b"p.m."):
        clock.meridiem = take(&text, space, 4)
    if text.length:
        clock.zone = after(text, byte_at(text, 0) == c' ')
    return text.length == 0 or is_zone(clock.zone)


cdef bint read_date_and_clock(Span text, Span* date, Clock* clock) noexcept nogil:
    cdef size_t length = date_length(text)
    date[0] = before(text, length)
    return length > 0 and byte_at(text, length) in b"Tt " and read_clock(after(text, length + 1), clock)


cdef size_t hour_of_day(const Clock* clock) noexcept nogil:
    cdef size_t hour = number_in(clock.hour)
    if clock.meridiem.length == 0 or hour > 12:
        return hour
    return hour % 12 + (12 if clock.meridiem.data[0] in b"pP" else 0)


cdef int append_date(Work* work, Buffer* out, Span date) except -1 nogil:
    cdef size_t month, days, year = number_in(before(date, 4))
    cdef size_t day = number_in(after(date, 5)) if date.length == 8 else 0
    cdef bint is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    for month in range(12):
        days = MONTH_DAYS[month] + (month == 1 and is_leap)
        if 1 <= day <= days:
            append(work, out, before(date, 5))
            append_number(work, out, month + 1, 2)
            append_byte(work, out, c'-')
            return append_number(work, out, day, 2)
        day -= min(day, days)
    return append(work, out, date)


cdef int append_zone(Work* work, Buffer* out, Span zone) except -1 nogil:
    cdef size_t index
    for index in range(zone.length):
        if zone.data[index] != c':':
            append_byte(work, out, c'Z' if zone.data[index] == c'z' else zone.data[index])
    return 0
