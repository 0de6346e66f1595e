"""Parse microformats2 and classic microformats.

This file has the traversal, with nesting and the classic include pattern, and then the rel microformats.
"""

cimport cython
from libc.stdint cimport uintptr_t
from libc.string cimport memset

from ..._base.span cimport (
    Span, absent, after, before, byte, byte_at, ends_with, equals, equals_folded, find, has_token, is_digit, is_space,
    literal, next_token, or_empty, past_last, same, sort_spans, span, starts_with, starts_with_folded, trim,
)
from ..._base.table cimport Lookup, Table, look_up, new_table, table_add, table_get, table_slot
from ..._base.url cimport percent_decode, resolve, split
from ..._base.value cimport (
    DICT, LIST, MICROFORMAT_ITEM, PROPERTIES, Value, add, new_name, new_text, new_value, put, put_field, put_text,
    shared,
)
from ..._base.work cimport (
    Buffer, Work, allocate, append, append_byte, append_number, check_item_depth, contents, keep_str, lower_case,
    new_buffer, pointer_at, pointer_count, push, push_pointer, spend, top, unmetered_workspace, visit,
)
from ..._html.dom cimport (
    HTML, VISIBLE_TEXT, Style, TextBuilder, add_text, append_attribute, append_inner, element_by_id, new_text_builder,
    plain_style, text_content,
)
from ..._html.lexbor cimport (
    LXB_TAG_A, LXB_TAG_ABBR, LXB_TAG_AREA, LXB_TAG_AUDIO, LXB_TAG_DATA, LXB_TAG_DEL, LXB_TAG_IFRAME, LXB_TAG_IMG,
    LXB_TAG_INPUT, LXB_TAG_INS, LXB_TAG_LINK, LXB_TAG_OBJECT, LXB_TAG_SCRIPT, LXB_TAG_SOURCE, LXB_TAG_STYLE,
    LXB_TAG_TEMPLATE, LXB_TAG_TIME, LXB_TAG_VIDEO, Attr, Node,
)
from ..._html.page cimport (
    ALT, DATA, DATETIME, HAS_RDFA, HEADERS, HREF, HREFLANG, ITEMREF, MEDIA, POSTER, REL, SRC, TITLE, TYPE, VALUE, Name,
    Page, attribute, attribute_name, class_of, element_cost, first_attr, following, has_attribute, has_flag, id_of,
    is_element, is_text, next_attr, node_at, text_of, value_of,
)

from . import classic

include "classes.pxi"
include "values.pxi"
include "value_class.pxi"

# A subtree that is being searched for an item's properties: the item's own, or one that it includes.
cdef struct Search:
    Item* item
    Node* root
    Node* next
    Span references  # the ids still to include when the subtree is done


