"""Run lexbor's parser within the limits. This module links its tokenizer and tree construction, and `fast/`."""

from libc.string cimport memset

from .._base.arena cimport arena_release
from .._base.bounds cimport raise_limit, raise_no_memory
from .._base.span cimport (
    absent, after, before, byte, byte_at, equals, equals_folded, find, is_space, literal, next_token, span, starts_with,
    starts_with_folded, trim_start,
)
from .attributes cimport flags_for, read_names, usual_names
from .guard cimport (
    TH_FINISHED, TH_FIRST_OWN_OUTCOME, TH_NO_MEMORY, TH_OVER_ALLOWANCE, open_guard, th_guard, th_guard_install,
    th_guard_leave, th_guard_run,
)
from .lexbor cimport (
    LXB_DOM_ATTR_XMLNS, LXB_HTML_TOKEN_TYPE_CLOSE, LXB_HTML_TOKEN_TYPE_CLOSE_SELF, LXB_NS_HTML, LXB_TAG_BODY,
    LXB_TAG_HTML, LXB_TAG_IFRAME, LXB_TAG_SCRIPT, LXB_TAG_STYLE, LXB_TAG_TEXTAREA, LXB_TAG_TITLE, LXB_TAG__LAST_ENTRY,
    TokenAttr,
)

from .._base.errors import Error

# The switch with which tests and benchmarks compare the shortcuts against the plain path.

cdef extern from "_html/vector/choice.h":
    const char* TH_NATIVE_NAME
    bint th_has_avx2()

cdef Shortcuts level = AVX2 if th_has_avx2() else NATIVE if TH_NATIVE_NAME[0] else PORTABLE

SHORTCUT_LEVELS = ("plain", "portable", TH_NATIVE_NAME.decode(), "avx2")[: level + 1]


cdef Shortcuts shortcuts() noexcept nogil:
    return level


def use_shortcuts(name: str) -> None:
    """Set the level for the whole process. `SHORTCUT_LEVELS` lists this processor's, and ends with the default."""
    global level
    level = <Shortcuts><int>SHORTCUT_LEVELS.index(name)


cdef extern from "lexbor/html/html.h" nogil:
    ctypedef struct lexbor_dobject_t:
        size_t allocated

    ctypedef struct lexbor_hash_entry_t:
        lexbor_hash_entry_t* next

    ctypedef struct lexbor_hash_t:
        lexbor_dobject_t* entries
        lexbor_hash_entry_t** table
        size_t table_size

    ctypedef struct lxb_dom_document_t:
        lexbor_hash_t* tags

    ctypedef struct lxb_html_document_t:
        const void* open_pop

    ctypedef struct Tokenizer "lxb_html_tokenizer_t"
    ctypedef const byte* (*State "lxb_html_tokenizer_state_f")(Tokenizer*, const byte*, const byte*) noexcept nogil
    ctypedef Token* (*TokenCallback "lxb_html_tokenizer_token_f")(Tokenizer*, Token*, void*) noexcept nogil

    ctypedef struct Tokenizer "lxb_html_tokenizer_t":
        State state
        TokenCallback callback_token_done
        void* callback_token_ctx
        lexbor_hash_t* tags
        lexbor_hash_t* attrs
        const byte* last

    ctypedef struct lxb_html_parser_t:
        Tokenizer* tkz
        Construction* tree

    enum:
        LXB_DOM_DOCUMENT_OPT_WO_EVENTS, LXB_TAG_ANNOTATION_XML

    lxb_html_parser_t* lxb_html_parser_create()
    int lxb_html_parser_init(lxb_html_parser_t*)
    void lxb_html_parser_dom_opt_set(lxb_html_parser_t*, int option)
    lxb_html_document_t* lxb_html_parse_chunk_begin(lxb_html_parser_t*)
    int lxb_html_parse_chunk_end(lxb_html_parser_t*)
    bint lxb_html_tree_construction_dispatcher(Construction*, Token*)
    Node* lxb_html_tree_current_node(Construction*)
    void* lxb_html_tree_insert_comment(Construction*, Token*, Node* parent)
    void lxb_html_tokenizer_set_state_by_tag(Tokenizer*, bint scripting, uintptr_t tag, uintptr_t ns)
    const byte* lxb_html_tokenizer_state_data_before(Tokenizer*, const byte*, const byte*)
    int lexbor_array_push(lexbor_array_t*, void*)
    const byte* lxb_dom_element_qualified_name(void* element, size_t* length)
    const byte* lxb_tag_name_by_id(uintptr_t tag, size_t* length)
    uintptr_t lxb_tag_id_by_name(lexbor_hash_t*, const byte* name, size_t length)

