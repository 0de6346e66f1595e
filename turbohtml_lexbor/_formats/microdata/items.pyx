"""Microdata, by the HTML Standard's "properties of an item" and "property value"."""

from libc.stdlib cimport qsort

from ..._base.span cimport absent, before, has_token, literal, next_token, or_empty, trim
from ..._base.table cimport new_table, table_add, table_get
from ..._base.url cimport resolve
from ..._base.value cimport LIST, MICRODATA_ITEM, PROPERTIES, add, new_name, new_text, new_value, put, shared
from ..._base.work cimport check_item_depth, new_buffer, pointer_count, push, push_pointer, spend, top, visit
from ..._html.dom cimport ALL_TEXT, CHILD_TEXT, VISIBLE_TEXT, Descendants, element_by_id, text_content
from ..._html.lexbor cimport (
    LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_AUDIO, LXB_TAG_DATA, LXB_TAG_EMBED, LXB_TAG_IFRAME, LXB_TAG_IMG, LXB_TAG_LINK,
    LXB_TAG_META, LXB_TAG_METER, LXB_TAG_OBJECT, LXB_TAG_SOURCE, LXB_TAG_TIME, LXB_TAG_TRACK, LXB_TAG_VIDEO,
)
from ..._html.page cimport (
    BELOW_ITEMPROP, CONTENT, DATA, DATETIME, HAS_ITEMPROP, HAS_ITEMSCOPE, HREF, ITEMID, ITEMPROP, ITEMREF, ITEMTYPE,
    NAME_COUNT, SRC, VALUE, Name, attribute, element_cost, following, has_flag, node_at, tree_order,
)


cdef ItemReader new_reader(Work* work, const Page* page, Span base, const ItemRules* rules) noexcept nogil:
    return ItemReader(work, page, base, rules, NULL, new_table(), new_buffer())


cdef int find_properties(Work* work, Node* root, Buffer* found) except -1 nogil:
    cdef Node* node = following(root, root, has_flag(root, BELOW_ITEMPROP))
    while node != NULL:
        visit(work)
        if has_flag(node, HAS_ITEMPROP):
            push_pointer(work, found, node)
        node = following(node, root, has_flag(node, BELOW_ITEMPROP) and not has_flag(node, HAS_ITEMSCOPE))
    return 0


