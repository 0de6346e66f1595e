"""mf2py's microformats, which are extruct's, as rules for the shared reader."""

from libc.stdlib cimport qsort

from ..._base.spaces cimport next_word, strip, strip_end, strip_start
from ..._base.span cimport (
    Span, absent, after, before, byte, byte_at, compare_spans, contains, ends_with, equals, has_token, is_digit,
    is_one_of, literal, same, starts_with, trim,
)
from ..._base.url cimport split
from ..._base.value cimport DICT, NO_VALUE, Value, build, new_text, new_value, put, put_field, put_text, shared
from ..._base.work cimport (
    Buffer, Work, Workspace, append, append_byte, append_number, concatenate, contents, new_buffer, new_workspace, push,
    spend, visit,
)
from ..._formats.microformats.reader cimport (
    DT, IMPLIED_NAME, IMPLIED_URL, P, TAG, U, Clock, Item, Mf2Reader, Mf2Rules, Prefix, Property, VocabularySet,
    add_implied, append_date, append_zone, date_length, date_source, hour_of_day, is_url_attribute, is_zone,
    link_source, machine_source, read_clock, read_date_and_clock, read_microformats, tag_in, text_source, type_list,
)
from ..._html.dom cimport (
    XHTML, Style, TextBuilder, add_text, append_escaped, append_inner, new_text_builder, plain_style,
)
from ..._html.lexbor cimport (
    LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_BR, LXB_TAG_IFRAME, LXB_TAG_IMG, LXB_TAG_INPUT, LXB_TAG_LINK, LXB_TAG_P,
    LXB_TAG_PRE, LXB_TAG_SCRIPT, LXB_TAG_STYLE, LXB_TAG_TEMPLATE, LXB_TAG_TEXTAREA, Attr, Node,
)
from ..._html.page cimport (
    ALT, COORDS, HREF, LANG, SHAPE, SRC, SRCSET, TITLE, Page, attribute, attribute_name, class_of, element_cost,
    first_attr, following, id_of, is_element, is_text, next_attr, text_of, value_of,
)
from .tree cimport Source, lenient_base_url
from .urljoin cimport urljoin

from . import quirks

include "soup_text.pxi"

cdef VocabularySet VOCABULARIES = VocabularySet(quirks.CLASSIC_MICROFORMATS, "", as_mf2py=True)


cdef int implied_text(Mf2Reader* reader, Node* element, Span* out) except -1 nogil:
    return rendered_text(reader.work, reader.base, element, ALT_ONLY, out)


