"""Read a parsed tree: index it, and give the text, source position and markup of its nodes."""

from libc.stdint cimport uintptr_t
from libc.string cimport memset

from .._base.arena cimport arena_allocate
from .._base.bounds cimport raise_no_memory
from .._base.span cimport after, between, byte, byte_at, literal, span, starts_with_folded, trim
from .._base.table cimport table_get, table_slot
from .._base.url cimport is_absolute, resolve
from .._base.work cimport (
    append, append_byte, append_literal, contents, new_buffer, pointer_at, pointer_count, push, push_pointer, spend,
    visit,
)
from .lexbor cimport (
    LXB_DOM_NODE_TYPE_COMMENT, LXB_DOM_NODE_TYPE_PROCESSING_INSTRUCTION, LXB_NS_HTML, LXB_TAG_A, LXB_TAG_AREA,
    LXB_TAG_BASE, LXB_TAG_BASEFONT, LXB_TAG_BGSOUND, LXB_TAG_BR, LXB_TAG_COL, LXB_TAG_EMBED, LXB_TAG_FRAME, LXB_TAG_H1,
    LXB_TAG_HR, LXB_TAG_IFRAME, LXB_TAG_IMG, LXB_TAG_INPUT, LXB_TAG_KEYGEN, LXB_TAG_LINK, LXB_TAG_META, LXB_TAG_NOEMBED,
    LXB_TAG_NOFRAMES, LXB_TAG_PARAM, LXB_TAG_PLAINTEXT, LXB_TAG_SCRIPT, LXB_TAG_SOURCE, LXB_TAG_STYLE, LXB_TAG_TEMPLATE,
    LXB_TAG_TITLE, LXB_TAG_TRACK, LXB_TAG_WBR, LXB_TAG_XMP, LXB_TAG__LAST_ENTRY, Attr,
    lxb_dom_processing_instruction_t, lxb_html_template_element_t,
)
from .page cimport (
    FLAG_BITS, HAS_ITEMPROP, HAS_ITEMSCOPE, HAS_RDFA, HAS_ROLE, HREF, MAY_BE_MICROFORMAT, attribute, attribute_name,
    first_attr, following, id_of, is_element, is_text, next_attr, start_tag, text_of, value_of,
)
from .parser cimport past_tag, tag_name

# The index: one pass over the elements, which lists those where each format starts.

cdef enum:
    PASSED_UP = HAS_ITEMPROP | HAS_RDFA | HAS_ROLE

# The tags that `add_to_lists` wants even where an element has no flag.
cdef byte[<int>LXB_TAG__LAST_ENTRY + 1] IS_LISTED
IS_LISTED[<int>LXB_TAG_BASE] = IS_LISTED[<int>LXB_TAG_H1] = IS_LISTED[<int>LXB_TAG_META] = True
IS_LISTED[<int>LXB_TAG_SCRIPT] = IS_LISTED[<int>LXB_TAG_TITLE] = True


cdef inline int add_to_lists(Work* work, Page* page, Node* element, uintptr_t flags) except -1 nogil:
    cdef uintptr_t tag = element.local_name
    if flags & HAS_ITEMSCOPE:
        push_pointer(work, &page.items, element)
    if flags & MAY_BE_MICROFORMAT:
        push_pointer(work, &page.classed, element)
    if tag == LXB_TAG_META:
        push_pointer(work, &page.metas, element)
    elif tag == LXB_TAG_SCRIPT:
        push_pointer(work, &page.scripts, element)
    elif flags & HAS_RDFA and tag in (LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_LINK):
        push_pointer(work, &page.links, element)
    elif tag in (LXB_TAG_TITLE, LXB_TAG_H1) and element.ns == LXB_NS_HTML:
        push_pointer(work, &page.titles, element)
    elif tag == LXB_TAG_BASE and element.ns == LXB_NS_HTML and page.base_href.data == NULL:
        page.base_href = attribute(element, HREF)
    return 0


