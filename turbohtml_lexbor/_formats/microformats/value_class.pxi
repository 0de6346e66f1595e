# The dates and times that the value class pattern recognises.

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


# The value class pattern, with its assembly of dates and times.

cdef int read_part(Mf2Reader* reader, Node* element, bint for_date, Span* part) except -1 nogil:
    cdef size_t tag = element.local_name
    spend(reader.work, element_cost(element))
    if has_token(class_of(element), literal(b"value-title")):
        part[0] = or_empty(attribute(element, TITLE))
    elif tag in (LXB_TAG_IMG, LXB_TAG_AREA):
        part[0] = or_empty(text_source(element))
    elif tag in (LXB_TAG_LINK, LXB_TAG_INPUT):
        part[0] = absent()
    else:
        part[0] = date_source(element) if for_date else text_source(element)
    if part.data == NULL:
        text_content(reader.work, element, VISIBLE_TEXT, part)
    return spend(reader.work, part.length)


cdef int find_parts(Mf2Reader* reader, Item* item, Node* element, bint for_date, Buffer* parts) except -1 nogil:
    """Find the values under an element, leaving out those that belong to a property or a microformat within it."""
    cdef Node* node = element.first_child
    cdef Span names
    cdef bint descend
    while node != NULL:
        visit(reader.work)
        descend = is_element(node) and node.local_name != LXB_TAG_TEMPLATE
        names = class_of(node) if descend else absent()
        if names.length:
            classify(reader.work, reader.rules.vocabularies, node, item.context, &reader.scratch)
            descend = not is_root(&reader.scratch) and reader.scratch.properties.length == 0
            if has_token(names, literal(b"value")) or has_token(names, literal(b"value-title")):
                read_part(reader, node, for_date, <Span*>push(reader.work, parts, sizeof(Span)))
                descend = False
        node = following(node, element, descend)
    return 0


cdef int text_by_value_class(Mf2Reader* reader, Item* item, Node* element, Span* out) except -1 nogil:
    """Set `out` to the text that the pattern gives, or to an absent span."""
    cdef Buffer parts = new_buffer(), joined = new_buffer()
    cdef size_t index
    find_parts(reader, item, element, False, &parts)
    for index in range(parts.length // sizeof(Span)):
        append(reader.work, &joined, (<Span*>parts.data)[index])
    out[0] = contents(&joined) if parts.length else absent()
    return 0


cdef inline bint is_time(Span text, Clock* clock) noexcept nogil:
    return read_clock(text, clock) and (clock.minute.length > 0 or clock.meridiem.length > 0)


cdef int assemble(Mf2Reader* reader, Span date, const Clock* clock, Span zone, Span* out) except -1 nogil:
    cdef Buffer joined = new_buffer()
    if date.length:
        append_date(reader.work, &joined, date)
    if date.length and clock != NULL:
        append_byte(reader.work, &joined, c' ')
    if clock != NULL:
        append_number(reader.work, &joined, hour_of_day(clock), 2)
        append_byte(reader.work, &joined, c':')
        append(reader.work, &joined, clock.minute if clock.minute.length else literal(b"00"))
        if clock.second.length:
            append_byte(reader.work, &joined, c':')
            append(reader.work, &joined, clock.second)
        if clock.fraction.length:
            append_byte(reader.work, &joined, c'.')
            append(reader.work, &joined, clock.fraction)
        append_zone(reader.work, &joined, clock.zone if clock.zone.length else zone)
    out[0] = contents(&joined)
    return 0


cdef int date_by_value_class(Mf2Reader* reader, Item* item, Node* element, Span* out) except -1 nogil:
    cdef Buffer parts = new_buffer()
    cdef Span part, ignored, date = absent(), zone = absent()
    cdef Clock clock, other
    cdef bint has_clock = False
    cdef size_t index
    find_parts(reader, item, element, True, &parts)
    out[0] = absent()
    for index in range(parts.length // sizeof(Span)):  # the first of each kind wins
        part = trim((<Span*>parts.data)[index])
        if read_date_and_clock(part, &ignored, &other):
            if date.length == 0 and not has_clock:
                out[0] = part
                return 0
        elif date.length == 0 and part.length and date_length(part) == part.length:
            date = part
        elif not has_clock and is_time(part, &clock):
            has_clock = True
        elif zone.length == 0 and is_zone(part):
            zone = part
    if has_clock:
        assemble(reader, date if date.length else item.date, &clock, zone, out)
    elif date.length:
        assemble(reader, date, NULL, zone, out)
    return 0


cdef int share_date(Mf2Reader* reader, Item* item, Span* value) except -1 nogil:
    """Give a lone time the item's earlier date, or else note the date that the value starts with."""
    cdef Clock clock
    if date_length(value[0]):
        item.date = before(value[0], date_length(value[0]))
    elif item.date.length and is_time(value[0], &clock):
        assemble(reader, item.date, &clock, absent(), value)
    return 0
