from ..._base.span cimport Span, byte
from ..._base.work cimport Buffer, Work
from ..._html.dom cimport TextMap, source_offset, text_offset
from ..._html.lexbor cimport Node
from ..._html.page cimport Page
from .reader cimport Json, ParsedJson

# How blocks are read, as bits.
cdef enum:
    REPAIRS = 1
    SETTLES_KEYS = 2  # see read_json

cdef enum:
    ORDINARY_DEPTH = 256  # Python's own functions can go this deep, whatever they are called from

cdef struct Block:
    Node* script
    Span whole_text  # the script's
    Span text  # trimmed, so empty for a blank script
    const byte* holder  # if `text` is not part of that, where the string that holds it starts there
    Json* values  # those at the top, chained by `next`; NULL if it is blank or cannot be read
    ParsedJson parsed  # of the text as it stands. A repair adds its own oddities and depth
    bint is_too_deep
    int faults  # what was repaired
    Buffer repair_shifts  # from the repaired text to the one before
    Buffer entity_shifts  # from the text with its entities decoded to the one before
    TextMap text_map  # set by map_block

cdef bint is_json_ld_type(Span media_type) noexcept nogil

# Append a Block for each JSON-LD script to `blocks`.
cdef int read_blocks(Work* work, const Page* page, size_t max_depth, int options, Buffer* blocks) except -1 nogil

# Fill a zeroed Block, of which `text` is set.
cdef int read_block(Work* work, Block* block, size_t max_depth, int options) except -1 nogil

# Get a block ready for `page_offset` and `written_offset`.
cdef int map_block(Work* work, const Page* page, Block* block) except -1 nogil

# Return why a block is unreadable, as a ValueError: json.JSONDecodeError if its syntax is the cause.
cdef object cause_of(const Block* block, size_t max_depth)

# Return a block's top-level values. Raises ValueError if it is unreadable, or beyond what Python can hold.
cdef list decode_block(Work* work, const Block* block, size_t max_depth)

# Return the objects in all the blocks. Repairs and skips are added to `problems`.
cdef list decode_blocks(Work* work, const Page* page, Buffer* blocks, size_t max_depth, str errors, list problems)


cdef inline size_t block_count(const Buffer* blocks) noexcept nogil:
    return blocks.length // sizeof(Block)


cdef inline Block* block_at(const Buffer* blocks, size_t index) noexcept nogil:
    return <Block*>blocks.data + index


cdef inline bint is_unreadable(const Block* block) noexcept nogil:
    return block.values == NULL and block.text.length > 0


cdef inline bint is_plain(const Block* block) noexcept nogil:
    """Return whether a block makes no Problem, and has nothing that Python or a writer of JSON could object to."""
    return not (is_unreadable(block) or block.faults or block.parsed.oddities or block.parsed.depth > ORDINARY_DEPTH)


cdef inline size_t written_offset(const Block* block, size_t at) noexcept nogil:
    """Return the offset in the page of a byte of the block's `text`."""
    return text_offset(&block.text_map, block.text.data + at if block.holder == NULL else block.holder)


cdef inline size_t page_offset(const Block* block, size_t at) noexcept nogil:
    """Return the offset in the page of the `at` or `key_at` of one of the block's values."""
    if block.faults:
        at = source_offset(&block.entity_shifts, source_offset(&block.repair_shifts, at))
    return written_offset(block, at)


# Append a Block for each JSON-LD script that Next.js would add to the page in a browser. Its position is its string's.
cdef int read_deferred_blocks(
    Work* work, const Page* page, size_t max_depth, int options, Buffer* blocks
) except -1 nogil


# Write `StructuredData.json_ld` as `_base/json_text.pxd` writes Values, from blocks that were read with SETTLES_KEYS.
# False if a block is not plain, which leaves the page's JSON-LD to the Python path.
cdef int append_blocks(Work* scratch, Buffer* out, const Buffer* blocks) except -1 nogil
