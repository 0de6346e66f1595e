from libc.stdint cimport uintptr_t

from .._base.arena cimport Arena
from .._base.bounds cimport Bounds
from .._base.span cimport Span, byte
from .lexbor cimport Node, Token

# How many of the exact shortcuts are in use. Each level includes the ones before.
cdef enum Shortcuts:
    PLAIN  # lexbor's own states, on the whole page
    PORTABLE  # the shortcuts, in portable C
    NATIVE  # with SSE2 or NEON
    AVX2

cdef Shortcuts shortcuts() noexcept nogil

cdef extern from "lexbor/html/html.h" nogil:
    ctypedef struct lexbor_array_t:
        void** list
        size_t length

    ctypedef struct Construction "lxb_html_tree_t":
        lexbor_array_t* open_elements
        lexbor_array_t* active_formatting
        void* tkz_ref
        int status

# fast/fast.h says what each does.
cdef extern from "_html/fast/fast.h" nogil:
    ctypedef struct Scans "th_kernels":
        const byte* (*find_non_ascii)(const byte* p, const byte* end) noexcept nogil
        const byte* (*find_last_head_tag)(const byte* start, const byte* p, const byte* end) noexcept nogil
        const byte* (*find_itemscope)(const byte* p, const byte* end) noexcept nogil
        size_t (*copy_ascii)(const byte* units, size_t count, int unit_size, byte* out) noexcept nogil
        size_t (*skip_valid_utf8)(const byte* data, size_t start, size_t length) noexcept nogil

# Takes each token in place of the HTML Standard's tree construction, using the functions at the end of this file.
# `memory` is one word of its own, zero at first. The document is always at the bottom of the open elements.
# Its searches of them are not charged, so it must bound them itself.
ctypedef void (*TreeBuilder)(Construction* tree, Token* token, size_t* memory) noexcept nogil

cdef struct Parsed:
    Node* document
    Node** elements  # all of them in tree order, or NULL if only a walk can tell that
    size_t element_count

# Parse valid UTF-8, as far as the tokens that start in its first `needed` bytes. The tree lives in `arena` and points
# into `html`. `builder` is NULL for the Standard's tree.
cdef int parse_html(
    Arena* arena, Span html, size_t needed, const Bounds* bounds, TreeBuilder builder, Parsed* out
) except -1 nogil

cdef Span tag_name(Node* element) noexcept nogil

# A tag's `local_name` in a document, or 0 if it has none of that name.
cdef uintptr_t tag_id(const Node* document, Span name) noexcept nogil

# The same in any document, for one of the tags that lexbor has a constant for.
cdef uintptr_t known_tag_id(Span name) noexcept nogil

# The byte searches of the vector layer that is in use.
cdef const Scans* scans() noexcept nogil

# For a TreeBuilder. A <template> that is opened this way keeps its children as any element does.
cdef void open_element(Construction* tree, Token* token) noexcept nogil
cdef void insert_text(Construction* tree, Span text) noexcept nogil
cdef void insert_comment(Construction* tree, Token* token) noexcept nogil
cdef void expect_raw_text(Construction* tree, uintptr_t tag) noexcept nogil

# What of a page will be read. Each includes the next.
cdef enum Wanted:
    WHOLE_PAGE
    MICRODATA_METAS_AND_JSON_LD  # the whole page only if `itemscope` is written in it
    METAS_AND_JSON_LD
    METAS  # <base>, and each <meta> that has a name, property, charset or http-equiv

# How many of the page's bytes can start a token that matters.
cdef size_t needed_bytes(Span html, Wanted wanted) noexcept nogil

# What stands between the leading quote and its match. Absent if there is no such pair.
cdef Span quoted(Span text) noexcept nogil

# The HTML Standard's "get an attribute", which splits a tag as the tokenizer does but decodes nothing. It returns False
# at the tag's `>`, or with `rest` emptied if the tag never ends.
cdef bint next_attribute(Span* rest, Span* name, Span* value) noexcept nogil

# Where the tag that starts at `at` ends.
cdef size_t past_tag(Span html, size_t at) noexcept nogil