cdef Value* type_list(Mf2Reader* reader, const Item* item) except NULL nogil:
    cdef Value* types = new_value(reader.work, LIST)
    cdef Buffer found = item.classes.types
    cdef size_t index
    if item.is_classic:
        found = new_buffer()
        for index in range(32):
            if item.classes.classic >> index & 1:
                (<Span*>push(reader.work, &found, sizeof(Span)))[0] = reader.rules.vocabularies.types[index]
    cdef Span* names = <Span*>found.data
    sort_spans(names, found.length // sizeof(Span))
    spend(reader.work, found.length)
    for index in range(found.length // sizeof(Span)):
        if index == 0 or not same(names[index], names[index - 1]):
            add(types, new_name(reader.work, names[index]))
    return types


cdef int add_value(Mf2Reader* reader, Item* item, Property role, Value* value) except -1 nogil:
    put(item.properties, role.name, value)
    if item.name == NULL and equals(role.name, b"name"):
        item.name = value
        item.name_prefix = role.prefix
    elif item.url == NULL and equals(role.name, b"url"):
        item.url = value
        item.url_prefix = role.prefix
    return 0


cdef int open_item(Mf2Reader* reader, Buffer* searches, Item* parent, Node* element, Classes* classes) except -1 nogil:
    """Start an item, which takes over the buffers of `classes`."""
    cdef Item* item = <Item*>allocate(reader.work, sizeof(Item))
    cdef Buffer references = new_buffer()
    item.element = element
    item.classes = classes[0]
    classes.types = new_buffer()
    classes.properties = new_buffer()
    item.is_classic = item.classes.types.length == 0
    if item.is_classic:
        item.context = item.classes.classic
    elif not item.classes.has_own_root:
        item.context = parent.context
    item.properties = new_value(reader.work, PROPERTIES)
    item.parent = parent
    item.depth = parent.depth + 1 if parent != NULL else 1
    check_item_depth(reader.work, item.depth)
    spend(reader.work, element_cost(element))
    if item.is_classic and reader.rules.follows_includes:
        append(reader.work, &references, attribute(element, HEADERS))
        if references.length:
            append(reader.work, &references, literal(b" "))
        append(reader.work, &references, attribute(element, ITEMREF))
    (<Search*>push(reader.work, searches, sizeof(Search)))[0] = Search(
        item, element, element.first_child, contents(&references)
    )
    return 0


cdef int close_item(Mf2Reader* reader, Item* item) except -1 nogil:
    """Give a nested item to its parent, as the value of each property that it has, or else as a child."""
    cdef Item* parent = item.parent
    cdef Property* roles = <Property*>item.classes.properties.data
    cdef size_t index, count = item.classes.properties.length // sizeof(Property)
    parent.seen |= NESTED_ROOT
    for index in range(count):
        spend(reader.work, element_cost(item.element))
        parent.seen |= 1 << <int>roles[index].prefix
        add_value(reader, parent, roles[index], reader.rules.finish(reader, item, &roles[index]))
    if count == 0:
        if parent.children == NULL:
            parent.children = new_value(reader.work, LIST)
        add(parent.children, reader.rules.finish(reader, item, NULL))
    return 0


cdef int read_properties(Mf2Reader* reader, Item* item, Node* element, const Classes* classes) except -1 nogil:
    cdef Property* roles = <Property*>classes.properties.data
    cdef Value* value = NULL
    cdef size_t index
    for index in range(classes.properties.length // sizeof(Property)):
        item.seen |= 1 << <int>roles[index].prefix
        if value != NULL and roles[index].prefix == roles[index - 1].prefix:
            value = shared(reader.work, value)
        else:
            spend(reader.work, element_cost(element))
            value = reader.rules.property_value(reader, item, element, roles[index].prefix)
        if value != NULL:
            add_value(reader, item, roles[index], value)
    return 0


cdef int is_within(Work* work, Node* node, Node* ancestor) except -1 nogil:
    while node != NULL and node != ancestor:
        visit(work)
        node = node.parent
    return node != NULL


cdef int add_include(Mf2Reader* reader, Buffer* searches, Item* item, Span identifier) except -1 nogil:
    """Search another element as part of an item, unless that would repeat something or form a cycle."""
    cdef Node* target = element_by_id(reader.work, reader.page, &reader.ids, identifier)
    cdef Item* outer = item
    cdef size_t index
    if target == NULL or is_within(reader.work, target, item.element):
        return 0
    for index in range(pointer_count(&item.included)):
        if is_within(reader.work, target, node_at(&item.included, index)):
            return 0
    while outer != NULL:
        if is_within(reader.work, outer.element, target):
            return 0
        outer = outer.parent
    push_pointer(reader.work, &item.included, target)
    (<Search*>push(reader.work, searches, sizeof(Search)))[0] = Search(item, target, target, absent())
    return 0


cdef inline Span included_id(Mf2Reader* reader, Item* item, Node* element) noexcept nogil:
    cdef Span link
    if (
        element.local_name in (LXB_TAG_A, LXB_TAG_OBJECT) and item.is_classic and reader.rules.follows_includes
        and has_token(class_of(element), literal(b"include"))
    ):
        link = attribute(element, HREF if element.local_name == LXB_TAG_A else DATA)
        if starts_with(link, b"#"):
            return after(link, 1)
    return absent()


cdef Value* read_root(
    Mf2Reader* reader, Buffer* searches, Node* root, Classes* classes, Buffer* deferred
) except NULL nogil:
    cdef Search* search
    cdef Item* item
    cdef Node* node
    cdef Span identifier = absent()
    open_item(reader, searches, NULL, root, classes)
    while True:
        search = <Search*>top(searches, sizeof(Search))
        item = search.item
        node = search.next
        visit(reader.work)
        if node == NULL:
            if next_token(&search.references, &identifier):
                add_include(reader, searches, item, identifier)
                continue
            searches.length -= sizeof(Search)
            if searches.length == 0:
                return reader.rules.finish(reader, item, NULL)
            if search.root == item.element:
                close_item(reader, item)
        elif not is_element(node) or node.local_name == LXB_TAG_TEMPLATE:
            search.next = following(node, search.root, False)
        else:
            classify(reader.work, reader.rules.vocabularies, node, item.context, classes)
            search.next = following(node, search.root, not is_root(classes))
            if not is_root(classes):
                read_properties(reader, item, node, classes)
                identifier = included_id(reader, item, node)
                if identifier.length:
                    add_include(reader, searches, item, identifier)
            elif reader.rules.promotes_deep_items and item.depth >= reader.work.item_depth and classes.has_own_root:
                push_pointer(reader.work, deferred, node)
            else:
                open_item(reader, searches, item, node, classes)


cdef int is_top_level(Work* work, Node* element, Node* last_root) except -1 nogil:
    """Roots come in tree order, so one that is in an earlier root is in the last."""
    while element != NULL and element != last_root and element.local_name != LXB_TAG_TEMPLATE:
        visit(work)
        element = element.parent
    return element == NULL


cdef Value* read_microformats(Work* work, const Page* page, Span base, const Mf2Rules* rules) except NULL nogil:
    cdef Value* items = new_value(work, LIST)
    cdef Mf2Reader reader
    cdef Classes classes
    cdef Buffer searches = new_buffer(), pending = new_buffer()
    cdef Node* element
    cdef Node* last_root = NULL
    cdef size_t index
    memset(&reader, 0, sizeof(Mf2Reader))
    memset(&classes, 0, sizeof(Classes))
    reader.work = work
    reader.page = page
    reader.base = base
    reader.rules = rules
    for index in range(pointer_count(&page.classed)):
        element = node_at(&page.classed, index)
        if not may_have_root(class_of(element)):
            continue
        classify(work, rules.vocabularies, element, 0, &classes)
        if not is_root(&classes) or not is_top_level(work, element, last_root):
            continue
        last_root = element
        add(items, read_root(&reader, &searches, element, &classes, &pending))
        while pending.length:
            element = <Node*>pointer_at(&pending, pointer_count(&pending) - 1)
            pending.length -= sizeof(void*)
            classify(work, rules.vocabularies, element, 0, &classes)
            add(items, read_root(&reader, &searches, element, &classes, &pending))
    return items


# Parsing a hyperlink element for rel microformats.

# All that the links to one URL say of it. For each field, the first link that has it wins.
cdef struct Target:
    Span url
    Table seen
    Buffer rels  # Spans
    Span hreflang, media, title, type, text


cdef inline void keep_first(Span* field, Span value) noexcept nogil:
    if field.data == NULL:
        field[0] = value


cdef int note_link(Work* work, Node* link, Target* target, Value* rels) except -1 nogil:
    cdef Span rest = attribute(link, REL), rel = absent(), text
    while next_token(&rest, &rel):
        if table_add(work, &target.seen, rel):
            (<Span*>push(work, &target.rels, sizeof(Span)))[0] = rel
            put(rels, rel, new_text(work, target.url))
    keep_first(&target.hreflang, attribute(link, HREFLANG))
    keep_first(&target.media, attribute(link, MEDIA))
    keep_first(&target.title, attribute(link, TITLE))
    keep_first(&target.type, attribute(link, TYPE))
    if target.text.data == NULL:
        text_content(work, link, VISIBLE_TEXT, &text)
        target.text = text if text.length else absent()
    return 0


cdef Value* describe(Work* work, Target* target) except NULL nogil:
    cdef Value* fields = new_value(work, DICT)
    cdef Value* rels = put_field(fields, b"rels", new_value(work, LIST))
    cdef size_t index, count = target.rels.length // sizeof(Span)
    sort_spans(<Span*>target.rels.data, count)
    for index in range(count):
        add(rels, new_name(work, (<Span*>target.rels.data)[index]))
    put_text(work, fields, b"text", target.text)
    put_text(work, fields, b"hreflang", target.hreflang)
    put_text(work, fields, b"media", target.media)
    put_text(work, fields, b"title", target.title)
    put_text(work, fields, b"type", target.type)
    return fields


cdef Value* collect_rels(Work* work, const Page* page, Span base) except NULL nogil:
    cdef Value* document = new_value(work, DICT)
    cdef Value* rels = put_field(document, b"rels", new_value(work, PROPERTIES))
    cdef Value* urls = put_field(document, b"rel-urls", new_value(work, DICT))
    cdef Table by_url = new_table()
    cdef Buffer targets = new_buffer()
    cdef Target* target
    cdef Node* link
    cdef Span url
    cdef void** slot
    cdef size_t index
    for index in range(pointer_count(&page.links)):
        link = node_at(&page.links, index)
        resolve(work, base, attribute(link, HREF), &url)
        if url.data == NULL or trim(attribute(link, REL)).length == 0:
            continue
        slot = table_slot(work, &by_url, url)
        if slot[0] == NULL:
            slot[0] = allocate(work, sizeof(Target))
            (<Target*>slot[0]).url = url
            push_pointer(work, &targets, slot[0])
        note_link(work, link, <Target*>slot[0], rels)
    for index in range(pointer_count(&targets)):
        target = <Target*>pointer_at(&targets, index)
        put(urls, target.url, describe(work, target))
    return document
