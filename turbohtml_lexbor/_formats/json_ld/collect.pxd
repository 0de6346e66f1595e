from ..._base.span cimport Span
from ..._base.work cimport Buffer, Work
from ..._html.lexbor cimport Node
from ..._html.page cimport Page

cdef struct Block:
    Node* script
    Span text  # empty for a blank script
    bint is_too_deep

# Append a Block for each JSON-LD script to `blocks`.
cdef int find_blocks(Work* work, const Page* page, size_t max_depth, Buffer* blocks) except -1 nogil

# The top-level values of a block, and what was repaired in words, or None. A block that cannot be read raises
# ValueError: json.JSONDecodeError if its syntax is the cause.
cdef tuple decode_block(Work* work, const Block* block, size_t max_depth, bint repairs)

# The objects in all the blocks. Repairs and skips are added to `problems`.
cdef list decode_blocks(Work* work, const Buffer* blocks, size_t max_depth, str errors, list problems)
