"""Scripts that a page holds back for later. Next.js writes one as

    (self.__next_s=self.__next_s||[]).push([0,{"type":"application/ld+json","children":"..."}])
"""

from libc.string cimport memset

from ..._base.span cimport Span, after, before, find, past_last, starts_with, trim
from ..._base.work cimport pointer_count, push
from ..._html.dom cimport CHILD_TEXT, text_content
from ..._html.lexbor cimport Node
from ..._html.page cimport node_at
from .collect cimport Block, is_json_ld_type, read_block
from .reader cimport JSON_ARRAY, JSON_STRING, Json, Reading, member, read_json


cdef const Json* held_script(Work* work, Span arguments, size_t max_depth) except <Json*>1 nogil:
    """The string that is the script's text, or NULL."""
    cdef Reading reading
    read_json(work, arguments, max_depth, True, &reading)
    if reading.root == NULL or reading.root.kind != JSON_ARRAY or reading.root.text.length != 2:
        return NULL
    cdef const Json* type = member(reading.root.first.next, b"type")
    cdef const Json* text = member(reading.root.first.next, b"children")
    if type == NULL or text == NULL or type.kind != JSON_STRING or text.kind != JSON_STRING:
        return NULL
    return text if is_json_ld_type(type.text) else NULL


cdef int read_deferred_blocks(
    Work* work, const Page* page, size_t max_depth, int options, Buffer* blocks
) except -1 nogil:
    cdef size_t index
    cdef Node* script
    cdef Span text, arguments
    cdef const Json* held
    cdef Block* block
    for index in range(pointer_count(&page.scripts)):
        script = node_at(&page.scripts, index)
        text_content(work, script, CHILD_TEXT, &text)
        arguments = trim(text)
        if not starts_with(arguments, b"(self.__next_s=self.__next_s||[]).push("):
            continue
        arguments = after(arguments, find(arguments, c']') + 1)
        arguments = after(arguments, find(arguments, c'['))
        arguments = before(arguments, past_last(arguments, c']'))
        held = held_script(work, arguments, max_depth)
        if held != NULL:
            block = <Block*>memset(push(work, blocks, sizeof(Block)), 0, sizeof(Block))
            block.script, block.whole_text, block.text = script, text, trim(held.text)
            block.holder = arguments.data + held.at
            read_block(work, block, max_depth, options)
    return 0
