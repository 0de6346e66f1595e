"""The one walk over what a page shows. It lays the text out flat, and marks each element by `MarkRules`."""

cimport cython
from libc.stdint cimport uintptr_t
from libc.string cimport memcpy, memset

from ..._base.span cimport absent, byte, byte_at, equals_folded, literal, next_token, or_empty, same
from ..._base.table cimport table_get, table_slot
from ..._base.work cimport (
    allocate, grow, keep_str, new_buffer, pointer_count, push, push_pointer, spend, unmetered_workspace,
)
from ..._html.lexbor cimport LXB_NS_HTML, LXB_TAG_HEAD, LXB_TAG_INPUT, Attr
from ..._html.page cimport (
    BELOW_ITEMPROP, HAS_ITEMPROP, attribute_name, first_attr, following, has_flag, is_element, is_text, next_attr,
    node_at, text_of, tree_order, value_of,
)
from ..._html.parser cimport known_tag_id
from .phrases cimport Phrases, Trie, all_kinds

cdef enum Layout:
    INLINE
    BLOCK
    UNSEEN  # its content is not running text

cdef enum:
    MEMO_SLOTS = 512
    NAME_SLOTS = 128

cdef byte[TAG_SLOTS] LAYOUTS

# The marks of attribute values that were met before. A page repeats most of its classes.
cdef struct Memo:
    Span value
    const Trie* words
    uint64_t marks

# The rule of an attribute's name, which has one place in memory however often a page uses it.
cdef struct KnownName:
    Span name
    const AttributeRule* rule

cdef struct Memos:
    Memo[MEMO_SLOTS] values
    Memo[MEMO_SLOTS] tokens
    KnownName[NAME_SLOTS] names


cdef size_t tag_slot(Span name) except 0:
    cdef uintptr_t tag = known_tag_id(name)
    if not 0 < tag < TAG_SLOTS:
        raise ValueError(f"<{name.data[:name.length].decode()}> is not a tag of HTML")
    return tag


cdef int lay_out(const char* tags, Layout layout) except -1:
    cdef Span rest = literal(tags), name = absent()
    while next_token(&rest, &name):
        LAYOUTS[tag_slot(name)] = layout
    return 0


lay_out(
    b"address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption "
    b"figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option p pre section summary "
    b"table tbody td tfoot th thead tr ul",
    BLOCK,
)
lay_out(
    b"audio canvas datalist head iframe noembed noframes noscript script select style svg template textarea title "
    b"video",
    UNSEEN,
)


@cython.final
cdef class MarkRules:
    """The rules that say which marks an element gets.

    `tags`, `attributes` and `whole_tokens` map a name to the marks that it gives. `tokens` and `values` map an
    attribute to the `Phrases` that are looked for in it: token by token, or in the whole. A token with a word of
    `void_kind` says nothing.
    """

    def __cinit__(self, dict tags, dict attributes, dict tokens, dict whole_tokens, dict values, uint64_t void_kind):
        cdef AttributeRule* rule
        cdef uint64_t* given
        cdef Span key
        self.space = unmetered_workspace()
        self.vocabularies = {**tokens, **values}
        self.rules.void_token = void_kind
        for name, marks in whole_tokens.items():
            given = <uint64_t*>allocate(&self.space.work, sizeof(uint64_t))
            given[0] = marks
            table_slot(&self.space.work, &self.rules.whole_tokens, keep_str(&self.space.work, name))[0] = given
            self.rules.longest_whole_token = max(self.rules.longest_whole_token, <size_t>len(name))
        for name, marks in tags.items():
            self.rules.tags[tag_slot(keep_str(&self.space.work, name))] = marks
        for name in {**attributes, **self.vocabularies}:
            rule = <AttributeRule*>allocate(&self.space.work, sizeof(AttributeRule))
            rule.marks = attributes.get(name, 0)
            rule.has_tokens = name in tokens
            if name in self.vocabularies:
                rule.words = &(<Phrases?>self.vocabularies[name]).trie
            key = keep_str(&self.space.work, name)
            table_slot(&self.space.work, &self.rules.attributes, key)[0] = rule

    def skip_subtrees(self, uint64_t inside, uint64_t skip, uint64_t unless_contains, uint64_t keep) -> MarkRules:
        """Leave out of a page's outline what no summary reads, such as the entries of its menus. Return the rules.

        A region is an element with a mark of `inside` in which no tag gives one of `unless_contains`. There, the
        content of an element with a mark of `skip` is left out, unless it is within `keep` or has an `itemprop`.
        """
        self.rules.regions, self.rules.skip = inside, skip
        self.rules.landmarks, self.rules.keep = unless_contains, keep
        return self


