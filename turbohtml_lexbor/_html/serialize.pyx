"""Write part of a tree as markup. It is not lexbor's serialiser because formats rewrite attributes on the way."""

from libc.stdint cimport uintptr_t

from .._base.span cimport after, between, byte, byte_at, span
from .._base.work cimport (
    append, append_byte, append_literal, new_buffer, pointer_at, pointer_count, push_pointer, visit,
)
from .lexbor cimport (
    LXB_DOM_NODE_TYPE_COMMENT, LXB_DOM_NODE_TYPE_PROCESSING_INSTRUCTION, LXB_NS_HTML, LXB_TAG_AREA, LXB_TAG_BASE,
    LXB_TAG_BASEFONT, LXB_TAG_BGSOUND, LXB_TAG_BR, LXB_TAG_COL, LXB_TAG_EMBED, LXB_TAG_FRAME, LXB_TAG_HR,
    LXB_TAG_IFRAME, LXB_TAG_IMG, LXB_TAG_INPUT, LXB_TAG_KEYGEN, LXB_TAG_LINK, LXB_TAG_META, LXB_TAG_NOEMBED,
    LXB_TAG_NOFRAMES, LXB_TAG_PARAM, LXB_TAG_PLAINTEXT, LXB_TAG_SCRIPT, LXB_TAG_SOURCE, LXB_TAG_STYLE, LXB_TAG_TEMPLATE,
    LXB_TAG_TRACK, LXB_TAG_WBR, LXB_TAG_XMP, Attr, lxb_dom_processing_instruction_t, lxb_html_template_element_t,
)
from .page cimport attribute_name, first_attr, is_element, is_text, next_attr, text_of, value_of
from .parser cimport tag_name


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
