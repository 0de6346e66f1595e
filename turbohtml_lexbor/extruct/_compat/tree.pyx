"""Give the collectors the tree that extruct sees.

extruct parses with libxml2, which reads tokens as the HTML Standard does but nests them by older, simpler rules: it
honours `<div/>`, moves nothing out of tables, and never reopens a formatting element. Which properties an item has
depends on that, so the drop-in nests lexbor's tokens by the same rules.
"""

cimport cython
from libc.stdint cimport uintptr_t
from libc.string cimport memset

from ..._base.span cimport after, before, borrow_str, find, literal, span, trim_start
from ..._base.work cimport pointer_count
from ..._html.lexbor cimport (
    LXB_HTML_TOKEN_TYPE_CLOSE, LXB_HTML_TOKEN_TYPE_CLOSE_SELF, LXB_TAG_BASE, LXB_TAG_BODY, LXB_TAG_FRAME,
    LXB_TAG_FRAMESET, LXB_TAG_HEAD, LXB_TAG_HTML, LXB_TAG_LINK, LXB_TAG_META, LXB_TAG_NOFRAMES, LXB_TAG_P,
    LXB_TAG_SCRIPT, LXB_TAG_STYLE, LXB_TAG_TITLE, LXB_TAG__BEGIN, LXB_TAG__EM_COMMENT, LXB_TAG__LAST_ENTRY,
    LXB_TAG__TEXT, Token,
)
from ..._html.page cimport following, is_element
from ..._html.parser cimport (
    METAS_AND_JSON_LD, MICRODATA_METAS_AND_JSON_LD, WHOLE_PAGE, Construction, Wanted, expect_raw_text, insert_comment,
    insert_text, known_tag_id, open_element,
)
from ..._html.tree cimport ParseOptions, load

from ..._base.errors import wrong_type
from . import quirks

cdef enum:
    TAG_COUNT = LXB_TAG__LAST_ENTRY
    LONGEST_SEARCH = 512  # open elements that an end tag looks through; libxml2 gives up on a page at half this depth
    # The builder's memory: two flags, and above them a count of misplaced <html>, <head> and <body> tags.
    SEEN_HEAD = 1
    SEEN_BODY = 2
    MISPLACED = 4

cdef unsigned char CLOSED_BY[TAG_COUNT][TAG_COUNT]
cdef unsigned char[TAG_COUNT] RANKS
cdef unsigned char[TAG_COUNT] IS_EMPTY


cdef list tag_ids(str names):
    return [known_tag_id(borrow_str(name)) for name in names.split()]


cdef int fill_tables() except -1:
    cdef size_t tag, other
    for name, closers in quirks.CLOSED_BY.items():
        tag = tag_ids(name)[0]
        for other in tag_ids(closers):
            CLOSED_BY[tag][other] = True
    for rank, names in enumerate(quirks.END_TAG_RANKS, 1):
        for tag in tag_ids(names):
            RANKS[tag] = rank
    for tag in tag_ids(quirks.EMPTY_ELEMENTS):
        IS_EMPTY[tag] = True
    return 0


fill_tables()


cdef inline uintptr_t known(uintptr_t tag) noexcept nogil:
    return tag if tag < TAG_COUNT else 0


cdef inline size_t depth(Construction* tree) noexcept nogil:
    return tree.open_elements.length - 1


cdef inline uintptr_t open_tag(Construction* tree, size_t level) noexcept nogil:
    """Return the tag of the open element at a depth, where the root's is 1."""
    return (<Node*>tree.open_elements.list[level]).local_name if level <= depth(tree) else 0


cdef inline void open_noting(Construction* tree, Token* token, size_t* memory) noexcept nogil:
    open_element(tree, token)
    if token.tag_id == LXB_TAG_HEAD:
        memory[0] |= SEEN_HEAD
    elif token.tag_id == LXB_TAG_BODY:
        memory[0] |= SEEN_HEAD | SEEN_BODY


cdef void imply(Construction* tree, uintptr_t tag, size_t* memory) noexcept nogil:
    cdef Token token
    memset(&token, 0, sizeof(Token))
    token.tag_id = tag
    open_noting(tree, &token, memory)


cdef inline void make_way(Construction* tree, uintptr_t tag, size_t* memory) noexcept nogil:
    """Close what a start tag closes, and open the elements that it needs around it."""
    while CLOSED_BY[known(open_tag(tree, depth(tree)))][known(tag)]:
        tree.open_elements.length -= 1
    if depth(tree) == 0 and tag != LXB_TAG_HTML:
        imply(tree, LXB_TAG_HTML, memory)
    if memory[0] & SEEN_BODY or tag in (
        LXB_TAG_HTML, LXB_TAG_HEAD, LXB_TAG_BODY, LXB_TAG_FRAME, LXB_TAG_FRAMESET, LXB_TAG_NOFRAMES
    ):
        return
    if depth(tree) == 1 and tag in (
        LXB_TAG_SCRIPT, LXB_TAG_STYLE, LXB_TAG_META, LXB_TAG_LINK, LXB_TAG_TITLE, LXB_TAG_BASE
    ):
        if not memory[0] & SEEN_HEAD:
            imply(tree, LXB_TAG_HEAD, memory)
    elif open_tag(tree, 2) != LXB_TAG_HEAD:
        imply(tree, LXB_TAG_BODY, memory)


cdef size_t open_level(Construction* tree, uintptr_t tag, unsigned char rank) noexcept nogil:
    """Return the depth of the innermost open element with a tag, or 0 if there is none or it holds a later rank."""
    cdef size_t level = depth(tree), floor = level - min(level, LONGEST_SEARCH)
    while level > floor and open_tag(tree, level) != tag and RANKS[known(open_tag(tree, level))] <= rank:
        level -= 1
    return level if level and open_tag(tree, level) == tag else 0


