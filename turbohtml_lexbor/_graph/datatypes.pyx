"""The XML Schema datatypes that HTML's `<time>`, `<data>` and `<meter>` get from the form of their values."""

from .._base.span cimport absent, after, byte, byte_at, is_digit, literal


cdef bint take(Span* text, const char* shape) noexcept nogil:
    """Move past text of a shape in which 9 stands for a digit."""
    cdef size_t index = 0
    while shape[index]:
        if not (is_digit(byte_at(text[0], index)) if shape[index] == c'9' else byte_at(text[0], index) == shape[index]):
            return False
        index += 1
    text[0] = after(text[0], index)
    return True


cdef bint take_digits(Span* text) noexcept nogil:
    cdef size_t length = text.length
    while take(text, b"9"):
        pass
    return text.length < length


cdef bint take_field(Span* text, const char* shape, int least, int most, int* value) noexcept nogil:
    """Move past text of a shape that ends in two digits, if their value is in the range."""
    cdef Span rest = text[0]
    if not take(&rest, shape):
        return False
    value[0] = 10 * ((rest.data - 2)[0] - c'0') + (rest.data - 1)[0] - c'0'
    if not least <= value[0] <= most:
        return False
    text[0] = rest
    return True


cdef bint is_zone(Span text) noexcept nogil:
    """Or no zone at all."""
    cdef int hours = 0, minutes = 0
    if take(&text, b"+") or take(&text, b"-"):
        if not take_field(&text, b"99", 0, 14, &hours):
            return False
        return take_field(&text, b":99", 0, 59 if hours < 14 else 0, &minutes) and text.length == 0
    take(&text, b"Z")
    return text.length == 0


cdef bint is_time(Span text) noexcept nogil:
    cdef int field = 0
    if take(&text, b"24:00:00"):
        return is_zone(text)
    return (
        take_field(&text, b"99", 0, 23, &field) and take_field(&text, b":99", 0, 59, &field)
        and take_field(&text, b":99", 0, 59, &field) and (not take(&text, b".") or take_digits(&text)) and is_zone(text)
    )


cdef int days_in(int century, int year, int month) noexcept nogil:
    if month == 2:
        return 28 + ((year if year else century) % 4 == 0)
    return 30 if month in (4, 6, 9, 11) else 31


cdef bint take_amounts(Span* text, const char* units) noexcept nogil:
    """Move past numbers that have these units, in this order, and return whether there was one."""
    cdef size_t length = text.length
    cdef Span rest
    while units[0]:
        rest = text[0]
        if take_digits(&rest) and (units[0] != c'S' or not take(&rest, b".") or take_digits(&rest)):
            if byte_at(rest, 0) == <byte>units[0]:
                text[0] = after(rest, 1)
        units += 1
    return text.length < length


cdef Span time_datatype(Span text) noexcept nogil:
    cdef bint has_amount
    cdef int century = 0, year = 0, month = 0, day = 0
    if is_time(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#time")
    take(&text, b"-")
    if take(&text, b"P"):
        has_amount = take_amounts(&text, b"YMD")
        if take(&text, b"T"):
            has_amount = take_amounts(&text, b"HMS")
        return literal(b"http://www.w3.org/2001/XMLSchema#duration") if has_amount and text.length == 0 else absent()
    if not (take_field(&text, b"99", 0, 99, &century) and take_field(&text, b"99", 0, 99, &year)):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#gYear")
    if not take_field(&text, b"-99", 1, 12, &month):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#gYearMonth")
    if not take_field(&text, b"-99", 1, days_in(century, year, month), &day):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#date")
    return literal(b"http://www.w3.org/2001/XMLSchema#dateTime") if take(&text, b"T") and is_time(text) else absent()


cdef Span number_datatype(Span text) noexcept nogil:
    take(&text, b"-")
    cdef bint has_digits = take_digits(&text)
    if has_digits and text.length == 0:
        return literal(b"http://www.w3.org/2001/XMLSchema#integer")
    if take(&text, b"."):
        has_digits = take_digits(&text)
    if has_digits and (take(&text, b"e") or take(&text, b"E")):
        if not take(&text, b"-"):
            take(&text, b"+")
        has_digits = take_digits(&text)
    return literal(b"http://www.w3.org/2001/XMLSchema#double") if has_digits and text.length == 0 else absent()
