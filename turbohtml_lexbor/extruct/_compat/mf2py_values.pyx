"""mf2py's value class pattern, which looks only at children, and its dates, which it normalises."""

from ..._base.span cimport absent, equals, has_token, is_one_of, literal
from ..._base.work cimport (
    Buffer, append, append_byte, append_number, concatenate, contents, new_buffer, spend, visit,
)
from ..._formats.microformats.dates cimport (
    Clock, append_date, append_zone, date_length, hour_of_day, is_zone, read_clock, read_date_and_clock,
)
from ..._formats.microformats.sources cimport date_source, text_source
from ..._html.lexbor cimport LXB_TAG_AREA, LXB_TAG_IMG, LXB_TAG_INPUT, LXB_TAG_TEMPLATE
from ..._html.page cimport TITLE, attribute, class_of, element_cost, is_element
from .soup_text cimport NO_IMAGES, raw_text, rendered_text
from .spaces cimport strip


cdef inline bint is_title(Node* element) noexcept nogil:
    return has_token(class_of(element), literal(b"value-title"))


cdef Node* next_value(Reader* reader, Node* node) except <Node*>1 nogil:
    """The first of a node and its later siblings that holds a value."""
    while node != NULL:
        visit(reader.work)
        if is_element(node) and node.local_name != LXB_TAG_TEMPLATE:
            spend(reader.work, class_of(node).length // 4)
            if is_title(node) or has_token(class_of(node), literal(b"value")):
                break
        node = node.next
    return node


cdef int value_class_text(Reader* reader, Node* element, Span* out) except -1 nogil:
    cdef Node* child = next_value(reader, element.first_child)
    cdef Buffer joined = new_buffer()
    cdef Span part
    out[0] = absent()
    while child != NULL:
        spend(reader.work, element_cost(child))
        if is_title(child):
            part = attribute(child, TITLE)
        else:
            raw_text(reader.work, child, &part)
        append(reader.work, &joined, part)
        out[0] = contents(&joined)
        child = next_value(reader, child.next)
    return 0


cdef inline bint is_known_zone(Span zone) noexcept nogil:
    return equals(zone, b"Z") or (zone.length >= 4 and is_zone(zone))


cdef bint is_known_clock(const Clock* clock) noexcept nogil:
    return (clock.zone.data == NULL or is_known_zone(clock.zone)) and (
        clock.meridiem.data == NULL or is_one_of(clock.meridiem, b"am pm a.m. p.m. AM PM A.M. P.M.")
    )


cdef inline bint is_time(Span text) noexcept nogil:
    cdef Clock clock
    return read_clock(text, &clock) and is_known_clock(&clock)


cdef int normalise(Reader* reader, Span* text, Span* date) except -1 nogil:
    """Rewrite a date with a time and set `date`, or return 0 for any other text."""
    cdef Buffer out = new_buffer()
    cdef Clock clock
    cdef Span day
    if not read_date_and_clock(text[0], &day, &clock) or not is_known_clock(&clock) or text.data[day.length] == c't':
        return 0
    cdef Clock as_written = clock
    as_written.meridiem = absent()
    append_date(reader.work, &out, day)
    append_byte(reader.work, &out, text.data[day.length])
    if hour_of_day(&clock) == hour_of_day(&as_written):
        append(reader.work, &out, clock.hour)
    else:
        append_number(reader.work, &out, hour_of_day(&clock), 2)
    append_byte(reader.work, &out, c':')
    append(reader.work, &out, clock.minute if clock.minute.length else literal(b"00"))
    if clock.second.length:
        append_byte(reader.work, &out, c':')
        append(reader.work, &out, clock.second)
    append_zone(reader.work, &out, clock.zone)
    text[0] = contents(&out)
    date[0] = day
    return 1


cdef int join_date(Reader* reader, Span date, Span time, Span* out) except -1 nogil:
    if date.length and time.length:
        concatenate(reader.work, date, literal(b" "), &date)
    return concatenate(reader.work, date, time, out)


cdef int date_part(Reader* reader, Node* element, Node* child, Span* part) except -1 nogil:
    if is_title(child):
        part[0] = attribute(element, TITLE)  # mf2py reads the parent's title
    else:
        part[0] = date_source(child) if child.local_name != LXB_TAG_INPUT else absent()
        if child.local_name in (LXB_TAG_IMG, LXB_TAG_AREA):
            part[0] = text_source(child)
        if part.length == 0:
            raw_text(reader.work, child, part)
    spend(reader.work, part.length + element_cost(element) + element_cost(child))
    part[0] = strip(part[0])
    return 0


cdef int date_value(Reader* reader, Item* item, Node* element, Span* out) except -1 nogil:
    cdef Node* child = next_value(reader, element.first_child)
    cdef Span date = absent(), time = absent(), zone = absent()
    if child == NULL:
        out[0] = date_source(element)
        if out.data == NULL:
            rendered_text(reader.work, reader.base, element, NO_IMAGES, out)
        spend(reader.work, out.length)
        if item.date.length and is_time(out[0]):
            join_date(reader, item.date, out[0], out)
        return normalise(reader, out, &item.date)
    while child != NULL:
        date_part(reader, element, child, out)
        if normalise(reader, out, &item.date):
            return 0
        if time.data == NULL and is_time(out[0]):
            time = out[0]
        elif date.data == NULL and out.length and date_length(out[0]) == out.length:
            date = out[0]
        elif zone.data == NULL and is_known_zone(out[0]):
            zone = out[0]
        child = next_value(reader, child.next)
    if date.length:
        item.date = date
    out[0] = absent()
    if item.date.length or time.length:
        join_date(reader, item.date, time, out)
        concatenate(reader.work, out[0], zone, out)
        normalise(reader, out, &date)
    return 0
