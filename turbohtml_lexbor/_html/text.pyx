"""The text of an element. lexbor's own function allocates in the document, so threads could not share one."""

from .._base.span cimport literal
from .._base.work cimport append, contents, new_buffer, spend, visit
from .lexbor cimport LXB_TAG_SCRIPT, LXB_TAG_STYLE
from .page cimport following, is_text, text_of


cdef Gathered new_gathered() noexcept nogil:
    cdef Gathered made
    made.text = literal(b"")
    made.copy = new_buffer()
    return made


cdef int gather(Work* work, Gathered* gathered, Span piece) except -1 nogil:
    if piece.length == 0:
        return 0
    if gathered.text.length == 0:
        gathered.text = piece
        return spend(work, piece.length // 8)  # for whoever scans it
    if gathered.copy.length == 0:
        append(work, &gathered.copy, gathered.text)
    append(work, &gathered.copy, piece)
    gathered.text = contents(&gathered.copy)
    return 0


cdef int text_content(Work* work, Node* element, Descendants which, Span* out) except -1 nogil:
    cdef Gathered gathered = new_gathered()
    cdef Node* node = element.first_child
    cdef bint descend
    while node != NULL:
        visit(work)
        if is_text(node):
            gather(work, &gathered, text_of(node))
        descend = which == ALL_TEXT or (
            which == VISIBLE_TEXT and node.local_name != LXB_TAG_SCRIPT and node.local_name != LXB_TAG_STYLE
        )
        node = following(node, element, descend)
    out[0] = gathered.text
    return 0
