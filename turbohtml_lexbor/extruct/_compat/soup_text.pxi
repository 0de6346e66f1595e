# Text and markup as mf2py gets them from Beautiful Soup.

cdef enum Images:
    NO_IMAGES
    ALT_ONLY
    ALT_OR_URL


cdef int join_url(Work* work, Span base, Span reference, Span* out) except -1 nogil:
    """Do as urljoin, but a reference that starts with http:// or https:// is left alone."""
    if starts_with(reference, b"http://") or starts_with(reference, b"https://"):
        base = absent()
    return urljoin(work, base, reference, out)


cdef inline bint is_hidden(Node* node) noexcept nogil:
    return node.local_name in (LXB_TAG_SCRIPT, LXB_TAG_STYLE, LXB_TAG_TEMPLATE)


cdef int soup_string(Work* work, Node* node, Span* out) except -1 nogil:
    """Outside <pre> and <textarea>, a text node of only whitespace is one character."""
    cdef Span text = text_of(node)
    out[0] = text
    if text.length == 0 or equals(text, b"\n") or trim(text).length:
        return 0
    while node != NULL and node.local_name not in (LXB_TAG_PRE, LXB_TAG_TEXTAREA):
        visit(work)
        node = node.parent
    if node == NULL:
        out[0] = literal(b"\n") if contains(text, c'\n') else literal(b" ")
    return spend(work, text.length // 8)


cdef int raw_text(Work* work, Node* element, Span* out) except -1 nogil:
    cdef TextBuilder text = new_text_builder()
    cdef Node* node = element.first_child
    cdef Span piece
    while node != NULL:
        visit(work)
        if is_text(node):
            soup_string(work, node, &piece)
            add_text(work, &text, piece)
        node = following(node, element, not is_hidden(node))
    out[0] = text.text
    return 0


# rendered_text first lists pieces of text and these marks, since what a piece becomes depends on its neighbours.
cdef enum Mark:
    WORDS
    PARAGRAPH_START
    PARAGRAPH_END
    PRE_START
    PRE_END

cdef struct Piece:
    Mark mark
    Span text


cdef inline int add_piece(Work* work, Buffer* pieces, Mark mark, Span text) except -1 nogil:
    if mark != WORDS or text.length:
        (<Piece*>push(work, pieces, sizeof(Piece)))[0] = Piece(mark, text)
    return 0


cdef int add_collapsed(Work* work, Buffer* pieces, Span text) except -1 nogil:
    cdef Buffer collapsed = new_buffer()
    cdef size_t index, length = 0
    cdef byte c
    spend(work, text.length)
    if trim(text).length == 0:
        return add_piece(work, pieces, WORDS, literal(b" "))
    cdef byte* out = <byte*>push(work, &collapsed, text.length)
    for index in range(text.length):
        c = c' ' if text.data[index] in b"\t\n\r" else text.data[index]
        out[length] = c
        length += c != c' ' or length == 0 or out[length - 1] != c' '
    collapsed.length = length
    return add_piece(work, pieces, WORDS, contents(&collapsed))


cdef int enter(Work* work, Span base, Node* node, Images images, Buffer* pieces) except -1 nogil:
    """Add a node's own pieces, and return whether its children have some."""
    cdef Span text
    if is_text(node):
        add_collapsed(work, pieces, text_of(node))
    elif node.local_name == LXB_TAG_PRE:
        raw_text(work, node, &text)
        add_piece(work, pieces, PRE_START, absent())
        add_piece(work, pieces, WORDS, text)
        add_piece(work, pieces, PRE_END, absent())
    elif node.local_name == LXB_TAG_IMG and images != NO_IMAGES:
        spend(work, element_cost(node))
        text = attribute(node, ALT)
        if text.data == NULL and images == ALT_OR_URL:
            join_url(work, base, attribute(node, SRC), &text)
        if text.data != NULL:
            add_piece(work, pieces, WORDS, literal(b" "))
            add_piece(work, pieces, WORDS, text)
            add_piece(work, pieces, WORDS, literal(b" "))
    elif node.local_name == LXB_TAG_BR:
        add_piece(work, pieces, WORDS, literal(b"\n"))
    elif is_element(node) and not is_hidden(node):
        if node.local_name == LXB_TAG_P:
            add_piece(work, pieces, PARAGRAPH_START, absent())
        return True
    return False


cdef int list_pieces(Work* work, Span base, Node* root, Images images, Buffer* pieces) except -1 nogil:
    cdef Node* node = root
    while True:
        visit(work)
        if enter(work, base, node, images, pieces) and node.first_child != NULL:
            node = node.first_child
            continue
        while True:
            visit(work)
            if node.local_name == LXB_TAG_P:
                add_piece(work, pieces, PARAGRAPH_END, absent())
                add_piece(work, pieces, WORDS, literal(b"\n"))
            if node == root:
                return 0
            if node.next != NULL:
                break
            node = node.parent
        node = node.next


cdef inline bint is_paragraph_mark(const Piece* piece) noexcept nogil:
    return piece.mark == PARAGRAPH_START or piece.mark == PARAGRAPH_END


cdef inline bint swallows_space(const Piece* piece) noexcept nogil:
    return is_paragraph_mark(piece) or equals(piece.text, b" ")


cdef inline bint is_blank(const Piece* piece) noexcept nogil:
    return is_paragraph_mark(piece) or (piece.mark == WORDS and strip_start(piece.text).length == 0)


cdef int rendered_text(Work* work, Span base, Node* element, Images images, Span* out) except -1 nogil:
    cdef Buffer listed = new_buffer(), text = new_buffer()
    cdef bint breaks_line = False, after_newline = False
    list_pieces(work, base, element, images, &listed)
    cdef Piece* pieces = <Piece*>listed.data
    cdef size_t index, start = 0, end = listed.length // sizeof(Piece)
    for index in range(end):
        if equals(pieces[index].text, b" ") and (
            index == 0 or index == end - 1 or swallows_space(&pieces[index - 1]) or swallows_space(&pieces[index + 1])
        ):
            pieces[index].text.length = 0
    while start < end and is_blank(&pieces[start]):
        start += 1
    while start < end and is_blank(&pieces[end - 1]):
        end -= 1
    if start < end:
        pieces[start].text = strip_start(pieces[start].text)
        pieces[end - 1].text = strip_end(pieces[end - 1].text)
    for index in range(start, end):
        if pieces[index].mark == PARAGRAPH_START:
            breaks_line = True
        elif pieces[index].mark == PRE_START:
            while text.length and text.data[text.length - 1] == c' ':
                text.length -= 1
        elif pieces[index].mark == WORDS:
            while (breaks_line or after_newline) and starts_with(pieces[index].text, b" "):
                pieces[index].text = after(pieces[index].text, 1)
            if breaks_line:
                append_byte(work, &text, c'\n')
            append(work, &text, pieces[index].text)
            breaks_line = False
        after_newline = equals(pieces[index].text, b"\n")
    out[0] = contents(&text)
    return 0


cdef struct Pair:
    Span name  # first, for sorting
    Span value


cdef bint is_token_list(Node* element, Span name) noexcept nogil:
    if equals(name, b"class"):
        return True
    if element.local_name in (LXB_TAG_A, LXB_TAG_LINK, LXB_TAG_AREA):
        return equals(name, b"rel") or equals(name, b"rev")
    if element.local_name == LXB_TAG_IFRAME:
        return equals(name, b"sandbox")
    return equals(name, b"headers") or equals(name, b"accept-charset")


cdef int write_attribute(Work* work, Buffer* out, Node* element, Pair pair, const Style* style) except -1 nogil:
    cdef Span word = absent()
    cdef bint has_double = contains(pair.value, c'"'), is_first = True
    cdef byte quote = c"'" if has_double and not contains(pair.value, c"'") else c'"'
    append_byte(work, out, c' ')
    append(work, out, pair.name)
    append_byte(work, out, c'=')
    append_byte(work, out, quote)
    if is_token_list(element, pair.name):
        spend(work, pair.value.length // 4)
        while next_word(&pair.value, &word):
            if not is_first:
                append_byte(work, out, c' ')
            append_escaped(work, out, word, quote == c'"', style)
            is_first = False
    else:
        append_escaped(work, out, pair.value, quote == c'"', style)
    return append_byte(work, out, quote)


cdef struct Markup:
    Span base
    Buffer pairs


cdef int write_sorted(Work* work, Buffer* out, Node* element, const Style* style, bint is_outermost) except -1 nogil:
    cdef Markup* markup = <Markup*>style.context
    cdef Attr* attr = first_attr(element)
    cdef Pair* pair
    cdef size_t index, count = 0
    markup.pairs.length = 0
    while attr != NULL:
        pair = <Pair*>push(work, &markup.pairs, sizeof(Pair))
        pair[0] = Pair(attribute_name(attr), value_of(attr))
        if is_url_attribute(pair.name):
            join_url(work, markup.base, pair.value, &pair.value)
        attr = next_attr(attr)
        count += 1
    if count > 1:
        qsort(markup.pairs.data, count, sizeof(Pair), compare_spans)
    for index in range(count):
        write_attribute(work, out, element, (<Pair*>markup.pairs.data)[index], style)
    return 0


cdef int write_string(Work* work, Buffer* out, Node* node, const Style* style) except -1 nogil:
    cdef Span text
    soup_string(work, node, &text)
    return append_escaped(work, out, text, False, style)


cdef int inner_markup(Work* work, Span base, Node* element, Span* out) except -1 nogil:
    cdef Buffer written = new_buffer()
    cdef Markup markup = Markup(base, new_buffer())
    cdef Style style = plain_style(XHTML)
    style.write_attributes = write_sorted
    style.write_text = write_string
    style.context = &markup
    style.without_templates = True
    append_inner(work, &written, element, &style)
    out[0] = strip(contents(&written))
    return 0
