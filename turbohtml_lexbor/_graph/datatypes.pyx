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


cdef bint is_zone(Span text) noexcept nogil:
    return (take(&text, b"Z") or take(&text, b"+99:99") or take(&text, b"-99:99") or True) and text.length == 0


cdef bint is_time(Span text) noexcept nogil:
    return take(&text, b"99:99:99") and (not take(&text, b".") or take_digits(&text)) and is_zone(text)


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
    if is_time(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#time")
    take(&text, b"-")
    if take(&text, b"P"):
        has_amount = take_amounts(&text, b"YMD")
        if take(&text, b"T"):
            has_amount = take_amounts(&text, b"HMS")
        return literal(b"http://www.w3.org/2001/XMLSchema#duration") if has_amount and text.length == 0 else absent()
    if not take(&text, b"9999"):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#gYear")
    if not take(&text, b"-99"):
        return absent()
    if is_zone(text):
        return literal(b"http://www.w3.org/2001/XMLSchema#gYearMonth")
    if not take(&text, b"-99"):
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