cdef Span named_attribute(Node* element, Span name) noexcept nogil:
    cdef Attr* attr = first_attr(element)
    while attr != NULL:
        if same(attribute_name(attr), name):
            return value_of(attr)
        attr = next_attr(attr)
    return absent()


cdef inline size_t memo_slot(Span value) noexcept nogil:
    cdef uint64_t mixed = value.length, head = 0, middle = 0, tail = 0
    if value.length >= 8:
        memcpy(&head, value.data, 8)
        memcpy(&middle, value.data + (value.length - 8) // 2, 8)
        memcpy(&tail, value.data + value.length - 8, 8)
    else:
        head = value.data[0] << 16 | value.data[value.length // 2] << 8 | value.data[value.length - 1]
    mixed = ((mixed + head) * 0x9E3779B97F4A7C15ULL + middle) * 0x9E3779B97F4A7C15ULL + tail
    return ((mixed * 0x9E3779B97F4A7C15ULL) >> 40) % MEMO_SLOTS


cdef inline bint recalls(const Memo* memo, const Trie* words, Span value) noexcept nogil:
    return (
        memo.words == words
        and memo.value.length == value.length
        and (memo.value.data == value.data or same(memo.value, value))
    )


cdef inline int mark_token(Work* work, const Rules* rules, const Trie* words, Span token, Memo* memo) except -1 nogil:
    cdef uint64_t kinds = all_kinds(words, token)
    cdef const uint64_t* whole = NULL
    if token.length <= rules.longest_whole_token:
        whole = <uint64_t*>table_get(work, &rules.whole_tokens, token)
    memo[0] = Memo(token, words, whole[0] if whole != NULL else 0 if kinds & rules.void_token else kinds)
    return 0


cdef int mark_value(
    Work* work, const Rules* rules, const AttributeRule* rule, Span value, Memos* memos, uint64_t* marks
) except -1 nogil:
    cdef Memo* memo = &memos.values[memo_slot(value)]
    cdef Memo* of_token
    cdef Span token = absent()
    if memo.value.data != value.data:  # it is compared, and the parser may have given it to many elements
        spend(work, value.length // 8)
    if not recalls(memo, rule.words, value):
        spend(work, value.length)
        memo[0] = Memo(value, rule.words, 0 if rule.has_tokens else all_kinds(rule.words, value))
        while rule.has_tokens and next_token(&value, &token):
            of_token = &memos.tokens[memo_slot(token)]
            if not recalls(of_token, rule.words, token):
                mark_token(work, rules, rule.words, token, of_token)
            memo.marks |= of_token.marks
    marks[0] |= memo.marks
    return 0


cdef inline int mark(Work* work, const Rules* rules, Node* element, Memos* memos, uint64_t* marks) except -1 nogil:
    cdef Attr* attr = first_attr(element)
    cdef const AttributeRule* rule
    cdef KnownName* known
    cdef Span name
    marks[0] = rules.tags[element.local_name] if element.local_name < TAG_SLOTS else 0
    while attr != NULL:
        name = attribute_name(attr)
        known = &memos.names[((<uintptr_t>name.data * 0x9E3779B97F4A7C15ULL) >> 40) % NAME_SLOTS]
        if known.name.data != name.data or known.name.length != name.length:
            known[0] = KnownName(name, <AttributeRule*>table_get(work, &rules.attributes, name))
        rule = known.rule
        if rule != NULL:
            marks[0] |= rule.marks
            if rule.words != NULL and value_of(attr).length:
                mark_value(work, rules, rule, value_of(attr), memos, marks)
        attr = next_attr(attr)
    return 0


cdef inline int separate(Work* work, Buffer* text, byte separator) except -1 nogil:
    cdef byte* last = text.data + text.length - 1
    if not is_separator(last[0]):
        (<byte*>push(work, text, 1))[0] = separator
    elif last[0] != LINE_END and separator != BOUNDARY:
        last[0] = separator
    return 0


cdef inline size_t blank_length(Span text, size_t offset, bint* is_space) noexcept nogil:
    """The length of a space beyond ASCII, or of a character with no width, at an offset. 0 for any other."""
    cdef byte first = text.data[offset], second = byte_at(text, offset + 1), third = byte_at(text, offset + 2)
    if first == 0xC2:
        is_space[0] = second == 0xA0
        return 2 if second == 0xA0 or second == 0xAD else 0
    if first == 0xE2 and second == 0x80:
        is_space[0] = third <= 0x8A or third == 0xAF
        return 3 if is_space[0] or third in (0x8B, 0x8E, 0x8F) else 0
    is_space[0] = first == 0xE3
    if first == 0xE3:
        return 3 if second == third == 0x80 else 0
    return 3 if first == 0xEF and second == 0xBB and third == 0xBF else 0


cdef int add_text(Work* work, FlatText* found, Span piece, size_t owner) except -1 nogil:
    cdef size_t offset = 0, blank
    cdef bint is_space = False
    cdef byte c, last = SPACE
    cdef bint keeps
    while offset < piece.length and is_separator(piece.data[offset]):
        offset += 1
    if offset:
        separate(work, &found.text, SPACE)
    if offset == piece.length:
        return 0
    (<Run*>push(work, &found.runs, sizeof(Run)))[0] = Run(found.text.length, owner)
    cdef byte* out = <byte*>push(work, &found.text, piece.length - offset)
    while offset < piece.length:
        c = piece.data[offset]
        if c < 0x80:  # without a branch on each space
            out[0] = max(c, <byte>SPACE)
            keeps = (c > SPACE) | (last > SPACE)
            out += keeps
            last = c
            offset += 1
            continue
        blank = 0
        if c in (0xC2, 0xE2, 0xE3, 0xEF):
            blank = blank_length(piece, offset, &is_space)
        if blank == 0:
            out[0] = last = c
            out += 1
            offset += 1
            continue
        offset += blank
        if is_space and not is_separator(out[-1]):
            out[0] = SPACE
            out += 1
        elif is_space and out[-1] == BOUNDARY:
            out[-1] = SPACE
        last = out[-1]
    found.text.length = out - found.text.data
    return 0


cdef inline byte layout_of(const Node* element) noexcept nogil:
    return LAYOUTS[element.local_name] if element.local_name < TAG_SLOTS else INLINE


cdef inline int open_entry(
    Work* work, FlatText* found, const Rules* rules, Node* element, size_t parent, Memos* memos
) except -1 nogil:
    separate(work, &found.text, LINE_END if layout_of(element) == BLOCK or parent == 0 else BOUNDARY)
    cdef Entry* entry = <Entry*>push(work, &found.entries, sizeof(Entry))
    entry.node = element
    entry.parent = parent
    entry.previous = found.closed if entry_at(found, found.closed).parent == parent else 0
    entry.start = found.text.length
    entry.distance = 0
    mark(work, rules, element, memos, &entry.marks)
    entry.holds = entry.marks
    entry.within = entry.marks | entry_at(found, parent).within
    if element.local_name == LXB_TAG_INPUT and element.ns == LXB_NS_HTML and shows_its_value(element):
        separate(work, &found.text, LINE_END)
        add_text(work, found, or_empty(named_attribute(element, literal(b"value"))), entry_count(found) - 1)
        separate(work, &found.text, LINE_END)
    return 0


cdef inline bint shows_its_value(Node* control) noexcept nogil:
    cdef Span kind = named_attribute(control, literal(b"type"))
    return equals_folded(kind, b"submit") or equals_folded(kind, b"button")


cdef inline bint is_head_of_item(const Node* element) noexcept nogil:
    return element.local_name == LXB_TAG_HEAD and has_flag(element, BELOW_ITEMPROP)


cdef inline bint may_be_skipped(const Rules* rules, const Entry* entry) noexcept nogil:
    if not entry.marks & rules.skip or entry.within & rules.keep:
        return False
    return not has_flag(entry.node, HAS_ITEMPROP | BELOW_ITEMPROP)


cdef inline int close_entry(Work* work, FlatText* found, Entry* entry) except -1 nogil:
    entry.end = max(entry.start, found.text.length - is_separator(found.text.data[found.text.length - 1]))
    entry.beyond = entry_count(found)
    found.closed = entry - entry_at(found, 0)
    entry_at(found, entry.parent).holds |= entry.holds
    return separate(work, &found.text, LINE_END if layout_of(entry.node) == BLOCK or entry.parent == 0 else BOUNDARY)


cdef int start_gathering(Work* work, FlatText* found, size_t elements) except -1 nogil:
    memset(found, 0, sizeof(FlatText))
    grow(work, &found.entries, (elements + 1) * sizeof(Entry))
    grow(work, &found.runs, elements * sizeof(Run) // 2)
    grow(work, &found.text, 16 * elements)
    memset(push(work, &found.entries, sizeof(Entry)), 0, sizeof(Entry))
    (<byte*>push(work, &found.text, 1))[0] = LINE_END
    found.memos = allocate(work, sizeof(Memos))
    return 0


cdef int holds_landmark(Work* work, const Rules* rules, Node* element, Buffer* path) except -1 nogil:
    """`path` is a stack of the elements on the way to the last landmark found, so that none is searched again."""
    while pointer_count(path) and tree_order(node_at(path, pointer_count(path) - 1)) < tree_order(element):
        path.length -= sizeof(void*)
    if pointer_count(path) and node_at(path, pointer_count(path) - 1) == element:
        return True
    cdef Node* node = element
    while node != NULL and not (node.local_name < TAG_SLOTS and rules.tags[node.local_name] & rules.landmarks):
        node = following(node, element, True)
    if node == NULL:
        return False
    while node != element:
        push_pointer(work, path, node)
        node = node.parent
    return True


cdef int gather(Work* work, FlatText* found, const Rules* rules, Node* root) except -1 nogil:
    return walk(work, found, rules, root, 0)


cdef int gather_page(Work* work, FlatText* found, const Rules* rules, Node* root) except -1 nogil:
    return walk(work, found, rules, root, rules.regions)


cdef int walk(Work* work, FlatText* found, const Rules* rules, Node* root, uint64_t regions) except -1 nogil:
    cdef Node* node = root
    cdef size_t current = 0, region = 0  # the open entry, and the region that it is in
    cdef Buffer path = new_buffer()
    cdef const Entry* entry
    cdef bint is_open, is_skipped
    while True:
        is_open = is_element(node)
        if is_open:
            open_entry(work, found, rules, node, current, <Memos*>found.memos)
            current = entry_count(found) - 1
            entry = entry_at(found, current)
            if entry.marks & regions and not region and not holds_landmark(work, rules, node, &path):
                region = current
            if layout_of(node) == UNSEEN:
                is_skipped = node != root and not is_head_of_item(node)
            else:
                is_skipped = region != 0 and may_be_skipped(rules, entry)
            if node.first_child != NULL and not is_skipped:
                node = node.first_child
                continue
        elif is_text(node):
            add_text(work, found, text_of(node), current)
        while is_open or node.next == NULL:
            if not is_open:
                node = node.parent
            close_entry(work, found, entry_at(found, current))
            if current == region:
                region = 0
            current = entry_at(found, current).parent
            if node == root:
                entry_at(found, 0).beyond = entry_count(found)
                entry_at(found, 0).end = found.text.length
                return 0
            is_open = False
        node = node.next


cdef int gather_marked(
    Work* work, FlatText* found, const Rules* rules, const Rules* selection, Node* root
) except -1 nogil:
    cdef Memos* memos = <Memos*>allocate(work, sizeof(Memos))
    cdef Node* node = root
    cdef uint64_t marks = 0
    cdef bint is_seen
    while node != NULL:
        is_seen = is_element(node) and layout_of(node) != UNSEEN
        if is_seen:
            mark(work, selection, node, memos, &marks)
            if marks:
                gather(work, found, rules, node)
        node = following(node, root, is_seen and not marks)
    return 0
