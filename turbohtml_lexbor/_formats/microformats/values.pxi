# Where in an element the value of a property stands, when it is not the text.

cdef Span machine_source(Node* element) noexcept nogil:
    if element.local_name == LXB_TAG_ABBR:
        return attribute(element, TITLE)
    return attribute(element, VALUE) if element.local_name in (LXB_TAG_DATA, LXB_TAG_INPUT) else absent()


cdef Span text_source(Node* element) noexcept nogil:
    if element.local_name == LXB_TAG_LINK:
        return attribute(element, TITLE)
    if element.local_name in (LXB_TAG_IMG, LXB_TAG_AREA):
        return attribute(element, ALT)
    return machine_source(element)


cdef Span link_source(Node* element) noexcept nogil:
    cdef size_t tag = element.local_name
    if tag in (LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_LINK):
        return attribute(element, HREF)
    if tag == LXB_TAG_VIDEO and not has_attribute(element, SRC):
        return attribute(element, POSTER)
    if tag in (LXB_TAG_IMG, LXB_TAG_AUDIO, LXB_TAG_VIDEO, LXB_TAG_SOURCE, LXB_TAG_IFRAME):
        return attribute(element, SRC)
    return attribute(element, DATA) if tag == LXB_TAG_OBJECT else absent()


cdef Span date_source(Node* element) noexcept nogil:
    if element.local_name in (LXB_TAG_TIME, LXB_TAG_INS, LXB_TAG_DEL):
        return attribute(element, DATETIME)
    return machine_source(element)


cdef bint is_url_attribute(Span name) noexcept nogil:
    return (
        equals(name, b"href") or equals(name, b"src") or equals(name, b"cite") or equals(name, b"data")
        or equals(name, b"poster")
    )


cdef int tag_in(Work* work, Span path, Span* out) except -1 nogil:
    while ends_with(path, b"/"):
        path.length -= 1
    return percent_decode(work, after(path, past_last(path, c'/')), out)


# The rules of microformats2 parsing for p-, u-, dt- and e- properties, and the records that they fill.

# An item's record has no text, and that span says where the item came from.
cdef inline void set_origin(Value* record, Node* element, bint has_own_properties) noexcept nogil:
    record.text = span(<const byte*>element, has_own_properties)


cdef VocabularySet VOCABULARIES = VocabularySet(classic.VOCABULARIES, classic.UTILITY_WORDS)


cdef int gather_image(Mf2Reader* reader, Node* image, TextBuilder* text) except -1 nogil:
    cdef Span stand_in = attribute(image, ALT)
    spend(reader.work, element_cost(image))
    if stand_in.data != NULL:
        return add_text(reader.work, text, stand_in)
    resolve(reader.work, reader.base, attribute(image, SRC), &stand_in)
    if stand_in.data != NULL:
        add_text(reader.work, text, literal(b" "))
        add_text(reader.work, text, stand_in)
        add_text(reader.work, text, literal(b" "))
    return 0


cdef int gather_text(Mf2Reader* reader, Node* element, TextBuilder* text) except -1 nogil:
    """Add the text without scripts and styles, and with each image's alt, or else its URL."""
    cdef Node* node = element.first_child
    while node != NULL:
        visit(reader.work)
        if is_text(node):
            add_text(reader.work, text, text_of(node))
        elif node.local_name == LXB_TAG_IMG:
            gather_image(reader, node, text)
        node = following(node, element, node.local_name != LXB_TAG_SCRIPT and node.local_name != LXB_TAG_STYLE)
    return 0


cdef int plain_text(Mf2Reader* reader, Node* element, Span* out) except -1 nogil:
    cdef TextBuilder text = new_text_builder()
    gather_text(reader, element, &text)
    out[0] = trim(text.text)
    return 0


cdef int text_or(Mf2Reader* reader, Node* element, Span* value) except -1 nogil:
    """Fall back on the element's text, in which u- and dt- properties do not count images."""
    if value.data == NULL:
        text_content(reader.work, element, VISIBLE_TEXT, value)
        value[0] = trim(value[0])
    return 0


cdef Value* image(Mf2Reader* reader, Item* item, Node* element) except <Value*>1 nogil:
    cdef Span source, alt = attribute(element, ALT)
    resolve(reader.work, reader.base, attribute(element, SRC), &source)
    if alt.data == NULL or item.is_classic:
        return new_text(reader.work, source)
    cdef Value* described = new_value(reader.work, DICT)
    put_text(reader.work, described, b"value", source)
    put_text(reader.work, described, b"alt", alt)
    return described