cdef int open_item(ItemReader* reader, Node* element) except -1 nogil:
    cdef Item* item = <Item*>push(reader.work, &reader.open_items, sizeof(Item))
    cdef Span references = attribute(element, ITEMREF)
    check_item_depth(reader.work, reader.open_items.length // sizeof(Item))
    spend(reader.work, element_cost(element) + references.length // 8)
    item[0] = Item(element, new_value(reader.work, PROPERTIES), new_buffer(), 0)
    find_properties(reader.work, element, &item.property_elements)
    if references.length:
        reader.rules.follow_references(reader, item, references)
    return 0


cdef int add_property(ItemReader* reader, Item* item, Node* element, Value* value) except -1 nogil:
    cdef Span names = attribute(element, ITEMPROP), rest = names, name = absent()
    cdef bint is_first = True
    spend(reader.work, element_cost(element) + names.length // 8)
    while next_token(&rest, &name):
        if is_first:
            put(item.properties, name, value)
            is_first = False
            continue
        spend(reader.work, (name.data - names.data) // 4)
        if reader.rules.repeats_names or not has_token(before(names, name.data - names.data), name):
            put(item.properties, name, shared(reader.work, value))
    return 0


cdef Value* read_item(ItemReader* reader, Node* element) except NULL nogil:
    cdef Item* item
    cdef Value* value
    open_item(reader, element)
    while True:
        item = <Item*>top(&reader.open_items, sizeof(Item))
        if item.done < pointer_count(&item.property_elements):
            element = node_at(&item.property_elements, item.done)
            item.done += 1
            value = reader.rules.property_value(reader, element)
            if value == NULL:
                open_item(reader, element)
                continue
        else:
            element = item.element
            value = reader.rules.finish(reader, item)
            reader.open_items.length -= sizeof(Item)
            if reader.open_items.length == 0:
                return value
            item -= 1
        add_property(reader, item, element, value)


cdef int value_attribute(Node* element, bint* is_url) noexcept nogil:
    cdef size_t tag = element.local_name
    is_url[0] = True
    if tag in (LXB_TAG_A, LXB_TAG_AREA, LXB_TAG_LINK):
        return HREF
    if tag in (LXB_TAG_AUDIO, LXB_TAG_EMBED, LXB_TAG_IFRAME, LXB_TAG_IMG, LXB_TAG_SOURCE, LXB_TAG_TRACK, LXB_TAG_VIDEO):
        return SRC
    if tag == LXB_TAG_OBJECT:
        return DATA
    is_url[0] = False
    if tag == LXB_TAG_META:
        return CONTENT
    if tag in (LXB_TAG_DATA, LXB_TAG_METER):
        return VALUE
    return DATETIME if tag == LXB_TAG_TIME else NAME_COUNT


cdef inline bint has_names(Node* element) noexcept nogil:
    return has_flag(element, HAS_ITEMPROP) and trim(attribute(element, ITEMPROP)).length > 0


cdef int by_tree_order(const void* left, const void* right) noexcept nogil:
    cdef size_t first = tree_order((<Node**>left)[0]), second = tree_order((<Node**>right)[0])
    return (first > second) - (first < second)


cdef int sort_properties(Work* work, Buffer* found, Node* item) except -1 nogil:
    """The Standard's crawl visits no element twice, and never the item's own."""
    cdef Node** elements = <Node**>found.data
    cdef size_t index, kept = 0
    if found.length == 0:
        return 0
    spend(work, 8 * pointer_count(found))
    qsort(elements, pointer_count(found), sizeof(Node*), by_tree_order)
    for index in range(pointer_count(found)):
        if elements[index] != item and (kept == 0 or elements[index] != elements[kept - 1]):
            elements[kept] = elements[index]
            kept += 1
    found.length = kept * sizeof(Node*)
    return 0


cdef int follow_references(ItemReader* reader, Item* item, Span references) except -1 nogil:
    cdef Buffer* found = &item.property_elements
    cdef Span reference = absent()
    cdef Node* target
    while next_token(&references, &reference):
        target = element_by_id(reader.work, reader.page, &reader.ids, reference)
        if target != NULL and has_flag(target, HAS_ITEMPROP):
            push_pointer(reader.work, found, target)
        if target != NULL and not has_flag(target, HAS_ITEMSCOPE):
            find_properties(reader.work, target, found)
    return sort_properties(reader.work, found, item.element)


cdef int written_value(Work* work, Node* element, bint is_strict, Span* text, bint* is_url) except -1 nogil:
    cdef int name = value_attribute(element, is_url)
    cdef Descendants which = CHILD_TEXT if name == DATETIME else ALL_TEXT if is_strict else VISIBLE_TEXT
    text[0] = attribute(element, <Name>name) if name != NAME_COUNT else absent()
    if text.data == NULL and (name == NAME_COUNT or name == DATETIME):
        if not is_strict:
            text[0] = attribute(element, CONTENT)
        if text.data == NULL:
            text_content(work, element, which, text)
    return 0


cdef Value* property_value(ItemReader* reader, Node* element) except <Value*>1 nogil:
    cdef size_t index, depth = reader.open_items.length // sizeof(Item)
    cdef bint is_url = False
    cdef Span text = absent()
    if not has_names(element):
        return new_text(reader.work, text)  # added under no name
    if has_flag(element, HAS_ITEMSCOPE):
        spend(reader.work, depth // 8)
        for index in range(depth):
            if (<Item*>reader.open_items.data)[index].element == element:
                return new_text(reader.work, literal(b"ERROR"))
        return NULL
    written_value(reader.work, element, False, &text, &is_url)
    if is_url:
        resolve(reader.work, reader.base, text, &text)
    return new_text(reader.work, or_empty(text))


cdef Value* finish(ItemReader* reader, Item* item) except NULL nogil:
    cdef Value* record = new_value(reader.work, MICRODATA_ITEM)
    cdef Span types = attribute(item.element, ITEMTYPE), identifier
    spend(reader.work, types.length // 8)
    types = trim(types)
    resolve(reader.work, reader.base, attribute(item.element, ITEMID), &identifier)
    add(record, new_name(reader.work, types if types.length else absent()))
    add(record, new_text(reader.work, identifier))
    add(record, item.properties)
    return record


cdef ItemRules STANDARD = ItemRules(follow_references, property_value, finish, False)


cdef int note_referenced(ItemReader* reader, Table* referenced) except -1 nogil:
    """Put in a set, by address, each item that another takes as a property through itemref."""
    cdef size_t index, position
    cdef Item item
    cdef Span references
    for index in range(pointer_count(&reader.page.items)):
        item = Item(node_at(&reader.page.items, index), NULL, new_buffer(), 0)
        references = attribute(item.element, ITEMREF)
        follow_references(reader, &item, references)
        for position in range(pointer_count(&item.property_elements)):
            if has_flag(node_at(&item.property_elements, position), HAS_ITEMSCOPE):
                table_add(reader.work, referenced, pointer_key(<Node**>item.property_elements.data + position))
    return 0


cdef int is_inside_item(Work* work, Node* element) except -1 nogil:
    element = element.parent
    while element != NULL and not has_flag(element, HAS_ITEMSCOPE):
        visit(work)
        element = element.parent
    return element != NULL


cdef int find_top_level(Work* work, const Page* page, Buffer* found) except -1 nogil:
    cdef ItemReader reader = new_reader(work, page, absent(), &STANDARD)
    cdef Table referenced = new_table()
    cdef bint knows_referenced = False
    cdef size_t index
    cdef Node* element
    for index in range(pointer_count(&page.items)):
        element = node_at(&page.items, index)
        if has_names(element):
            if is_inside_item(work, element):
                continue
            if not knows_referenced:
                note_referenced(&reader, &referenced)
                knows_referenced = True
            if table_get(work, &referenced, pointer_key(&element)) != NULL:
                continue
        push_pointer(work, found, element)
    return 0


cdef Value* collect_microdata(Work* work, const Page* page, Span base) except NULL nogil:
    cdef ItemReader reader = new_reader(work, page, base, &STANDARD)
    cdef Value* items = new_value(work, LIST)
    cdef Buffer elements = new_buffer()
    cdef size_t index
    find_top_level(work, page, &elements)
    for index in range(pointer_count(&elements)):
        add(items, read_item(&reader, node_at(&elements, index)))
    return items
