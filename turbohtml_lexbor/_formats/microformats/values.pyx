"""The rules of microformats2 parsing for p-, u-, dt- and e- properties, and the records that they fill."""

from ..._base.span cimport absent, literal, trim
from ..._base.url cimport resolve, split
from ..._base.value cimport DICT, MICROFORMAT_ITEM, new_text, new_value, put_field, put_text, shared
from ..._base.work cimport Buffer, contents, new_buffer, pointer_count, spend, visit
from .classes cimport DT, E, P, TAG, U, Prefix, Property, VocabularySet
from .implied cimport add_implied
from .reader cimport NESTED_ROOT, Item, Reader, Rules, read_microformats, type_list
from .sources cimport (
    date_source, is_url_attribute, link_source, machine_source, tag_in, text_source,
)
from .value_class cimport date_by_value_class, share_date, text_by_value_class
from ..._html.dom cimport (
    HTML, VISIBLE_TEXT, Style, TextBuilder, add_text, append_attribute, append_inner, new_text_builder, plain_style,
    text_content,
)
from ..._html.lexbor cimport LXB_TAG_IMG, LXB_TAG_SCRIPT, LXB_TAG_STYLE, Attr, Node
from ..._html.page cimport (
    ALT, HREF, SRC, attribute, attribute_name, element_cost, first_attr, following, id_of, is_text, next_attr, node_at,
    text_of, value_of,
)

from . import classic

cdef VocabularySet VOCABULARIES = VocabularySet(classic.VOCABULARIES, classic.UTILITY_WORDS)


cdef int gather_image(Reader* reader, Node* image, TextBuilder* text) except -1 nogil:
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


cdef int gather_text(Reader* reader, Node* element, TextBuilder* text) except -1 nogil:
    """The text without scripts and styles, and with each image's alt, or else its address."""
    cdef Node* node = element.first_child
    while node != NULL:
        visit(reader.work)
        if is_text(node):
            add_text(reader.work, text, text_of(node))
        elif node.local_name == LXB_TAG_IMG:
            gather_image(reader, node, text)
        node = following(node, element, node.local_name != LXB_TAG_SCRIPT and node.local_name != LXB_TAG_STYLE)
    return 0


cdef int plain_text(Reader* reader, Node* element, Span* out) except -1 nogil:
    cdef TextBuilder text = new_text_builder()
    gather_text(reader, element, &text)
    out[0] = trim(text.text)
    return 0


cdef int text_or(Reader* reader, Node* element, Span* value) except -1 nogil:
    """Fall back on the element's text, in which u- and dt- properties do not count images."""
    if value.data == NULL:
        text_content(reader.work, element, VISIBLE_TEXT, value)
        value[0] = trim(value[0])
    return 0


cdef Value* image(Reader* reader, Item* item, Node* element) except <Value*>1 nogil:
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
            resolve(work, (<Reader*>style.context).base, value, &value)
        append_attribute(work, out, attribute_name(attr), value, style)
        attr = next_attr(attr)
    return 0


cdef int add_embedded(Reader* reader, Node* element, Value* fields) except -1 nogil:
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


cdef int text_value(Reader* reader, Item* item, Node* element, const Buffer* included, Span* out) except -1 nogil:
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


cdef Value* property_value(Reader* reader, Item* item, Node* element, Prefix prefix) except <Value*>1 nogil:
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


cdef Value* simple_value(Reader* reader, Item* item, Prefix prefix) except <Value*>1 nogil:
    """What a nested item stands for, to a reader of the property that does not look inside it."""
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


cdef Value* finish(Reader* reader, Item* item, const Property* role) except NULL nogil:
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


cdef Rules SPECIFICATION = Rules(
    &VOCABULARIES.vocabularies, True, False, resolve, plain_text, image, property_value, finish
)
cdef Rules WITHOUT_MARKUP = SPECIFICATION


cdef Value* collect_microformats(Work* work, const Page* page, Span base) except NULL nogil:
    return read_microformats(work, page, base, &SPECIFICATION)


cdef Value* collect_without_markup(Work* work, const Page* page, Span base) except NULL nogil:
    return read_microformats(work, page, base, &WITHOUT_MARKUP)