cdef int write_resolved(Work* work, Buffer* out, Node* element, const Style* style, bint is_outermost) except -1 nogil:
    cdef Attr* attr = first_attr(element)
    cdef Span value
    while attr != NULL:
        value = value_of(attr)
        if is_url_attribute(attribute_name(attr)):
            resolve(work, (<Mf2Reader*>style.context).base, value, &value)
        append_attribute(work, out, attribute_name(attr), value, style)
        attr = next_attr(attr)
    return 0


cdef int add_embedded(Mf2Reader* reader, Node* element, Value* fields) except -1 nogil:
    cdef Buffer markup = new_buffer()
    cdef Style style = plain_style(HTML)
    cdef Span text
    style.write_attributes = write_resolved
    style.context = reader
    if reader.rules != &WITHOUT_MARKUP:
        append_inner(reader.work, &markup, element, &style)
    plain_text(reader, element, &text)
    put_text(reader.work, fields, b"html", trim(contents(&markup)))
    return put_text(reader.work, fields, b"value", text)


cdef int text_value(Mf2Reader* reader, Item* item, Node* element, const Buffer* included, Span* out) except -1 nogil:
    cdef TextBuilder text = new_text_builder()
    cdef size_t index
    text_by_value_class(reader, item, element, out)
    if out.data == NULL:
        out[0] = text_source(element)
    if out.data == NULL:
        gather_text(reader, element, &text)
        for index in range(pointer_count(included) if included != NULL else 0):
            gather_text(reader, node_at(included, index), &text)
        out[0] = trim(text.text)
    return 0