cdef int list_elements(Work* work, Parsed* parsed) except -1 nogil:
    cdef Buffer elements = new_buffer()
    cdef Node* node = parsed.document
    while node != NULL:
        if is_element(node):
            push_pointer(work, &elements, node)
        node = following(node, parsed.document, True)
    parsed.elements, parsed.element_count = <Node**>elements.data, pointer_count(&elements)
    return 0


cdef int index_page(Work* work, Page* page, Parsed parsed) except -1 nogil:
    cdef Node* element
    cdef Node* ancestor
    cdef uintptr_t flags, below, order
    if parsed.elements == NULL:
        list_elements(work, &parsed)
    memset(page, 0, sizeof(Page))
    page.document, page.elements, page.element_count = parsed.document, parsed.elements, parsed.element_count
    page.root = parsed.elements[0] if parsed.element_count else NULL
    for order in range(parsed.element_count):
        element = parsed.elements[order]
        flags = <uintptr_t>element.user & ((1 << FLAG_BITS) - 1)
        element.user = <void*>(order << FLAG_BITS | flags)
        if not (flags | IS_LISTED[min(element.local_name, <uintptr_t>LXB_TAG__LAST_ENTRY)]):
            continue
        page.flags |= flags
        add_to_lists(work, page, element, flags)
        below = (flags & PASSED_UP) << 1
        ancestor = element.parent
        while below and ancestor != NULL and <uintptr_t>ancestor.user & below != below:
            ancestor.user = <void*>(<uintptr_t>ancestor.user | below)
            ancestor = ancestor.parent
    return 0


cdef Node* element_by_id(Work* work, const Page* page, Table* ids, Span wanted) except <Node*>1 nogil:
    cdef Node* element
    cdef void** slot
    if ids.count == 0:
        table_slot(work, ids, literal(b""))  # marks the table as filled
        for element in page.elements[:page.element_count]:
            visit(work)
            if id_of(element).length:
                slot = table_slot(work, ids, id_of(element))
                if slot[0] == NULL:
                    slot[0] = element
    return <Node*>table_get(work, ids, wanted)


cdef int effective_base(Work* work, const Page* page, Span base_url, bint trust_page, Span* out) except -1 nogil:
    cdef Span refined = trim(page.base_href)
    out[0] = base_url
    if page.base_href.data == NULL or (base_url.data == NULL and not trust_page):
        return 0
    resolve(work, base_url, refined, &refined)
    # The HTML Standard ignores a base with either of these schemes.
    if is_absolute(refined) and not (
        starts_with_folded(refined, b"data:") or starts_with_folded(refined, b"javascript:")
    ):
        out[0] = refined
    return 0


# The text of an element. lexbor's own function allocates in the document, so threads could not share one.

cdef TextBuilder new_text_builder() noexcept nogil:
    cdef TextBuilder made
    made.text = literal(b"")
    made.copy = new_buffer()
    return made


