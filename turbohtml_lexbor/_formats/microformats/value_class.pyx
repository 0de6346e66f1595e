"""The value class pattern, with its assembly of dates and times."""

from ..._base.span cimport absent, before, has_token, literal, or_empty, trim
from ..._base.work cimport Buffer, append, append_byte, append_number, contents, new_buffer, push, spend, visit
from .classes cimport classify, is_root
from .dates cimport (
    Clock, append_date, append_zone, date_length, hour_of_day, is_zone, read_clock, read_date_and_clock,
)
from .sources cimport date_source, text_source
from ..._html.dom cimport VISIBLE_TEXT, text_content
from ..._html.lexbor cimport LXB_TAG_AREA, LXB_TAG_IMG, LXB_TAG_INPUT, LXB_TAG_LINK, LXB_TAG_TEMPLATE
from ..._html.page cimport TITLE, attribute, class_of, element_cost, following, is_element


cdef int read_part(Reader* reader, Node* element, bint for_date, Span* part) except -1 nogil:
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


cdef int find_parts(Reader* reader, Item* item, Node* element, bint for_date, Buffer* parts) except -1 nogil:
    """The values under an element, leaving out those that belong to a property or a microformat within it."""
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


cdef int text_by_value_class(Reader* reader, Item* item, Node* element, Span* out) except -1 nogil:
    cdef Buffer parts = new_buffer(), joined = new_buffer()
    cdef size_t index
    find_parts(reader, item, element, False, &parts)
    for index in range(parts.length // sizeof(Span)):
        append(reader.work, &joined, (<Span*>parts.data)[index])
    out[0] = contents(&joined) if parts.length else absent()
    return 0


cdef inline bint is_time(Span text, Clock* clock) noexcept nogil:
    return read_clock(text, clock) and (clock.minute.length > 0 or clock.meridiem.length > 0)


cdef int assemble(Reader* reader, Span date, const Clock* clock, Span zone, Span* out) except -1 nogil:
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


cdef int date_by_value_class(Reader* reader, Item* item, Node* element, Span* out) except -1 nogil:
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


cdef int share_date(Reader* reader, Item* item, Span* value) except -1 nogil:
    cdef Clock clock
    if date_length(value[0]):
        item.date = before(value[0], date_length(value[0]))
    elif item.date.length and is_time(value[0], &clock):
        assemble(reader, item.date, &clock, absent(), value)
    return 0