cdef Value* property_value(Mf2Reader* reader, Item* item, Node* element, Prefix prefix) except <Value*>1 nogil:
    cdef Span text = absent()
    cdef Value* embedded
    if prefix == P:
        text_value(reader, item, element, NULL, &text)
    elif prefix == U:
        text = link_source(element)
        if text.data != NULL and element.local_name == LXB_TAG_IMG:
            return image(reader, item, element)
        if text.data == NULL:
            text_by_value_class(reader, item, element, &text)
        if text.data == NULL:
            text = machine_source(element)
        text_or(reader, element, &text)
        resolve(reader.work, reader.base, text, &text)
    elif prefix == DT:
        date_by_value_class(reader, item, element, &text)
        if text.data == NULL:
            text = date_source(element)
        text_or(reader, element, &text)
        spend(reader.work, text.length)
        share_date(reader, item, &text)
    elif prefix == TAG:
        text = attribute(element, HREF)
        spend(reader.work, text.length // 4)
        tag_in(reader.work, split(trim(text)).path, &text)
        if text.length == 0:
            return NULL
    else:
        embedded = new_value(reader.work, DICT)
        add_embedded(reader, element, embedded)
        return embedded
    return new_text(reader.work, text)


cdef Value* simple_value(Mf2Reader* reader, Item* item, Prefix prefix) except <Value*>1 nogil:
    """Return what a nested item stands for, to a reader of the property that does not look inside it."""
    cdef Value* own = NULL
    cdef Span text
    if prefix == P and item.name != NULL and item.name_prefix == P:
        own = item.name
    elif prefix == U and item.url != NULL and item.url_prefix == U:
        own = item.url
    if own != NULL:
        return shared(reader.work, own.last if own.kind == MICROFORMAT_ITEM else own)
    if prefix == P or (prefix == U and item.url != NULL and link_source(item.element).data == NULL):
        text_value(reader, item, item.element, &item.included, &text)
        return new_text(reader.work, text)
    return property_value(reader, item.parent, item.element, prefix)


cdef Value* finish(Mf2Reader* reader, Item* item, const Property* role) except NULL nogil:
    """The `value` field goes last, where simple_value looks for it."""
    cdef Value* record = new_value(reader.work, MICROFORMAT_ITEM)
    cdef Value* value
    set_origin(record, item.element, item.seen & (NESTED_ROOT - 1) != 0)
    add_implied(reader, item)
    put_field(record, b"type", type_list(reader, item))
    put_field(record, b"properties", shared(reader.work, item.properties))
    if item.children != NULL:
        put_field(record, b"children", shared(reader.work, item.children))
    if id_of(item.element).length and not item.is_classic:
        put_text(reader.work, record, b"id", id_of(item.element))
    if role != NULL and role.prefix == E:
        add_embedded(reader, item.element, record)
    elif role != NULL:
        value = simple_value(reader, item, role.prefix)
        put_field(record, b"value", value if value != NULL else new_text(reader.work, literal(b"")))
    return record


cdef Mf2Rules SPECIFICATION = Mf2Rules(
    &VOCABULARIES.vocabularies, True, False, resolve, plain_text, image, property_value, finish
)
cdef Mf2Rules WITHOUT_MARKUP = SPECIFICATION


cdef Value* collect_microformats(Work* work, const Page* page, Span base) except NULL nogil:
    return read_microformats(work, page, base, &SPECIFICATION)


cdef Value* collect_without_markup(Work* work, const Page* page, Span base) except NULL nogil:
    return read_microformats(work, page, base, &WITHOUT_MARKUP)


# Parsing for implied properties. An item with a nested one has none, so no child here can be a root.

cdef Node* only_child(Node* parent, uintptr_t tag) noexcept nogil:
    """Return the one child element with this tag, or with any tag if that is 0. NULL if there are none or several."""
    cdef Node* child = parent.first_child if parent != NULL else NULL
    cdef Node* found = NULL
    while child != NULL:
        if is_element(child) and child.local_name != LXB_TAG_TEMPLATE and (tag == 0 or child.local_name == tag):
            if found != NULL:
                return NULL
            found = child
        child = child.next
    return found


cdef int charge_children(Mf2Reader* reader, Node* parent) except -1 nogil:
    cdef Node* child = parent.first_child if parent != NULL else NULL
    while child != NULL:
        spend(reader.work, 8 + element_cost(child))
        child = child.next
    return 0


cdef Span label_of(Node* element) noexcept nogil:
    if element != NULL and element.local_name in (LXB_TAG_IMG, LXB_TAG_AREA):
        return attribute(element, ALT)
    if element != NULL and element.local_name == LXB_TAG_ABBR:
        return attribute(element, TITLE)
    return absent()


cdef Value* implied_name(Mf2Reader* reader, Node* root) except NULL nogil:
    cdef Span name = label_of(root)
    cdef bint as_written = reader.rules.vocabularies.as_mf2py  # which also passes over an empty label on the root
    if name.data == NULL or (name.length == 0 and as_written):
        name = label_of(only_child(root, 0))
        if name.length == 0:
            name = label_of(only_child(only_child(root, 0), 0))
        if name.length == 0:
            reader.rules.implied_text(reader, root, &name)
    spend(reader.work, name.length)
    return new_text(reader.work, name if as_written else trim(name))


cdef Node* find_source(
    Mf2Reader* reader, Node* root, uintptr_t tag, Name name, uintptr_t other_tag, Name other_name
) noexcept nogil:
    """Return the root, or its only child of a kind, or its only child's, with either tag and its attribute."""
    cdef Node* candidates[6]
    cdef Span url
    cdef int index
    candidates[0] = root if root.local_name == tag else NULL
    candidates[1] = root if root.local_name == other_tag else NULL
    candidates[2] = only_child(root, tag)
    candidates[3] = only_child(root, other_tag)
    candidates[4] = only_child(only_child(root, 0), tag)
    candidates[5] = only_child(only_child(root, 0), other_tag)
    for index in range(6):
        if candidates[index] == NULL:
            continue
        url = attribute(candidates[index], other_name if index % 2 else name)
        if url.length or (url.data != NULL and not (
            candidates[index].local_name == LXB_TAG_OBJECT and reader.rules.vocabularies.as_mf2py
        )):
            return candidates[index]
    return NULL


cdef Value* resolved(Mf2Reader* reader, Node* element, Name name) except NULL nogil:
    cdef Span url
    reader.rules.resolve(reader.work, reader.base, attribute(element, name), &url)
    return new_text(reader.work, url)


cdef int has_photo(Mf2Reader* reader, Item* item) except -1 nogil:
    cdef Value* value = item.properties.first
    while value != NULL and not equals(value.key, b"photo"):
        visit(reader.work)
        value = value.next
    return value != NULL


cdef int add_implied(Mf2Reader* reader, Item* item) except -1 nogil:
    cdef Node* source
    cdef int seen = item.seen
    if item.is_classic or seen & (NESTED_ROOT | IMPLIED_DONE):
        return 0
    item.seen |= IMPLIED_DONE
    charge_children(reader, item.element)
    charge_children(reader, only_child(item.element, 0))
    if item.name == NULL and not seen & (1 << <int>P | 1 << <int>E):
        item.seen |= IMPLIED_NAME
        add_value(reader, item, Property(P, literal(b"name")), implied_name(reader, item.element))
    if seen & 1 << <int>U:
        return 0
    source = find_source(reader, item.element, LXB_TAG_IMG, SRC, LXB_TAG_OBJECT, DATA)
    if source != NULL and not has_photo(reader, item):
        add_value(
            reader, item, Property(U, literal(b"photo")),
            reader.rules.image(reader, item, source) if source.local_name == LXB_TAG_IMG
            else resolved(reader, source, DATA),
        )
    source = find_source(reader, item.element, LXB_TAG_A, HREF, LXB_TAG_AREA, HREF)
    if source != NULL and item.url == NULL:
        item.seen |= IMPLIED_URL
        add_value(reader, item, Property(U, literal(b"url")), resolved(reader, source, HREF))
    return 0