cdef Value* source_set(Mf2Reader* reader, Span rest) except NULL nogil:
    """Return each descriptor's first URL."""
    cdef Value* sources = new_value(reader.work, DICT)
    cdef Value* earlier
    cdef Span url = absent(), descriptor
    cdef size_t length
    while next_word(&rest, &url):
        rest = strip_start(rest)
        length = 0
        while is_digit(byte_at(rest, length)) or byte_at(rest, length) == c'.':
            length += 1
        descriptor = literal(b"1x")
        if length and byte_at(rest, length) in b"xw":
            descriptor = before(rest, length + 1)
            rest = strip_start(after(rest, length + 1))
        rest = after(rest, starts_with(rest, b","))
        while starts_with(url, b","):
            url = after(url, 1)
        while ends_with(url, b","):
            url.length -= 1
        earlier = sources.first
        while earlier != NULL and not same(earlier.key, descriptor):
            spend(reader.work, 1 + descriptor.length // 8)
            earlier = earlier.next
        if earlier == NULL:
            join_url(reader.work, reader.base, url, &url)
            put(sources, descriptor, new_text(reader.work, url))
    return sources


cdef Value* image(Mf2Reader* reader, Item* item, Node* element) except <Value*>1 nogil:
    cdef Span source, alt = attribute(element, ALT), sizes = attribute(element, SRCSET)
    join_url(reader.work, reader.base, attribute(element, SRC), &source)
    if alt.data == NULL and sizes.length == 0:
        return new_text(reader.work, source)
    cdef Value* described = new_value(reader.work, DICT)
    put_text(reader.work, described, b"value", source)
    put_text(reader.work, described, b"alt", alt)
    if sizes.length:
        spend(reader.work, sizes.length // 4)
        put_field(described, b"srcset", source_set(reader, sizes))
    return described


cdef int put_language(Mf2Reader* reader, Value* fields, Node* element, Node* root) except -1 nogil:
    cdef Span language = attribute(element, LANG)
    spend(reader.work, element_cost(root) + element_cost(reader.page.root))
    if language.length == 0:
        language = attribute(root, LANG)
    if language.length == 0:
        language = attribute(reader.page.root, LANG)
    return put_text(reader.work, fields, b"lang", language if language.length else absent())


cdef Value* embedded(Mf2Reader* reader, Item* item, Node* element) except NULL nogil:
    cdef Value* fields = new_value(reader.work, DICT)
    cdef Span text
    rendered_text(reader.work, reader.base, element, ALT_OR_URL, &text)
    put_text(reader.work, fields, b"value", text)
    put_language(reader, fields, element, item.element)
    inner_markup(reader.work, reader.base, element, &text)
    put_text(reader.work, fields, b"html", text)
    return fields


cdef Value* property_value(Mf2Reader* reader, Item* item, Node* element, Prefix prefix) except <Value*>1 nogil:
    cdef Span text = link_source(element) if prefix == U else absent()
    if prefix == P or prefix == U:
        if text.data != NULL and element.local_name == LXB_TAG_IMG:
            return image(reader, item, element)
        if text.data == NULL:
            value_class_text(reader, element, &text)
        if text.data == NULL:
            text = text_source(element) if prefix == P else machine_source(element)
        if text.data == NULL:
            rendered_text(reader.work, reader.base, element, ALT_OR_URL if prefix == P else NO_IMAGES, &text)
        if prefix == U:
            join_url(reader.work, reader.base, text, &text)
    elif prefix == DT:
        date_value(reader, item, element, &text)
    elif prefix == TAG:
        tag_in(reader.work, attribute(element, HREF), &text)
        if text.length == 0:
            return NULL
    else:
        return embedded(reader, item, element)
    return new_text(reader.work, text) if text.data != NULL else new_value(reader.work, NO_VALUE)


cdef int put_simple_value(Mf2Reader* reader, Item* item, Prefix prefix, Value* shaped) except -1 nogil:
    """A value that is itself an object is merged in, over the item's own members."""
    cdef Value* value = NULL
    if prefix == P and not item.seen & IMPLIED_NAME:
        value = item.name
    elif prefix == U and not item.seen & IMPLIED_URL:
        value = item.url
    if value == NULL:
        value = property_value(reader, item.parent, item.element, prefix)
    if value == NULL or value.kind == NO_VALUE:
        return 0
    if value.kind != DICT:
        put_field(shaped, b"value", shared(reader.work, value))
    value = value.first
    while value != NULL:
        put(shaped, value.key, shared(reader.work, value))
        value = value.next
    return 0


cdef Value* finish(Mf2Reader* reader, Item* item, const Property* role) except NULL nogil:
    cdef Value* shaped = new_value(reader.work, DICT)
    add_implied(reader, item)
    put_field(shaped, b"type", type_list(reader, item))
    put_field(shaped, b"properties", shared(reader.work, item.properties))
    if item.element.local_name == LXB_TAG_AREA:
        put_text(reader.work, shaped, b"shape", attribute(item.element, SHAPE))
        put_text(reader.work, shaped, b"coords", attribute(item.element, COORDS))
    if item.children != NULL:
        put_field(shaped, b"children", shared(reader.work, item.children))
    if id_of(item.element).length:
        put_text(reader.work, shaped, b"id", id_of(item.element))
    if role != NULL:
        put_simple_value(reader, item, role.prefix, shaped)
    put_language(reader, shaped, item.element, item.element)
    if item.parent != NULL:
        item.parent.date = item.date  # mf2py has one default date, which each root resets
    return shaped


def read_microformat(Source source not None, base_url):
    """Return mf2py's `items`."""
    cdef Workspace space = new_workspace(&source.tree.bounds)
    cdef const Page* page = &source.tree.page
    cdef Span base = lenient_base_url(base_url)
    cdef Mf2Rules rules = Mf2Rules(
        &VOCABULARIES.vocabularies, False, True, join_url, implied_text, image, property_value, finish
    )
    cdef Value* items
    with nogil:
        if split(page.base_href).authority.length:
            base = page.base_href
        elif base.length and page.base_href.length:
            join_url(&space.work, base, page.base_href, &base)
        items = read_microformats(&space.work, page, base, &rules)
    return build(&space.work, items)


# mf2py's value class pattern, which looks only at children, and its dates, which it normalises.

cdef inline bint is_title(Node* element) noexcept nogil:
    return has_token(class_of(element), literal(b"value-title"))


cdef Node* next_value(Mf2Reader* reader, Node* node) except <Node*>1 nogil:
    """Return the first of a node and its later siblings that holds a value."""
    while node != NULL:
        visit(reader.work)
        if is_element(node) and node.local_name != LXB_TAG_TEMPLATE:
            spend(reader.work, class_of(node).length // 4)
            if is_title(node) or has_token(class_of(node), literal(b"value")):
                break
        node = node.next
    return node


cdef int value_class_text(Mf2Reader* reader, Node* element, Span* out) except -1 nogil:
    """Set `out` to the joined values of the element's value-class children, or absent if it has none."""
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


cdef int normalise(Mf2Reader* reader, Span* text, Span* date) except -1 nogil:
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


cdef int join_date(Mf2Reader* reader, Span date, Span time, Span* out) except -1 nogil:
    if date.length and time.length:
        concatenate(reader.work, date, literal(b" "), &date)
    return concatenate(reader.work, date, time, out)


cdef int date_part(Mf2Reader* reader, Node* element, Node* child, Span* part) except -1 nogil:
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


cdef int date_value(Mf2Reader* reader, Item* item, Node* element, Span* out) except -1 nogil:
    """Set `out` to a dt- property's value, which is absent where value-class children hold no date or time."""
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