cdef inline void take_start_tag(Construction* tree, Token* token, size_t* memory) noexcept nogil:
    cdef uintptr_t tag = token.tag_id
    make_way(tree, tag, memory)
    if (
        (tag == LXB_TAG_HTML and depth(tree) > 0) or (tag == LXB_TAG_HEAD and depth(tree) != 1)
        or (tag == LXB_TAG_BODY and open_level(tree, tag, 255))
    ):
        memory[0] += MISPLACED
        return
    open_noting(tree, token, memory)
    if token.type & LXB_HTML_TOKEN_TYPE_CLOSE_SELF or IS_EMPTY[known(tag)]:
        tree.open_elements.length -= 1
    else:
        expect_raw_text(tree, tag)


cdef inline void take_end_tag(Construction* tree, uintptr_t tag, size_t* memory) noexcept nogil:
    if memory[0] >= MISPLACED and tag in (LXB_TAG_HTML, LXB_TAG_HEAD, LXB_TAG_BODY):
        memory[0] -= MISPLACED
        return
    cdef size_t level = open_level(tree, tag, RANKS[known(tag)])
    if level:
        tree.open_elements.length = level


cdef inline void take_text(Construction* tree, Token* token, size_t* memory) noexcept nogil:
    cdef Span text = span(token.text_start, token.text_end - token.text_start), words
    if depth(tree) <= 1 or open_tag(tree, depth(tree)) == LXB_TAG_HEAD:
        words = trim_start(text)
        insert_text(tree, before(text, text.length - words.length))
        text = words
        if text.length:
            make_way(tree, LXB_TAG_P, memory)
    while token.null_count and find(text, 0) < text.length:
        insert_text(tree, before(text, find(text, 0)))
        insert_text(tree, literal(b"\xef\xbf\xbd"))
        text = after(text, find(text, 0) + 1)
    insert_text(tree, text)


cdef void build_as_libxml2(Construction* tree, Token* token, size_t* memory) noexcept nogil:
    if token.tag_id == LXB_TAG__TEXT:
        take_text(tree, token, memory)
    elif token.tag_id == LXB_TAG__EM_COMMENT:
        insert_comment(tree, token)
    elif token.tag_id < LXB_TAG__BEGIN:
        pass
    elif token.type & LXB_HTML_TOKEN_TYPE_CLOSE:
        take_end_tag(tree, token.tag_id, memory)
    else:
        take_start_tag(tree, token, memory)


cdef void build_as_written(Construction* tree, Token* token, size_t* memory) noexcept nogil:
    """Build from an lxml tree that was written out as XML, where every element is closed and all text is escaped."""
    if token.tag_id == LXB_TAG__TEXT:
        insert_text(tree, span(token.text_start, token.text_end - token.text_start))
    elif token.tag_id >= LXB_TAG__BEGIN:
        if not token.type & LXB_HTML_TOKEN_TYPE_CLOSE:
            open_element(tree, token)
        if token.type and depth(tree):
            tree.open_elements.length -= 1


cdef Wanted wanted_for(object syntaxes) except *:
    if syntaxes is None or "microformat" in syntaxes or "rdfa" in syntaxes or "dublincore" in syntaxes:
        return WHOLE_PAGE
    return MICRODATA_METAS_AND_JSON_LD if "microdata" in syntaxes else METAS_AND_JSON_LD


cdef Node* first_head(const Page* page) noexcept:
    cdef Node* child = page.root.first_child if page.root != NULL else NULL
    while child != NULL and child.local_name != LXB_TAG_HEAD:
        child = child.next
    return child


@cython.final
cdef class Source:
    """A page for the extractors to read, parsed as far as `syntaxes` need. None stands for all of them.

    With `element_index`, `html` is an lxml tree as XML, and the extractors read only the element with that index in
    it, where extruct would.
    """

    def __cinit__(self, html, encoding, limits, syntaxes, element_index=None):
        cdef ParseOptions options = ParseOptions(
            wanted=wanted_for(syntaxes), any_bytes=True, prefer_utf8=True, builder=build_as_libxml2
        )
        cdef size_t index = element_index or 0
        if element_index is not None:
            options.builder = build_as_written
        self.tree = load(html, encoding, limits, options)
        # The rest of the page decides whether it is empty, and may have the head whose `prefix` OpenGraph reads.
        if options.wanted != WHOLE_PAGE and first_head(&self.tree.page) == NULL:
            options.wanted = WHOLE_PAGE
            self.tree = load(html, encoding, limits, options)
        if index >= self.tree.page.element_count:
            return
        self.scope = self.tree.page.elements[index]
        # Markup after </html> makes another root, in which extruct finds only some formats.
        cdef Node* node = following(self.scope, self.tree.page.document, False)
        while node != NULL and not is_element(node):
            node = following(node, self.tree.page.document, False)
        self.scope_end = tree_order(node) if node != NULL else <size_t>-1

    @property
    def is_empty(self) -> bool:
        """Whether the page has no element. The extractors must not be given such a page."""
        return self.scope == NULL

    @property
    def item_count(self) -> int:
        """The number of elements with `itemscope` in the whole page."""
        return pointer_count(&self.tree.page.items)

    @property
    def markup(self) -> bytes:
        """The page in UTF-8, as it was read."""
        return self.tree.page.html.data[:self.tree.page.html.length]


cdef Span lenient_base_url(object base_url) except *:
    if base_url is not None and not isinstance(base_url, str):
        raise wrong_type("base_url", "a str or None", base_url)
    return borrow_str(<str>base_url) if base_url is not None else literal(b"")
