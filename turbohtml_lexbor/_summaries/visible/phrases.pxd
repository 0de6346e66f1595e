cimport cython
from libc.stdint cimport uint32_t, uint64_t

from ..._base.span cimport Span, byte
from ..._base.work cimport Workspace

cdef struct Edge:
    uint64_t key  # a state and a character; 0 in a free slot
    uint32_t target

cdef struct State:
    uint64_t kinds  # of the phrases that end here with a word
    uint64_t open_kinds  # of those that the word may go on after
    uint64_t follows  # a bit for each character that goes on from here, by its low six bits
    uint32_t next_code  # one more than the character that leads to the state after this one, or 0
    byte ends  # some phrase ends here, if only one of no kind
    byte ends_open

cdef struct Trie:
    Edge* edges  # a hash table, at most half full, of the steps that no `next_code` gives
    size_t mask
    State* states
    uint32_t[2][128] first  # the states after an ASCII character: at the start of a word, and inside one
    # For the groups of two bytes, a bit for each group of a third with which a phrase may start. It is only a filter.
    byte[256] groups
    uint32_t[2][32][32] third

cdef struct Match:
    size_t start
    size_t end
    uint64_t kinds


@cython.final
cdef class Phrases:
    cdef Trie trie
    cdef Workspace space


# The first phrase that starts at or after `offset` and before `stop`, at its longest. False if there is none.
cdef bint next_match(const Trie* trie, Span text, size_t offset, size_t stop, Match* match) noexcept nogil

# The kinds of all phrases in the text, those that overlap too.
cdef uint64_t all_kinds(const Trie* trie, Span text) noexcept nogil


cdef inline uint32_t take_character(Span text, size_t* offset) noexcept nogil:
    """Do as `next_character` does, but faster, for a text that is known to be valid UTF-8."""
    cdef uint32_t code = text.data[offset[0]]
    cdef size_t more = 0 if code < 0xC0 else 1 if code < 0xE0 else 2 if code < 0xF0 else 3
    offset[0] += 1
    if more:
        code &= 0x3F >> more
    while more and offset[0] < text.length:
        code = code << 6 | text.data[offset[0]] & 0x3F
        offset[0] += 1
        more -= 1
    return code


cdef inline size_t character_start(Span text, size_t offset) noexcept nogil:
    """The start of the character that the byte at `offset` is part of."""
    while 0 < offset < text.length and text.data[offset] & 0xC0 == 0x80:
        offset -= 1
    return offset
