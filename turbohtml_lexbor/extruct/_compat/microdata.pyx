"""extruct's Microdata, as rules for the shared reader."""

from ..._base.spaces cimport next_word, strip, strip_end
from ..._base.span cimport Span, absent, ends_with, literal, or_empty, trim
from ..._base.value cimport (
    BARE_PROPERTIES, DICT, LIST, YES, Value, add, build, new_name, new_number, new_text, new_value, put_field, put_text,
)
from ..._base.work cimport (
    Buffer, Work, Workspace, allocate, append, append_byte, contents, new_buffer, new_workspace, pointer_count,
    push_pointer, spend, visit,
)
from ..._formats.microdata.items cimport (
    Item, ItemReader, ItemRules, find_properties, new_reader, read_item, value_attribute,
)
from ..._html.dom cimport TextBuilder, add_text, element_by_id, new_text_builder
from ..._html.lexbor cimport LXB_TAG_LINK, LXB_TAG_META, LXB_TAG_SCRIPT, LXB_TAG_STYLE, LXB_TAG__LAST_ENTRY, Node
from ..._html.page cimport (
    CONTENT, HAS_ITEMPROP, HAS_ITEMSCOPE, ITEMID, ITEMPROP, ITEMTYPE, NAME_ATTRIBUTE, NAME_COUNT, REQUIRED, Name,
    attribute, has_attribute, has_flag, is_element, is_text, node_at, text_of, tree_order,
)
from .tree cimport Source, is_in_scope, lenient_base_url, tag_ids
from .urljoin cimport urljoin

from . import quirks

cdef struct Settings:
    bint nested
    bint strict
    bint add_text_content
    bint add_html_node
    unsigned char* seen  # for each item: extruct reads it once, and gives None where it turns up again


cdef size_t item_index(ItemReader* reader, Node* element) noexcept nogil:
    cdef size_t middle, low = 0, high = pointer_count(&reader.page.items) - 1
    while low < high:
        middle = (low + high) // 2
        if tree_order(node_at(&reader.page.items, middle)) < tree_order(element):
            low = middle + 1
        else:
            high = middle
    return low


cdef int follow_references(ItemReader* reader, Item* item, Span references) except -1 nogil:
    """Referenced properties come last, in the order of the references."""
    cdef Span reference = absent()
    cdef Node* target
    while next_word(&references, &reference):
        target = element_by_id(reader.work, reader.page, &reader.ids, reference)
        if target == NULL:
            continue
        if has_flag(target, HAS_ITEMPROP):
            push_pointer(reader.work, &item.property_elements, target)
        if not (has_flag(target, HAS_ITEMPROP) and has_flag(target, HAS_ITEMSCOPE)):
            find_properties(reader.work, target, &item.property_elements)
    return 0


cdef Value* action_parameter(ItemReader* reader, Node* element) except NULL nogil:
    """Return schema.org's shorthand for the input or output of an Action."""
    cdef Value* parameter = new_value(reader.work, DICT)
    cdef Span name = attribute(element, NAME_ATTRIBUTE)
    if has_attribute(element, REQUIRED):
        put_field(parameter, b"valueRequired", new_value(reader.work, YES))
    put_text(reader.work, parameter, b"valueName", name if name.length else absent())
    return parameter


cdef Value* element_value(ItemReader* reader, Node* element) except NULL nogil:
    cdef bint is_url = False
    cdef int name = value_attribute(element, &is_url)
    cdef Span text = attribute(element, CONTENT if name == NAME_COUNT else <Name>name)
    cdef Span names = attribute(element, ITEMPROP)
    if is_url:
        urljoin(reader.work, reader.base, trim(or_empty(text)), &text)
    elif name == NAME_COUNT and text.length == 0:
        if ends_with(names, b"-input") or ends_with(names, b"-output"):
            return action_parameter(reader, element)
        layout_text(reader.work, element, &text)
    return new_text(reader.work, or_empty(text))


cdef Value* property_value(ItemReader* reader, Node* element) except <Value*>1 nogil:
    cdef Settings* settings = <Settings*>reader.context
    cdef Value* reference
    if not has_flag(element, HAS_ITEMSCOPE):
        return element_value(reader, element)
    cdef size_t index = item_index(reader, element)
    if not settings.nested:
        reference = new_value(reader.work, DICT)
        put_field(reference, b"iid_ref", new_number(reader.work, index + 1))
        return reference
    # An item that is nested too deeply stays unseen, and so comes out at the top level.
    if settings.seen[index] or reader.open_items.length // sizeof(Item) >= reader.work.item_depth:
        return new_text(reader.work, absent())
    settings.seen[index] = True
    return NULL


