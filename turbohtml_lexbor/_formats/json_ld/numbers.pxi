# Convert numbers. The C library does the exact arithmetic, but is never shown or asked for a decimal point.

cdef enum:
    EXACT_DIGITS = 15  # a double holds any integer of so many digits, and gives back any decimal of so many
    EXACT_POWER = 22  # of ten
    CONVERSION_COST = 16

# No page has digits enough to make up for this exponent. It is no enumerator, since MSVC keeps those in 32 bits.
cdef long long LARGEST_EXPONENT = 1_000_000_000_000LL

cdef double[EXACT_POWER + 1] POWERS
POWERS[:] = [float(f"1e{exponent}") for exponent in range(EXACT_POWER + 1)]

# A positive number or zero: the first digit, a point, the others, times ten to the exponent.
cdef struct Decimal:
    byte[17] digits
    int count
    int exponent


cdef long long written_exponent(Span text) noexcept nogil:
    """`text` is empty, or starts at the `e`."""
    cdef long long exponent = 0
    cdef size_t index
    for index in range(text.length):
        if is_digit(text.data[index]):
            exponent = min(exponent * 10 + text.data[index] - c'0', LARGEST_EXPONENT)
    return -exponent if byte_at(text, 1) == c'-' else exponent


cdef int convert(Work* work, Span mantissa, long long exponent, double* out) except -1 nogil:
    """Set `out` to the mantissa's digits, without any point, times ten to the exponent."""
    cdef Buffer written = new_buffer()
    cdef char[24] ending
    cdef size_t index
    for index in range(mantissa.length):
        if is_digit(mantissa.data[index]):
            append_byte(work, &written, mantissa.data[index])
    append(work, &written, span(<const byte*>ending, snprintf(ending, sizeof(ending), b"e%lld", exponent) + 1))
    out[0] = strtod(<const char*>written.data, NULL)
    return 0


cdef int number_value(Work* work, const Json* number, double* out) except -1 nogil:
    cdef bint is_negative = number.text.data[0] == c'-'
    cdef Span text = after(number.text, is_negative)
    cdef unsigned long long mantissa = 0
    cdef size_t length = 0, point = 0
    while length < text.length and text.data[length] not in b"eE":
        if text.data[length] == c'.':
            point = length + 1
        else:
            mantissa = mantissa * 10 + text.data[length] - c'0'
        length += 1
    cdef long long exponent = written_exponent(after(text, length)) - <long long>(length - point if point else 0)
    if not is_digit(text.data[0]):
        out[0] = NAN if text.data[0] == c'N' else INFINITY
    elif length - (point > 0) <= EXACT_DIGITS and -EXACT_POWER <= exponent <= EXACT_POWER:
        out[0] = <double>mantissa / POWERS[-exponent] if exponent < 0 else <double>mantissa * POWERS[exponent]
    else:
        convert(work, before(text, length), exponent, out)
    if is_negative:
        out[0] = -out[0]
    return 0


cdef Decimal rounded(double value, int count) noexcept nogil:
    cdef char[48] printed
    cdef char* at = printed
    cdef Decimal decimal
    snprintf(printed, sizeof(printed), b"%.*e", count - 1, fabs(value))
    decimal.count = 0
    while at[0] != c'e':
        if is_digit(at[0]):
            decimal.digits[decimal.count] = at[0]
            decimal.count += 1
        at += 1
    decimal.exponent = atoi(at + 1)
    return decimal


cdef bint gives_back(const Decimal* decimal, double value) noexcept nogil:
    cdef char[32] written
    snprintf(written, sizeof(written), b"%.*se%d", decimal.count, decimal.digits, decimal.exponent - decimal.count + 1)
    return strtod(written, NULL) == fabs(value)


cdef Span significant(const Decimal* decimal) noexcept nogil:
    cdef Span digits = span(decimal.digits, decimal.count)
    while digits.length > 1 and digits.data[digits.length - 1] == c'0':
        digits.length -= 1
    return digits


