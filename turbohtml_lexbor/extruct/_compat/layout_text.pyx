"""The text of a Microdata value as extruct gives it, through html-text: collapsed, with line breaks around blocks."""

from ..._base.span cimport absent, ends_with, literal
from ..._base.work cimport Buffer, append, append_byte, contents, new_buffer, visit
from ..._html.dom cimport TextBuilder, add_text, new_text_builder
from ..._html.lexbor cimport LXB_TAG_LINK, LXB_TAG_META, LXB_TAG_SCRIPT, LXB_TAG_STYLE, LXB_TAG__LAST_ENTRY
from ..._html.page cimport is_element, is_text, text_of
from .spaces cimport next_word, strip, strip_end
from .tree cimport tag_ids

from . import quirks

cdef unsigned char[<int>LXB_TAG__LAST_ENTRY] BREAKS


cdef int fill_table() except -1:
    for count, names in enumerate(quirks.LINE_BREAKS, 1):
        for tag in tag_ids(names):
            BREAKS[<size_t>tag] = count
    return 0


fill_table()

cdef struct Layout:
    Buffer out
    TextBuilder run  # the text since the last tag; it goes on across comments and scripts
    Span previous  # the last run that had words
    int breaks  # line breaks written since


cdef int end_run(Work* work, Layout* layout, Node* element) except -1 nogil:
    """Write the pending text, and then the line breaks of a tag."""
    cdef Span rest = layout.run.text, word = absent()
    cdef bint is_spaced
    cdef int breaks = BREAKS[element.local_name] if element.local_name < LXB_TAG__LAST_ENTRY else 0
    if next_word(&rest, &word):
        is_spaced = layout.breaks == 0 and (
            strip_end(layout.previous).length < layout.previous.length
            or not (word.data[0] in b',:;.!?")' or ends_with(layout.previous, b"("))
        )
        while True:
            if is_spaced:
                append_byte(work, &layout.out, c' ')
            append(work, &layout.out, word)
            is_spaced = True
            if not next_word(&rest, &word):
                break
        layout.previous = layout.run.text
        layout.breaks = 0
    layout.run = new_text_builder()
    while layout.breaks < breaks:
        append_byte(work, &layout.out, c'\n')
        layout.breaks += 1
    return 0


cdef inline bint is_removed(Node* element) noexcept nogil:
    return element.local_name in (LXB_TAG_SCRIPT, LXB_TAG_STYLE, LXB_TAG_LINK, LXB_TAG_META)


cdef int layout_text(Work* work, Node* element, Span* out) except -1 nogil:
    cdef Layout layout = Layout(new_buffer(), new_text_builder(), literal(b""), 2)
    cdef Node* parent = element
    cdef Node* node = element.first_child if not is_removed(element) else NULL
    while True:
        visit(work)
        if node == NULL:
            end_run(work, &layout, parent)
            if parent == element:
                break
            node, parent = parent.next, parent.parent
        elif is_element(node) and not is_removed(node):
            end_run(work, &layout, node)
            node, parent = node.first_child, node
        else:
            if is_text(node):
                add_text(work, &layout.run, text_of(node))
            node = node.next
    out[0] = strip(contents(&layout.out))
    return 0