cdef Value* finish(ItemReader* reader, Item* item) except NULL nogil:
    cdef Settings* settings = <Settings*>reader.context
    cdef Value* shaped = new_value(reader.work, DICT)
    cdef Value* types = new_value(reader.work, LIST)
    cdef Span rest = attribute(item.element, ITEMTYPE), text = absent()
    spend(reader.work, rest.length // 4)
    if not settings.nested:
        put_field(shaped, b"iid", new_number(reader.work, item_index(reader, item.element) + 1))
    while next_word(&rest, &text):
        add(types, new_name(reader.work, text))
    if types.first != NULL:
        put_field(shaped, b"type", types.first if types.first == types.last and not settings.strict else types)
        text = attribute(item.element, ITEMID)
        put_text(reader.work, shaped, b"id", strip(text) if text.length else absent())
    if item.properties.first == NULL:
        put_field(shaped, b"value", element_value(reader, item.element))
    else:
        put_field(shaped, b"properties", item.properties)
        if not settings.strict:
            item.properties.kind = BARE_PROPERTIES
    if settings.add_text_content:
        layout_text(reader.work, item.element, &text)
        put_text(reader.work, shaped, b"textContent", text if text.length else absent())
    if settings.add_html_node:
        put_field(shaped, b"htmlNode", new_number(reader.work, item_index(reader, item.element)))
    return shaped


cdef ItemRules RULES = ItemRules(follow_references, property_value, finish, True)


def read_microdata(
    Source source not None, base_url, bint nested, bint strict, bint add_text_content, bint add_html_node
):
    """Return the items in extruct's shape, with the element's index among those with `itemscope` for `htmlNode`."""
    cdef Workspace space = new_workspace(&source.tree.bounds)
    cdef Settings settings = Settings(nested, strict, add_text_content, add_html_node, NULL)
    cdef ItemReader reader = new_reader(&space.work, &source.tree.page, lenient_base_url(base_url), &RULES)
    cdef size_t index, count = pointer_count(&reader.page.items)
    cdef Value* items
    if count == 0:
        return []
    reader.context = &settings
    with nogil:
        settings.seen = <unsigned char*>allocate(reader.work, count)
        items = new_value(reader.work, LIST)
        for index in range(count):
            if not settings.seen[index] and is_in_scope(source, node_at(&reader.page.items, index)):
                settings.seen[index] = True
                add(items, read_item(&reader, node_at(&reader.page.items, index)))
    return build(reader.work, items)


# The text of a Microdata value as extruct gives it, through html-text: collapsed, with line breaks around blocks.

cdef unsigned char[<int>LXB_TAG__LAST_ENTRY] BREAKS


cdef int fill_table() except -1:
    for count, names in enumerate(quirks.LINE_BREAKS, 1):
        for tag in tag_ids(names):
            BREAKS[<size_t>tag] = count
    return 0


fill_table()

cdef struct Layout:
    Buffer out
    TextBuilder run  # the text since the last tag; it goes on across comments and scripts
    Span previous  # the last run that had words
    int breaks  # line breaks written since


cdef int end_run(Work* work, Layout* layout, Node* element) except -1 nogil:
    """Write the pending text, and then the line breaks of a tag."""
    cdef Span rest = layout.run.text, word = absent()
    cdef bint is_spaced
    cdef int breaks = BREAKS[element.local_name] if element.local_name < LXB_TAG__LAST_ENTRY else 0
    if next_word(&rest, &word):
        is_spaced = layout.breaks == 0 and (
            strip_end(layout.previous).length < layout.previous.length
            or not (word.data[0] in b',:;.!?")' or ends_with(layout.previous, b"("))
        )
        while True:
            if is_spaced:
                append_byte(work, &layout.out, c' ')
            append(work, &layout.out, word)
            is_spaced = True
            if not next_word(&rest, &word):
                break
        layout.previous = layout.run.text
        layout.breaks = 0
    layout.run = new_text_builder()
    while layout.breaks < breaks:
        append_byte(work, &layout.out, c'\n')
        layout.breaks += 1
    return 0


cdef inline bint is_removed(Node* element) noexcept nogil:
    return element.local_name in (LXB_TAG_SCRIPT, LXB_TAG_STYLE, LXB_TAG_LINK, LXB_TAG_META)


cdef int layout_text(Work* work, Node* element, Span* out) except -1 nogil:
    cdef Layout layout = Layout(new_buffer(), new_text_builder(), literal(b""), 2)
    cdef Node* parent = element
    cdef Node* node = element.first_child if not is_removed(element) else NULL
    while True:
        visit(work)
        if node == NULL:
            end_run(work, &layout, parent)
            if parent == element:
                break
            node, parent = parent.next, parent.parent
        elif is_element(node) and not is_removed(node):
            end_run(work, &layout, node)
            node, parent = node.first_child, node
        else:
            if is_text(node):
                add_text(work, &layout.run, text_of(node))
            node = node.next
    out[0] = strip(contents(&layout.out))
    return 0
