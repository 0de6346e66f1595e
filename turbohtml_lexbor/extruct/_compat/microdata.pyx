"""extruct's Microdata, as rules for the shared reader."""

from ..._base.span cimport Span, absent, ends_with, or_empty, trim
from ..._base.value cimport (
    BARE_PROPERTIES, DICT, LIST, YES, Value, add, build, new_name, new_number, new_text, new_value, put_field, put_text,
)
from ..._base.work cimport Workspace, allocate, new_workspace, pointer_count, push_pointer, spend
from ..._formats.microdata.items cimport Item, Reader, Rules, find_properties, new_reader, read_item, value_attribute
from ..._html.dom cimport element_by_id
from ..._html.lexbor cimport Node
from ..._html.page cimport (
    CONTENT, HAS_ITEMPROP, HAS_ITEMSCOPE, ITEMID, ITEMPROP, ITEMTYPE, NAME_ATTRIBUTE, NAME_COUNT, REQUIRED, Name,
    attribute, has_attribute, has_flag, node_at, tree_order,
)
from .layout_text cimport layout_text
from .spaces cimport next_word, strip
from .tree cimport Source, is_in_scope, lenient_base_url
from .urljoin cimport urljoin

cdef struct Settings:
    bint nested
    bint strict
    bint add_text_content
    bint add_html_node
    unsigned char* seen  # for each item: extruct reads it once, and gives None where it turns up again


cdef size_t item_index(Reader* reader, Node* element) noexcept nogil:
    cdef size_t middle, low = 0, high = pointer_count(&reader.page.items) - 1
    while low < high:
        middle = (low + high) // 2
        if tree_order(node_at(&reader.page.items, middle)) < tree_order(element):
            low = middle + 1
        else:
            high = middle
    return low


cdef int follow_references(Reader* reader, Item* item, Span references) except -1 nogil:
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


cdef Value* action_parameter(Reader* reader, Node* element) except NULL nogil:
    """schema.org's shorthand for the input or output of an Action."""
    cdef Value* parameter = new_value(reader.work, DICT)
    cdef Span name = attribute(element, NAME_ATTRIBUTE)
    if has_attribute(element, REQUIRED):
        put_field(parameter, b"valueRequired", new_value(reader.work, YES))
    put_text(reader.work, parameter, b"valueName", name if name.length else absent())
    return parameter


cdef Value* element_value(Reader* reader, Node* element) except NULL nogil:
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


cdef Value* property_value(Reader* reader, Node* element) except <Value*>1 nogil:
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


cdef Value* finish(Reader* reader, Item* item) except NULL nogil:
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
        put_field(shaped, b"htmlNode", new_number(reader.work, tree_order(item.element)))
    return shaped


cdef Rules RULES = Rules(follow_references, property_value, finish, True)


def read_microdata(
    Source source not None, base_url, bint nested, bint strict, bint add_text_content, bint add_html_node
):
    """The items in extruct's shape, but with the element's place in tree order for `htmlNode`."""
    cdef Workspace space = new_workspace(&source.tree.bounds)
    cdef Settings settings = Settings(nested, strict, add_text_content, add_html_node, NULL)
    cdef Reader reader = new_reader(&space.work, &source.tree.page, lenient_base_url(base_url), &RULES)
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
