"""Where in an element the value of a property stands, when it is not the text."""

from ..._base.span cimport absent, after, byte_at, ends_with, equals, hex_value, past_last
from ..._base.work cimport Buffer, append_byte, contents, new_buffer
from ..._html.lexbor cimport (
    LXB_TAG_A, LXB_TAG_ABBR, LXB_TAG_AREA, LXB_TAG_AUDIO, LXB_TAG_DATA, LXB_TAG_DEL, LXB_TAG_IFRAME, LXB_TAG_IMG,
    LXB_TAG_INPUT, LXB_TAG_INS, LXB_TAG_LINK, LXB_TAG_OBJECT, LXB_TAG_SOURCE, LXB_TAG_TIME, LXB_TAG_VIDEO,
)
from ..._html.page cimport ALT, DATA, DATETIME, HREF, POSTER, SRC, TITLE, VALUE, attribute, has_attribute


cdef Span machine_source(Node* element) noexcept nogil:
    if element.local_name == LXB_TAG_ABBR:
        return attribute(element, TITLE)
    return attribute(element, VALUE) if element.local_name in (LXB_TAG_DATA, LXB_TAG_INPUT) else absent()


cdef Span text_source(Node* element) noexcept nogil:
    if element.local_name == LXB_TAG_LINK:
        return attribute(element, TITLE)
    if element.local_name in (LXB_TAG_IMG, LXB_TAG_AREA):
        return attribute(element, ALT)
    return machine_source(element)


cdef Span link_source(Node* element) noexcept nogil:
    cdef size_t tag = element.local_name
    if tag in (LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_LINK):
        return attribute(element, HREF)
    if tag == LXB_TAG_VIDEO and not has_attribute(element, SRC):
        return attribute(element, POSTER)
    if tag in (LXB_TAG_IMG, LXB_TAG_AUDIO, LXB_TAG_VIDEO, LXB_TAG_SOURCE, LXB_TAG_IFRAME):
        return attribute(element, SRC)
    return attribute(element, DATA) if tag == LXB_TAG_OBJECT else absent()


cdef Span date_source(Node* element) noexcept nogil:
    if element.local_name in (LXB_TAG_TIME, LXB_TAG_INS, LXB_TAG_DEL):
        return attribute(element, DATETIME)
    return machine_source(element)


cdef bint is_url_attribute(Span name) noexcept nogil:
    return (
        equals(name, b"href") or equals(name, b"src") or equals(name, b"cite") or equals(name, b"data")
        or equals(name, b"poster")
    )


cdef int tag_in(Work* work, Span path, Span* out) except -1 nogil:
    cdef Buffer decoded = new_buffer()
    cdef int high, low
    while ends_with(path, b"/"):
        path.length -= 1
    path = after(path, past_last(path, c'/'))
    while path.length:
        high, low = hex_value(byte_at(path, 1)), hex_value(byte_at(path, 2))
        if path.data[0] == c'%' and high >= 0 and low >= 0:
            append_byte(work, &decoded, high << 4 | low)
            path = after(path, 3)
        else:
            append_byte(work, &decoded, path.data[0])
            path = after(path, 1)
    out[0] = contents(&decoded)
    return 0
