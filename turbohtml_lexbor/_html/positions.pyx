"""From an element, or a byte of a script's text, to a line and a column."""

from .._base.arena cimport arena_allocate
from .._base.bounds cimport raise_no_memory
from .._base.span cimport byte, is_space
from .._base.work cimport new_buffer, push
from .page cimport start_tag

cdef enum:
    STEP = 512  # bytes between marks, and so the most that one look-up counts

# From `index` in the text on, a byte lies at `offset` plus its distance from that index.
cdef struct Shift:
    size_t index
    size_t offset


cdef size_t element_offset(const Page* page, const Node* element) noexcept nogil:
    return start_tag(element) - page.html.data if start_tag(element) != NULL else NOWHERE


cdef size_t past_tag(Span html, size_t at) noexcept nogil:
    cdef bint has_name = False  # of an attribute, to which a `=` would give a value
    cdef byte quote
    while at < html.length and html.data[at] not in b"/>" and not is_space(html.data[at]):
        at += 1
    while at < html.length and html.data[at] != c'>':
        if html.data[at] != c'=' or not has_name:
            has_name = html.data[at] != c'/' and (has_name or not is_space(html.data[at]))
            at += 1
            continue
        has_name = False
        at += 1
        while at < html.length and is_space(html.data[at]):
            at += 1
        if at < html.length and html.data[at] in b"\"'":
            quote = html.data[at]
            at += 1
            while at < html.length and html.data[at] != quote:
                at += 1
            at += 1
        else:
            while at < html.length and html.data[at] != c'>' and not is_space(html.data[at]):
                at += 1
    return min(at + 1, html.length)


cdef int map_text(Work* work, const Page* page, const Node* script, Span text, TextMap* out) except -1 nogil:
    cdef const byte* html = page.html.data
    cdef size_t index = 0, at = element_offset(page, script)
    out[0] = TextMap(text=text.data, start=at, known=text.length, shifts=new_buffer())
    if html <= text.data < html + page.html.length:
        out.start = text.data - html
        return 0
    if at == NOWHERE:
        return 0
    out.start = at = past_tag(page.html, at)
    while index < text.length and at < page.html.length:
        if html[at] == text.data[index]:
            index, at = index + 1, at + 1
            continue
        if html[at] == c'\r' and text.data[index] == c'\n':
            index, at = index + 1, at + 1 + (at + 1 < page.html.length and html[at + 1] == c'\n')
        elif html[at] == 0 and text.data[index] == 0xEF:
            index, at = index + 3, at + 1
        else:  # in SVG, where a script's text is markup
            break
        (<Shift*>push(work, &out.shifts, sizeof(Shift)))[0] = Shift(index, at)
    out.known = index
    return 0


cdef size_t text_offset(const TextMap* text_map, const void* at) noexcept nogil:
    cdef const Shift* shifts = <const Shift*>text_map.shifts.data
    cdef size_t index = min(<size_t>(<const byte*>at - <const byte*>text_map.text), text_map.known)
    cdef size_t middle, low = 0, high = text_map.shifts.length // sizeof(Shift)
    if text_map.start == NOWHERE:
        return NOWHERE
    while low < high:
        middle = (low + high) // 2
        if shifts[middle].index <= index:
            low = middle + 1
        else:
            high = middle
    return shifts[low - 1].offset + index - shifts[low - 1].index if low else text_map.start + index


cdef Position advance(Span html, size_t start, size_t end, Position position) noexcept nogil:
    """The position of `end`, given that of `start`. The loops have no branches, so that they become vector code."""
    cdef const byte* data = html.data
    cdef size_t at, last = min(end, html.length - 1) if html.length else 0
    cdef unsigned short breaks = 0, characters = 0
    for at in range(start, last):
        breaks += (data[at] == c'\n') | ((data[at] == c'\r') & (data[at + 1] != c'\n'))
    if start <= last < end:
        breaks += data[last] in b"\r\n"
    if breaks:
        position = Position(position.line + breaks, 1)
        start = end
        while not (
            data[start - 1] == c'\n' or (data[start - 1] == c'\r' and (start == html.length or data[start] != c'\n'))
        ):
            start -= 1
    for at in range(start, end):
        characters += <signed char>data[at] >= -64
    position.column += characters
    return position


cdef int locate(Work* work, const Page* page, Lines* lines, size_t offset, Position* out) except -1 nogil:
    """The marks are a fixed share of the input, and so are not charged."""
    cdef size_t count = lines.marks.length // sizeof(Position)
    if offset == NOWHERE:
        out[0] = Position(0, 0)
        return 0
    if count == 0:
        lines.marks.capacity = (page.html.length // STEP + 1) * sizeof(Position)
        lines.marks.data = <byte*>arena_allocate(&work.arena, lines.marks.capacity)
        if lines.marks.data == NULL:
            raise_no_memory()
        (<Position*>lines.marks.data)[0] = Position(1, 1)
        count = 1
    cdef Position* marks = <Position*>lines.marks.data
    offset = min(offset, page.html.length)
    while count <= offset // STEP:
        marks[count] = advance(page.html, (count - 1) * STEP, count * STEP, marks[count - 1])
        count += 1
    lines.marks.length = count * sizeof(Position)
    out[0] = advance(page.html, offset - offset % STEP, offset, marks[offset // STEP])
    return 0