cdef extern from "_html/fast/names.h" nogil:
    """
    #define th_clear(fast) memset((fast), 0, offsetof(th_fast, tag_cache))
    #define th_fast_of(tree) ((th_fast *) (tree)->tkz_ref->callback_token_ctx)
    #define th_last_attr(tkz) ((tkz)->token->attr_last)
    #define th_name_end(attr) ((attr)->name_end)
    #define th_name_length(attr) ((attr)->name->entry.length)
    """
    ctypedef struct th_text:
        const byte* data
        size_t length

    ctypedef struct th_fast:
        const Scans* kernels
        const byte* start
        const byte* end
        const byte* stop
        size_t most_depth
        size_t most_attributes
        TreeBuilder builder
        Construction* tree
        unsigned long long work
        unsigned long long next_check
        lexbor_array_t elements
        bint is_reordered
        size_t builder_memory
        size_t look_ups

    const Scans th_portable_kernels, th_native_kernels, th_avx2_kernels

    enum:
        TH_CLASS, TH_ID, TH_OTHER_NAME

    void th_share_tags()
    void th_share_attribute(const byte* text, size_t length, int code, int flags)
    void th_clear(th_fast*)
    th_fast* th_fast_of(Construction*)
    void th_fast_begin(th_fast*, Construction*)
    void th_before_token(th_fast*, const Token*)
    void th_after_token(th_fast*, const Token*)
    void th_fast_end(th_fast*)
    void th_open_element(th_fast*, Token*)
    void th_insert_text(th_fast*, th_text)
    void th_keep_room(Tokenizer*)
    size_t th_look_up_cost(size_t length)
    const TokenAttr* th_last_attr(Tokenizer*)
    const byte* th_name_end(const TokenAttr*)
    size_t th_name_length(const TokenAttr*)

cdef extern from "Python.h":
    int PyErr_CheckSignals()  # declared without `except`, so that what it raises stays set

cdef enum Outcome:
    TOO_DEEP = TH_FIRST_OWN_OUTCOME
    TOO_MANY_ATTRIBUTES
    TOO_MANY_NAMES
    TOO_MUCH_WORK
    INTERRUPTED  # a signal handler has raised
    GAVE_UP

cdef enum:
    SIGNAL_INTERVAL = 1 << 24  # of work, which takes some tens of milliseconds. An ordinary page needs far less.

# Which elements `<name/>` closes. HTML ignores the slash, which on these would swallow the rest of an XHTML page.
cdef enum SelfClosing:
    NO_ELEMENTS
    RAW_TEXT_ELEMENTS  # the root has XHTML's namespace
    ALL_ELEMENTS  # and the page has an XML declaration too

cdef struct Parse:
    th_fast fast  # first, since the fast states read the callback's context as this
    Span html
    Arena* arena
    th_guard* guard
    const Bounds* bounds
    unsigned long long next_signal_check  # the work at which Ctrl-C is next heard
    size_t names_measured  # how many names there were when `name_cost` was last set
    size_t name_cost
    const byte* name_charged  # the end of the last attribute name that lexbor's own states looked up
    size_t widest_annotation  # the most attributes on an <annotation-xml>, which lexbor searches for each token in it
    SelfClosing self_closing
    Node* document

# lexbor's one action on closing an element copies an <option> into <selectedcontent>, which would double its
# properties and takes quadratic time.
cdef void* NO_CLOSE_ACTIONS[<int>LXB_TAG__LAST_ENTRY]


cdef void share_names() noexcept:
    cdef Span names = read_names(), name = absent()
    cdef int code = 0
    th_share_attribute(literal(b"class").data, 5, TH_CLASS, 0)
    th_share_attribute(literal(b"id").data, 2, TH_ID, 0)
    while next_token(&names, &name):
        th_share_attribute(name.data, name.length, code, flags_for(code))
        code += 1
    names = usual_names()
    while next_token(&names, &name):
        th_share_attribute(name.data, name.length, TH_OTHER_NAME, 0)
    th_share_tags()


