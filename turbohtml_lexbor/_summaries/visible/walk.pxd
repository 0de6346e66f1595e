cimport cython
from libc.stdint cimport uint64_t

from ..._base.span cimport Span
from ..._base.table cimport Table
from ..._base.work cimport Buffer, Work, Workspace
from ..._html.lexbor cimport Node
from .phrases cimport Trie

# What stands between two pieces of the flat text, from the weakest to the strongest.
cdef enum:
    BOUNDARY = 0x1F  # two inline elements touch
    SPACE = 0x20
    LINE_END = 0x0A

cdef enum:
    TAG_SLOTS = 256  # more than the tags that lexbor has a constant for

# What an attribute says about its element.
cdef struct AttributeRule:
    uint64_t marks  # by being there
    const Trie* words  # by the phrases in its value, or NULL
    bint has_tokens  # the value is a list of names, as a class is

cdef struct Rules:
    uint64_t[TAG_SLOTS] tags
    Table attributes  # name to AttributeRule
    Table whole_tokens  # a token to its marks
    size_t longest_whole_token
    uint64_t void_token  # the kind of word that makes the rest of its token say nothing
    # What the outline of a page skips. `MarkRules.skip_subtrees` says what each is.
    uint64_t regions
    uint64_t skip
    uint64_t landmarks
    uint64_t keep


@cython.final
cdef class MarkRules:
    cdef Rules rules
    cdef Workspace space
    cdef object vocabularies  # keeps the tries alive


# An element. Entries are in tree order, and the first stands for the document.
cdef struct Entry:
    Node* node
    size_t parent
    size_t previous  # sibling, or 0
    size_t beyond  # the index after its descendants
    size_t start  # of its text
    size_t end
    size_t distance  # levels from the centre up to the ancestor that it shares with this
    uint64_t marks
    uint64_t within  # with its ancestors'
    uint64_t holds  # with its descendants'

# Where the text of a text node starts.
cdef struct Run:
    size_t start
    size_t owner

cdef struct FlatText:
    Buffer text  # starts with LINE_END, and never has two separators together
    Buffer entries
    Buffer runs
    size_t closed  # the entry that was closed last
    void* memos  # the walk's own


cdef int start_gathering(Work* work, FlatText* found, size_t elements) except -1 nogil

# Add an element and all that it shows.
cdef int gather(Work* work, FlatText* found, const Rules* rules, Node* root) except -1 nogil

# As `gather`, without the content of what the rules skip.
cdef int gather_page(Work* work, FlatText* found, const Rules* rules, Node* root) except -1 nogil

# Add only the outermost elements under `root` to which `selection` gives a mark.
cdef int gather_marked(
    Work* work, FlatText* found, const Rules* rules, const Rules* selection, Node* root
) except -1 nogil

# An attribute by any name, or an absent span.
cdef Span named_attribute(Node* element, Span name) noexcept nogil


cdef inline Entry* entry_at(const FlatText* found, size_t index) noexcept nogil:
    return <Entry*>found.entries.data + index


cdef inline size_t entry_count(const FlatText* found) noexcept nogil:
    return found.entries.length // sizeof(Entry)


cdef inline bint is_separator(unsigned char c) noexcept nogil:
    return c <= SPACE