cdef int add_text(Work* work, TextBuilder* builder, Span piece) except -1 nogil:
    if piece.length == 0:
        return 0
    if builder.text.length == 0:
        builder.text = piece
        return spend(work, piece.length // 8)  # for whoever scans it
    if builder.copy.length == 0:
        append(work, &builder.copy, builder.text)
    append(work, &builder.copy, piece)
    builder.text = contents(&builder.copy)
    return 0


cdef int text_content(Work* work, Node* element, Descendants which, Span* out) except -1 nogil:
    cdef TextBuilder builder = new_text_builder()
    cdef Node* node = element.first_child
    cdef bint descend
    while node != NULL:
        visit(work)
        if is_text(node):
            add_text(work, &builder, text_of(node))
        descend = which == ALL_TEXT or (
            which == VISIBLE_TEXT and node.local_name != LXB_TAG_SCRIPT and node.local_name != LXB_TAG_STYLE
        )
        node = following(node, element, descend)
    out[0] = builder.text
    return 0


# From an element, or a byte of a script's text, to a line and a column.

cdef enum:
    STEP = 240  # bytes between marks, and so the most that one look-up counts. A byte can hold such a count.


cdef size_t element_offset(const Page* page, const Node* element) noexcept nogil:
    return start_tag(element) - page.html.data if start_tag(element) != NULL else NOWHERE


cdef int map_text(Work* work, const Page* page, const Node* script, Span text, TextMap* out) except -1 nogil:
    cdef const byte* html = page.html.data
    cdef size_t index = 0, at = element_offset(page, script)
    out[0] = TextMap(text=text.data, start=at, known=text.length, shifts=new_buffer())
    # In SVG, markup can stand before the text, and only the shortcuts would know where that ends.
    if script.ns == LXB_NS_HTML and html <= text.data < html + page.html.length:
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
        (<Shift*>push(work, &out.shifts, sizeof(Shift)))[0] = Shift(index, at - out.start)
    out.known = index
    return 0


cdef size_t source_offset(const Buffer* shifts, size_t offset) noexcept nogil:
    cdef const Shift* known = <const Shift*>shifts.data
    cdef size_t middle, low = 0, high = shifts.length // sizeof(Shift)
    while low < high:
        middle = (low + high) // 2
        if known[middle].offset <= offset:
            low = middle + 1
        else:
            high = middle
    return known[low - 1].source + offset - known[low - 1].offset if low else offset


cdef size_t text_offset(const TextMap* text_map, const void* at) noexcept nogil:
    cdef size_t index = min(<size_t>(<const byte*>at - <const byte*>text_map.text), text_map.known)
    return NOWHERE if text_map.start == NOWHERE else text_map.start + source_offset(&text_map.shifts, index)


cdef Position advance(Span html, size_t start, size_t end, Position position) noexcept nogil:
    """The position of `end`, given that of `start`. The loops have no branches, so that they become vector code."""
    cdef const byte* data = html.data
    cdef size_t at, last = min(end, html.length - 1) if html.length else 0
    cdef byte breaks = 0, characters = 0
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


# Write part of a tree as markup. It is not lexbor's serialiser because formats rewrite attributes on the way.

cdef byte[256] MAY_BE_ESCAPED = [code in b'&<>"\xc2' for code in range(256)]


cdef inline uintptr_t html_tag(const Node* node) noexcept nogil:
    return node.local_name if node.ns == LXB_NS_HTML else 0


cdef inline bint is_void(const Node* element) noexcept nogil:
    return html_tag(element) in (
        LXB_TAG_AREA, LXB_TAG_BASE, LXB_TAG_BASEFONT, LXB_TAG_BGSOUND, LXB_TAG_BR, LXB_TAG_COL, LXB_TAG_EMBED,
        LXB_TAG_FRAME, LXB_TAG_HR, LXB_TAG_IMG, LXB_TAG_INPUT, LXB_TAG_KEYGEN, LXB_TAG_LINK, LXB_TAG_META,
        LXB_TAG_PARAM, LXB_TAG_SOURCE, LXB_TAG_TRACK, LXB_TAG_WBR,
    )


cdef inline bint holds_raw_text(const Node* element, Syntax syntax) noexcept nogil:
    cdef uintptr_t tag = html_tag(element)
    if tag == LXB_TAG_SCRIPT or tag == LXB_TAG_STYLE:
        return syntax != XML
    return syntax == HTML and tag in (LXB_TAG_XMP, LXB_TAG_IFRAME, LXB_TAG_NOEMBED, LXB_TAG_NOFRAMES, LXB_TAG_PLAINTEXT)


cdef inline Node* first_written_child(Node* element) noexcept nogil:
    if html_tag(element) == LXB_TAG_TEMPLATE:
        return (<Node*>(<lxb_html_template_element_t*>element).content).first_child
    return element.first_child


cdef int append_escaped(Work* work, Buffer* out, Span text, bint quotes, const Style* style) except -1 nogil:
    cdef size_t index, start = 0
    cdef const char* entity
    cdef byte c
    for index in range(text.length):
        c = text.data[index]
        if not MAY_BE_ESCAPED[c]:  # `Element.html` gains a tenth
            continue
        if c == c'&':
            entity = b"&amp;"
        elif c == c'<':
            entity = b"&lt;"
        elif c == c'>':
            entity = b"&gt;"
        elif c == c'"' and quotes:
            entity = b"&quot;"
        elif c == 0xC2 and style.syntax == HTML and byte_at(text, index + 1) == 0xA0:
            entity = b"&nbsp;"
        else:
            continue
        append(work, out, between(text, start, index))
        append_literal(work, out, entity)
        start = index + (2 if c == 0xC2 else 1)
    return append(work, out, after(text, start))


cdef int append_attribute(Work* work, Buffer* out, Span name, Span value, const Style* style) except -1 nogil:
    append_byte(work, out, c' ')
    append(work, out, name)
    append_literal(work, out, b'="')
    append_escaped(work, out, value, True, style)
    return append_byte(work, out, c'"')


cdef int append_attributes(Work* work, Buffer* out, Node* element, const Style* style) except -1 nogil:
    cdef Attr* attr = first_attr(element)
    while attr != NULL:
        append_attribute(work, out, attribute_name(attr), value_of(attr), style)
        attr = next_attr(attr)
    return 0


cdef int append_leaf(Work* work, Buffer* out, Node* node, const Style* style) except -1 nogil:
    cdef lxb_dom_processing_instruction_t* instruction = <lxb_dom_processing_instruction_t*>node
    if is_text(node):
        if holds_raw_text(node.parent, style.syntax):
            return append(work, out, text_of(node))
        if style.write_text != NULL:
            return style.write_text(work, out, node, style)
        return append_escaped(work, out, text_of(node), False, style)
    if node.type == LXB_DOM_NODE_TYPE_COMMENT:
        append_literal(work, out, b"<!--")
        append(work, out, text_of(node))
        append_literal(work, out, b"-->")
    elif node.type == LXB_DOM_NODE_TYPE_PROCESSING_INSTRUCTION:
        append_literal(work, out, b"<?")
        append(work, out, span(instruction.target.data, instruction.target.length))
        append_byte(work, out, c' ')
        append(work, out, text_of(node))
        append_literal(work, out, b"?>")
    return 0


cdef int append_start_tag(
    Work* work, Buffer* out, Node* element, const Style* style, bint is_outermost
) except -1 nogil:
    """Return whether the element needs an end tag."""
    append_byte(work, out, c'<')
    append(work, out, tag_name(element))
    if style.write_attributes == NULL:
        append_attributes(work, out, element, style)
    else:
        style.write_attributes(work, out, element, style, is_outermost)
    cdef bint is_complete = first_written_child(element) == NULL and (style.syntax == XML or is_void(element))
    append_literal(work, out, b"/>" if is_complete and style.syntax != HTML else b">")
    return not is_complete


cdef int append_siblings(Work* work, Buffer* out, Node* node, bint only_first, const Style* style) except -1 nogil:
    cdef Buffer open_elements = new_buffer()  # a template's content has no parent to climb to
    while node != NULL or open_elements.length:
        visit(work)
        if node == NULL:
            node = <Node*>pointer_at(&open_elements, pointer_count(&open_elements) - 1)
            open_elements.length -= sizeof(void*)
            append_literal(work, out, b"</")
            append(work, out, tag_name(node))
            append_byte(work, out, c'>')
        elif not is_element(node):
            append_leaf(work, out, node, style)
        elif style.without_templates and node.local_name == LXB_TAG_TEMPLATE:
            pass
        elif append_start_tag(work, out, node, style, open_elements.length == 0):
            push_pointer(work, &open_elements, node)
            node = first_written_child(node)
            continue
        node = NULL if only_first and open_elements.length == 0 else node.next
    return 0


cdef int append_outer(Work* work, Buffer* out, Node* node, const Style* style) except -1 nogil:
    return append_siblings(work, out, node, True, style)


cdef int append_inner(Work* work, Buffer* out, Node* element, const Style* style) except -1 nogil:
    return append_siblings(work, out, first_written_child(element), False, style)