th_guard_install()
share_names()


cdef const Scans* scans() noexcept nogil:
    if shortcuts() == AVX2:
        return &th_avx2_kernels
    return &th_native_kernels if shortcuts() == NATIVE else &th_portable_kernels


cdef inline size_t name_count(Tokenizer* tokenizer) noexcept nogil:
    return tokenizer.tags.entries.allocated + tokenizer.attrs.entries.allocated


cdef size_t longest_chain(lexbor_hash_t* names) noexcept nogil:
    cdef size_t index, length, longest = 0
    cdef lexbor_hash_entry_t* entry
    for index in range(names.table_size):
        entry, length = names.table[index], 0
        while entry != NULL:
            entry, length = entry.next, length + 1
        longest = max(longest, length)
    return longest


cdef void check_signals(Parse* parse) noexcept nogil:
    cdef bint has_raised
    parse.next_signal_check = parse.fast.work + SIGNAL_INTERVAL
    with gil:
        has_raised = PyErr_CheckSignals() != 0
    if has_raised:
        th_guard_leave(INTERRUPTED)


cdef inline void check_names_and_work(Parse* parse, Tokenizer* tokenizer) noexcept nogil:
    """lexbor's tables of names have 128 buckets and a fixed hash, so a page can make one chain of them all."""
    cdef size_t count = name_count(tokenizer)
    parse.fast.work += <unsigned long long>parse.fast.look_ups * parse.name_cost
    parse.fast.look_ups = 0
    if parse.fast.work > parse.bounds.parser_work:
        th_guard_leave(TOO_MUCH_WORK)
    if count > parse.bounds.names:
        th_guard_leave(TOO_MANY_NAMES)
    if count > parse.names_measured + 256:
        parse.names_measured = count
        parse.name_cost = 2 * max(longest_chain(tokenizer.tags), longest_chain(tokenizer.attrs))
    if parse.fast.work >= parse.next_signal_check:
        check_signals(parse)
    parse.fast.next_check = min(parse.bounds.parser_work, parse.next_signal_check)


cdef inline void charge_last_attribute(Parse* parse, Tokenizer* tokenizer) noexcept nogil:
    """As soon as it is read, since one tag can hold any number of names and need never end."""
    cdef const TokenAttr* attr = th_last_attr(tokenizer)
    if attr != NULL and attr.name != NULL and th_name_end(attr) != parse.name_charged:
        parse.name_charged = th_name_end(attr)
        parse.fast.look_ups += th_look_up_cost(th_name_length(attr))
        check_names_and_work(parse, tokenizer)