cdef Decimal shortest(double value) noexcept nogil:
    """Return the fewest digits that are read back as the value.

    Subnormal numbers have less precision than the others.
    """
    cdef Decimal decimal
    cdef int count
    for count in range(1 if fabs(value) < 1e-307 else EXACT_DIGITS, 17):
        decimal = rounded(value, count)
        if gives_back(&decimal, value):
            return decimal
    if decimal.digits[15] < c'9':  # above a power of two the doubles lie twice as far apart as below it
        decimal.digits[15] += 1
        if gives_back(&decimal, value):
            return decimal
    return rounded(value, 17)


cdef int append_zeros(Work* work, Buffer* out, int count) except -1 nogil:
    for _ in range(count):
        append_byte(work, out, c'0')
    return 0


cdef int append_shortest(Work* work, Buffer* out, double value, bint for_python) except -1 nogil:
    spend(work, CONVERSION_COST)
    cdef Decimal decimal = shortest(value)
    cdef Span digits = significant(&decimal)
    cdef int exponent = decimal.exponent
    if not (-4 <= exponent < 16 if for_python else -6 <= exponent < 21):
        append(work, out, before(digits, 1))
        if digits.length > 1:
            append_byte(work, out, c'.')
            append(work, out, after(digits, 1))
        append_literal(work, out, b"e-" if exponent < 0 else b"e+")
        return append_number(work, out, abs(exponent), 2 if for_python else 1)
    if exponent < 0:
        append_literal(work, out, b"0.")
        append_zeros(work, out, -exponent - 1)
        return append(work, out, digits)
    if <int>digits.length <= exponent + 1:
        append(work, out, digits)
        append_zeros(work, out, exponent + 1 - <int>digits.length)
        return append_literal(work, out, b".0") if for_python else 0
    append(work, out, before(digits, exponent + 1))
    append_byte(work, out, c'.')
    return append(work, out, after(digits, exponent + 1))


cdef inline int append_integer(Work* work, Buffer* out, const Json* number) except -1 nogil:
    return append(work, out, literal(b"0") if equals(number.text, b"-0") else number.text)


cdef int append_python_number(Work* work, Buffer* out, const Json* number) except -1 nogil:
    cdef double value = 0
    if number.flags & IS_INTEGER:
        return append_integer(work, out, number)
    number_value(work, number, &value)
    if number.text.data[0] == c'-':
        append_byte(work, out, c'-')
    if not isfinite(value):
        return append_literal(work, out, b"NaN" if isnan(value) else b"Infinity")
    return append_shortest(work, out, value, True)


cdef int append_canonical_number(Work* work, Buffer* out, const Json* number) except -1 nogil:
    cdef double value = 0
    if number.flags & IS_INTEGER and number.text.length <= EXACT_DIGITS:
        return append_integer(work, out, number)
    number_value(work, number, &value)
    if not isfinite(value):
        return append_literal(work, out, b"null")
    if value < 0:
        append_byte(work, out, c'-')
    return append_shortest(work, out, value, False)


cdef int append_xsd_number(Work* work, Buffer* out, const Json* number, bint as_double) except -1 nogil:
    cdef double value = 0
    cdef char[32] printed
    cdef bint is_negative = number.text.data[0] == c'-'
    if not as_double and number.flags & IS_INTEGER and number.text.length - is_negative <= 21:
        append_integer(work, out, number)
        return False
    number_value(work, number, &value)
    spend(work, CONVERSION_COST)
    if not as_double and fabs(value) < 1e21 and value == floor(value):
        snprintf(printed, sizeof(printed), b"%.0f", value if value else 0.0)
        append_literal(work, out, printed)
        return False
    if is_negative:
        append_byte(work, out, c'-')
    if not isfinite(value):
        append_literal(work, out, b"NaN" if isnan(value) else b"INF")
        return True
    cdef Decimal decimal = rounded(value, 16)
    cdef Span digits = significant(&decimal)
    append(work, out, before(digits, 1))
    append_byte(work, out, c'.')
    append(work, out, after(digits, 1) if digits.length > 1 else literal(b"0"))
    append_literal(work, out, b"E-" if decimal.exponent < 0 else b"E")
    append_number(work, out, abs(decimal.exponent), 1)
    return True