cdef inline void charge(Parse* parse, Tokenizer* tokenizer, Token* token) noexcept nogil:
    """Bound what the tree construction can do for one token: its loops over attributes and open elements."""
    cdef unsigned long long count = 0, size = 0, pairs = 0
    cdef size_t name_length = 0
    cdef TokenAttr* attr = token.attr_first
    if token.tag_id > LXB_TAG__LAST_ENTRY:
        lxb_tag_name_by_id(token.tag_id, &name_length)
    parse.fast.look_ups += th_look_up_cost(name_length)
    if attr != NULL:
        while attr != NULL:
            count += 1
            size += attr.value_size
            attr = attr.next
        if count > parse.bounds.attributes:
            th_guard_leave(TOO_MANY_ATTRIBUTES)
        pairs = count * count // 2
        parse.fast.look_ups += count  # for the names that SVG and MathML adjust
        if token.tag_id == LXB_TAG_HTML or token.tag_id == LXB_TAG_BODY:  # repeats merge into the first
            parse.fast.work += 8 * count * (name_count(tokenizer) + 100)
        elif token.tag_id == LXB_TAG_ANNOTATION_XML:
            parse.widest_annotation = max(parse.widest_annotation, <size_t>count)
    parse.fast.work += pairs + (parse.fast.tree.open_elements.length if parse.fast.builder == NULL else 1)
    parse.fast.work += parse.fast.tree.active_formatting.length * (1 + pairs + size // 64) + parse.widest_annotation
    check_names_and_work(parse, tokenizer)


cdef inline void construct(Parse* parse, Token* token) noexcept nogil:
    while not lxb_html_tree_construction_dispatcher(parse.fast.tree, token):
        pass
    if parse.fast.tree.status:
        th_guard_leave(GAVE_UP)


cdef void note_xhtml(Parse* parse, Token* token) noexcept nogil:
    cdef TokenAttr* attr = token.attr_first
    while attr != NULL and parse.self_closing == NO_ELEMENTS:  # once, since the leading spaces can be many
        if attr.name.attr_id == LXB_DOM_ATTR_XMLNS:
            if equals(span(attr.value, attr.value_size), b"http://www.w3.org/1999/xhtml"):
                parse.self_closing = (
                    ALL_ELEMENTS if starts_with(trim_start(parse.html), b"<?xml") else RAW_TEXT_ELEMENTS
                )
        attr = attr.next


cdef void construct_self_closed(Parse* parse, Tokenizer* tokenizer, Token* token) noexcept nogil:
    cdef Node* earlier = lxb_html_tree_current_node(parse.fast.tree)
    cdef Token closer
    construct(parse, token)
    cdef Node* opened = lxb_html_tree_current_node(parse.fast.tree)
    if opened == earlier or opened.local_name != token.tag_id or opened.ns != LXB_NS_HTML or opened.first_child:
        return
    if parse.self_closing == ALL_ELEMENTS or token.tag_id in (
        LXB_TAG_SCRIPT, LXB_TAG_STYLE, LXB_TAG_TITLE, LXB_TAG_TEXTAREA, LXB_TAG_IFRAME
    ):
        memset(&closer, 0, sizeof(Token))
        closer.tag_id = token.tag_id
        closer.type = LXB_HTML_TOKEN_TYPE_CLOSE
        tokenizer.state = lxb_html_tokenizer_state_data_before
        construct(parse, &closer)


cdef Token* take_token(Tokenizer* tokenizer, Token* token, void* context) noexcept nogil:
    cdef Parse* parse = <Parse*>context
    charge(parse, tokenizer, token)
    th_before_token(&parse.fast, token)
    if parse.fast.builder != NULL:
        parse.fast.builder(parse.fast.tree, token, &parse.fast.builder_memory)
    elif parse.self_closing != NO_ELEMENTS and token.type == LXB_HTML_TOKEN_TYPE_CLOSE_SELF:
        construct_self_closed(parse, tokenizer, token)
    else:
        construct(parse, token)
        if token.tag_id == LXB_TAG_HTML and parse.fast.tree.open_elements.length == 1:
            note_xhtml(parse, token)
    if parse.fast.tree.open_elements.length > parse.bounds.depth:
        th_guard_leave(TOO_DEEP)
    th_after_token(&parse.fast, token)
    return token


cdef void run(void* context) noexcept nogil:
    """No allocation here can fail: see guard.h."""
    cdef Parse* parse = <Parse*>context
    cdef const byte* at = parse.html.data
    cdef const byte* end = at + parse.html.length
    cdef size_t allowance = parse.guard.allowance

    # The parser's fixed tables are large and of no use afterwards, so only the document goes in the page's arena.
    parse.guard.allowance = <size_t>-1
    cdef lxb_html_parser_t* parser = lxb_html_parser_create()
    lxb_html_parser_init(parser)
    lxb_html_parser_dom_opt_set(parser, LXB_DOM_DOCUMENT_OPT_WO_EVENTS)
    parse.guard.arena = parse.arena
    parse.guard.allowance = allowance
    parse.guard.discard = keep
    cdef lxb_html_document_t* document = lxb_html_parse_chunk_begin(parser)
    document.open_pop = <void*>NO_CLOSE_ACTIONS
    parse.document = <Node*>document
    th_fast_begin(&parse.fast, parser.tree)
    if parse.fast.builder != NULL:
        lexbor_array_push(parse.fast.tree.open_elements, document)

    cdef Tokenizer* tokenizer = parser.tkz
    tokenizer.callback_token_done = take_token
    tokenizer.callback_token_ctx = parse
    tokenizer.last = end
    while at < end:
        th_keep_room(tokenizer)
        at = tokenizer.state(tokenizer, at, end)
        charge_last_attribute(parse, tokenizer)
    th_keep_room(tokenizer)
    lxb_html_parse_chunk_end(parser)
    th_fast_end(&parse.fast)


cdef void keep(void* arena, void* memory, size_t size) noexcept nogil:
    """Free nothing while parsing: the memory may be of either arena. Both are released whole."""


cdef int parse_html(
    Arena* arena, Span html, size_t needed, const Bounds* bounds, TreeBuilder builder, Parsed* out
) except -1 nogil:
    cdef Parse parse
    cdef th_guard guard
    cdef Arena scratch
    memset(&scratch, 0, sizeof(Arena))
    th_clear(&parse.fast)
    parse.fast.kernels = scans() if shortcuts() != PLAIN else NULL
    parse.fast.start, parse.fast.stop, parse.fast.end = html.data, html.data + needed, html.data + html.length
    parse.fast.most_depth, parse.fast.most_attributes = bounds.depth, bounds.attributes
    parse.next_signal_check = SIGNAL_INTERVAL
    parse.fast.builder = builder
    parse.html, parse.arena, parse.guard, parse.bounds = html, arena, &guard, bounds
    parse.names_measured = parse.name_cost = parse.widest_annotation = 0
    parse.name_charged = NULL
    parse.self_closing = NO_ELEMENTS
    open_guard(&guard, &scratch, bounds.tree_bytes)
    cdef int outcome = th_guard_run(&guard, run, &parse)
    arena_release(&scratch)
    if outcome == TH_NO_MEMORY:
        raise_no_memory()
    elif outcome == TH_OVER_ALLOWANCE:
        raise_limit(b"max_tree_bytes", bounds.tree_bytes)
    elif outcome == TOO_DEEP:
        raise_limit(b"max_depth", bounds.depth)
    elif outcome == TOO_MANY_ATTRIBUTES:
        raise_limit(b"max_attributes", bounds.attributes)
    elif outcome == TOO_MANY_NAMES:
        raise_limit(b"max_names", bounds.names)
    elif outcome == TOO_MUCH_WORK:
        raise_limit(b"max_parser_work", bounds.parser_work)
    elif outcome == INTERRUPTED:
        return -1
    elif outcome != TH_FINISHED:
        with gil:
            raise Error("lexbor could not build a tree from this page")
    out[0] = Parsed(parse.document, <Node**>parse.fast.elements.list, parse.fast.elements.length)
    if parse.fast.is_reordered or shortcuts() == PLAIN:
        out.elements = NULL
    return 0


cdef Span tag_name(Node* element) noexcept nogil:
    cdef Span name
    if element.ns == LXB_NS_HTML:
        name.data = lxb_tag_name_by_id(element.local_name, &name.length)
    else:
        name.data = lxb_dom_element_qualified_name(<void*>element, &name.length)
    return name


cdef uintptr_t tag_id(const Node* document, Span name) noexcept nogil:
    return lxb_tag_id_by_name((<lxb_dom_document_t*>document).tags, name.data, name.length)


cdef uintptr_t known_tag_id(Span name) noexcept nogil:
    return lxb_tag_id_by_name(NULL, name.data, name.length)


cdef void open_element(Construction* tree, Token* token) noexcept nogil:
    th_open_element(th_fast_of(tree), token)


cdef void insert_text(Construction* tree, Span text) noexcept nogil:
    th_insert_text(th_fast_of(tree), th_text(text.data, text.length))


cdef void insert_comment(Construction* tree, Token* token) noexcept nogil:
    lxb_html_tree_insert_comment(tree, token, NULL)


cdef void expect_raw_text(Construction* tree, uintptr_t tag) noexcept nogil:
    """Tell the tokenizer of a start tag, after which some elements' content is not markup."""
    lxb_html_tokenizer_set_state_by_tag(<Tokenizer*>tree.tkz_ref, False, tag, LXB_NS_HTML)


# Reading a tag from the page's text, without the tokenizer.

cdef Span quoted(Span text) noexcept nogil:
    cdef byte quote = byte_at(text, 0)
    if quote not in b"\"'":
        return absent()
    text = after(text, 1)
    cdef size_t length = find(text, quote)
    return before(text, length) if length < text.length else absent()


cdef bint next_attribute(Span* rest, Span* name, Span* value) noexcept nogil:
    cdef Span text = rest[0]
    cdef size_t length = 1
    while text.length and (is_space(text.data[0]) or text.data[0] == c'/'):
        text = after(text, 1)
    rest[0] = text
    if text.length == 0 or text.data[0] == c'>':
        return False
    while length < text.length and not is_space(text.data[length]) and text.data[length] not in b"/=>":
        length += 1
    name[0] = before(text, length)
    value[0] = literal(b"")
    text = trim_start(after(text, length))
    if byte_at(text, 0) == c'=':
        text = trim_start(after(text, 1))
        if byte_at(text, 0) in b"\"'":
            value[0] = quoted(text)
            length = value.length + 2 if value.data != NULL else text.length
        else:
            length = 0
            while length < text.length and not is_space(text.data[length]) and text.data[length] != c'>':
                length += 1
            value[0] = before(text, length)
        text = after(text, length)
    rest[0] = text
    return True


cdef Span after_tag_name(Span tag) noexcept nogil:
    while tag.length and tag.data[0] not in b"/>" and not is_space(tag.data[0]):
        tag = after(tag, 1)
    return tag


cdef size_t past_tag(Span html, size_t at) noexcept nogil:
    cdef Span name, value, rest = after_tag_name(after(html, at))
    while next_attribute(&rest, &name, &value):
        pass
    return min(html.length - rest.length + 1, html.length)


# The early stop lets a call that wants only OpenGraph, Dublin Core or JSON-LD leave the rest of the page unparsed. On
# real pages that more than halves its time. Microdata joins in on a page that does not contain `itemscope`.
#
# Why it is safe: a <meta>, <base> or <script> comes only from a tag written with those letters, since the names of tags
# and attributes have no character references. Later markup cannot change such an element's attributes or its order
# among the others, and only <frameset>, which replaces the body, can remove one. So nothing after the last of these
# tags matters, once any script there has ended. Text that only looks like one, in a script or a comment, merely makes
# the parser read further than it had to.

cdef bint may_be_json_ld(Span media_type) noexcept nogil:
    """Its type has a `+`, which may be written as a character reference."""
    return find(media_type, c'+') < media_type.length or find(media_type, c'&') < media_type.length


cdef bint is_needed(Span tag, Wanted wanted) noexcept nogil:
    """`tag` starts after a `<`. If it is cut off before its `>`, it may be needed."""
    cdef Span name, value, rest = after_tag_name(tag)
    tag = before(tag, tag.length - rest.length)
    cdef bint is_meta = equals_folded(tag, b"meta")
    if not is_meta and not (wanted != METAS and equals_folded(tag, b"script")):
        return equals_folded(tag, b"base") or equals_folded(tag, b"frameset")
    while next_attribute(&rest, &name, &value):
        if not is_meta:
            if equals_folded(name, b"type") and may_be_json_ld(value):
                return True
        elif (
            equals_folded(name, b"name") or equals_folded(name, b"property") or equals_folded(name, b"charset")
            or equals_folded(name, b"http-equiv")
        ):
            return True
    return rest.length == 0


cdef bint has_itemscope(Span html) noexcept nogil:
    cdef const byte* end = html.data + html.length
    cdef const byte* at = scans().find_itemscope(html.data, end)
    while at < end and not starts_with_folded(span(at, end - at), b"itemscope"):
        at = scans().find_itemscope(at + 1, end)
    return at < end


cdef size_t needed_bytes(Span html, Wanted wanted) noexcept nogil:
    """The search goes backwards, and reads each tag only as far as the next that it found, so it takes linear time."""
    cdef const Scans* vectors = scans()
    cdef const byte* end = html.data + html.length
    cdef const byte* later = end
    cdef const byte* found
    if wanted == WHOLE_PAGE or shortcuts() == PLAIN or (wanted == MICRODATA_METAS_AND_JSON_LD and has_itemscope(html)):
        return html.length
    while True:
        found = vectors.find_last_head_tag(html.data, later, end)
        if found == NULL:
            return 0
        if is_needed(span(found + 1, later - found - 1), wanted):
            return found + 1 - html.data
        later = found
