"""Microdata to RDF, by the second edition of the W3C Note. The steps are those of its "Generate the triples"."""

from libc.string cimport memset

from ..._base.span cimport (
    absent, before, byte, contains, equals, find, literal, next_token, or_empty, span, starts_with, trim,
)
from ..._base.table cimport Table, new_table, table_add, table_get, table_slot
from ..._base.url cimport resolve, scheme_length, split
from ..._base.work cimport (
    Buffer, Work, allocate, check_item_depth, concatenate, new_buffer, pointer_count, push, push_pointer, spend, top,
    visit,
)
from ..._graph.store cimport (
    FROM_MICRODATA, IS_REVERSE, IS_TYPE, LITERAL_TERM, MARKUP_FAULT, REFERENCE_FAULT, REPAIR, Description, Statement,
    Term, describe, iri_term, joined_iri, nest, new_blank, new_literal, number_datatype, report, schema_org_name, state,
    state_in, time_datatype,
)
from ..._html.dom cimport effective_base, element_by_id, element_offset
from ..._html.lexbor cimport LXB_NS_HTML, LXB_TAG_DATA, LXB_TAG_META, LXB_TAG_METER, LXB_TAG_TIME, Attr, Node
from ..._html.page cimport (
    CONTENT, HAS_ITEMPROP, HAS_ITEMPROP_REVERSE, HAS_ITEMSCOPE, ITEMID, ITEMPROP, ITEMPROP_REVERSE, ITEMREF, ITEMTYPE,
    LANG, attribute, attribute_name, element_cost, first_attr, following, has_flag, is_element, next_attr, node_at,
    tree_order, value_of,
)
from .items cimport find_properties, find_top_level, pointer_key, sort_properties, written_value

cdef enum:
    HAS_NAMES = HAS_ITEMPROP | HAS_ITEMPROP_REVERSE

# An item whose properties are being read.
cdef struct OpenItem:
    Description* description
    Term* vocabulary  # NULL if neither it nor an item around it has a type
    Buffer property_elements
    size_t done  # how many of those have been read

# An item with no type of its own is read once in each vocabulary that it inherits.
cdef struct Visit:
    Description* description
    Term* vocabulary

cdef struct Converter:
    Store* store
    Work* work
    const Page* page
    Span base
    Span page_itself  # the base without its fragment
    bint is_strict
    Table memory  # from an item's element to its description
    Table visits
    Table ids
    Table reported  # the kinds of repair that have been reported
    Buffer open_items
    Span** languages  # for each element in tree order, once it has been asked about


cdef int report_markup(
    Converter* converter, Node* element, bint is_repaired, const char* start, Span quoted, const char* end
) except -1 nogil:
    report(converter.store, MARKUP_FAULT, is_repaired, element_offset(converter.page, element), start, quoted, end)
    return 0


cdef Span own_language(Node* element) noexcept nogil:
    cdef Attr* attr = first_attr(element) if element.ns != LXB_NS_HTML else NULL
    while attr != NULL and not equals(attribute_name(attr), b"xml:lang"):
        attr = next_attr(attr)
    return value_of(attr) if attr != NULL else attribute(element, LANG)


cdef int find_language(Converter* converter, Node* element, Span* out) except -1 nogil:
    """Set `out` to the language of the nearest element that declares one. No ancestor is asked twice."""
    cdef Node* node = element
    cdef Span* found = NULL
    cdef Span declared = absent()
    if converter.languages == NULL:
        converter.languages = <Span**>allocate(converter.work, converter.page.element_count * sizeof(Span*))
    while is_element(node) and found == NULL and declared.data == NULL:
        found = converter.languages[tree_order(node)]
        if found == NULL:
            declared = own_language(node)
        node = node.parent
    if found == NULL:
        found = <Span*>allocate(converter.work, sizeof(Span))
        found[0] = trim(declared) if trim(declared).length else absent()
    while element != node:
        converter.languages[tree_order(element)] = found
        element = element.parent
    out[0] = found[0]
    return 0


cdef Term* property_value(Converter* converter, Node* element, Span* written) except NULL nogil:
    """Return the Note's "property value", for an element that is no item."""
    cdef Store* store = converter.store
    cdef bint is_url = False
    cdef size_t tag = element.local_name
    cdef Span text, datatype = absent(), language = absent()
    written_value(converter.work, element, converter.is_strict, written, &is_url)
    if is_url and written.data != NULL:
        resolve(converter.work, converter.base, written[0], &text)
        return iri_term(store, text)
    text = written[0] = or_empty(written[0])
    if store.as_written or is_url:
        return new_literal(store, text, absent(), NULL)
    spend(converter.work, text.length // 2)  # itemref can have one value typed many times
    if tag != LXB_TAG_META and text.data == attribute(element, CONTENT).data:
        if table_add(converter.work, &converter.reported, literal(b"content")):
            report_markup(
                converter, element, True, b"content is for <meta> alone, but was read as the value here and on others "
                b"like it: ", text, b"",
            )
    if tag == LXB_TAG_DATA or tag == LXB_TAG_METER:
        datatype = number_datatype(text)
    else:
        datatype = time_datatype(text) if tag == LXB_TAG_TIME else absent()
        if datatype.data == NULL:
            find_language(converter, element, &language)
    return new_literal(store, text, language, iri_term(store, datatype) if datatype.data != NULL else NULL)


cdef inline bint is_usable_type(const Converter* converter, Span name) noexcept nogil:
    """Return whether it is an absolute URL, or one of schema.org's whose missing scheme `validate` will add."""
    return scheme_length(name) or (not converter.is_strict and schema_org_name(name).length)


cdef Term* vocabulary_of(Converter* converter, Span item_type) except NULL nogil:
    """Steps 6 and 7, with the default registry, ending as "Generate Predicate URI" needs it to."""
    cdef Span name = schema_org_name(item_type)
    cdef size_t length = item_type.length
    if starts_with(item_type, b"http://microformats.org/profile/hcard"):
        return iri_term(converter.store, literal(b"http://microformats.org/profile/hcard#"))
    if name.data != NULL and (
        starts_with(item_type, b"http://schema.org/") or starts_with(item_type, b"https://schema.org/")
        or not converter.is_strict
    ):
        return iri_term(converter.store, before(item_type, name.data - item_type.data))
    if not contains(item_type, c'#'):
        length = find(item_type, c'?')
    while length and item_type.data[length - 1] not in b"/#":
        length -= 1
    if item_type.data + length <= split(item_type).path.data:  # neither a path nor a fragment to take away
        return joined_iri(converter.store, item_type, literal(b"#"))
    return iri_term(converter.store, before(item_type, length))


cdef Term* predicate_of(Converter* converter, Term* vocabulary, Span name) except <Term*>1 nogil:
    """Return the Note's "Generate Predicate URI"."""
    if scheme_length(name):
        return iri_term(converter.store, name)
    if vocabulary != NULL:
        return joined_iri(converter.store, vocabulary.text, name)
    if converter.store.as_written:
        return NULL
    concatenate(converter.work, literal(b"#"), name, &name)
    return joined_iri(converter.store, converter.page_itself, name)


cdef int add_properties_under(Converter* converter, Node* root, Buffer* found) except -1 nogil:
    """No flag leads the way to itemprop-reverse, which is rare, so a page that has it is searched in full."""
    if not converter.page.flags & HAS_ITEMPROP_REVERSE:
        return find_properties(converter.work, root, found)
    cdef Node* node = following(root, root, True)
    while node != NULL:
        visit(converter.work)
        if is_element(node) and has_flag(node, HAS_NAMES):
            push_pointer(converter.work, found, node)
        node = following(node, root, is_element(node) and not has_flag(node, HAS_ITEMSCOPE))
    return 0


cdef int add_referenced(Converter* converter, Description* item, Span references, Buffer* found) except -1 nogil:
    cdef Span reference = absent()
    cdef Node* target
    spend(converter.work, references.length // 8)
    while next_token(&references, &reference):
        target = element_by_id(converter.work, converter.page, &converter.ids, reference)
        if target == NULL:
            report(
                converter.store, REFERENCE_FAULT, False, item.offset, b"itemref names ", reference,
                b", which is the id of no element",
            ).description = item
            continue
        if has_flag(target, HAS_NAMES):
            push_pointer(converter.work, found, target)
        if not has_flag(target, HAS_ITEMSCOPE):
            add_properties_under(converter, target, found)
    return sort_properties(converter.work, found, item.element)


cdef Description* description_of(Converter* converter, Node* element, Description* parent) except NULL nogil:
    """Steps 1 and 2."""
    cdef Description* item = <Description*>table_get(converter.work, &converter.memory, pointer_key(&element))
    if item != NULL:
        return item
    cdef Span written = attribute(element, ITEMID), resolved
    resolve(converter.work, converter.base, written, &resolved)
    item = describe(
        converter.store, iri_term(converter.store, resolved) if written.data != NULL else new_blank(converter.store),
        parent, element, element_offset(converter.page, element),
    )
    item.id = written
    table_slot(converter.work, &converter.memory, pointer_key(&item.element))[0] = item
    return item


cdef int state_types(Converter* converter, Description* item, Span types) except -1 nogil:
    """Step 3."""
    cdef Store* store = converter.store
    cdef Span name = absent()
    while next_token(&types, &name):
        if store.as_written or is_usable_type(converter, name):
            state_in(
                store, item, literal(b"itemtype"), store.rdf_type, iri_term(store, name), IS_TYPE, item.offset
            ).original_text = name
        else:
            report_markup(converter, item.element, False, b"itemtype ", name, b" is no absolute URL, and was left out")
    return 0


cdef int open_item(Converter* converter, Description* item, Term* vocabulary) except -1 nogil:
    """Steps 3 to 8. Returns False, and opens nothing, if the item has been read."""
    cdef Work* work = converter.work
    cdef Span types = attribute(item.element, ITEMTYPE), rest = types, first_type = absent()
    cdef Span references = attribute(item.element, ITEMREF)
    cdef Visit* item_visit = <Visit*>allocate(work, sizeof(Visit))
    spend(work, element_cost(item.element) + types.length // 2)
    if next_token(&rest, &first_type) and is_usable_type(converter, first_type):
        vocabulary = vocabulary_of(converter, first_type)
    item_visit.description = item
    if not converter.store.as_written:
        item_visit.vocabulary = vocabulary
    if not table_add(work, &converter.visits, span(<const byte*>item_visit, sizeof(Visit))):
        return False
    state_types(converter, item, types)
    cdef OpenItem* opened = <OpenItem*>push(work, &converter.open_items, sizeof(OpenItem))
    opened[0] = OpenItem(item, vocabulary, new_buffer(), 0)
    check_item_depth(work, converter.open_items.length // sizeof(OpenItem))
    add_properties_under(converter, item.element, &opened.property_elements)
    if references.length:
        add_referenced(converter, item, references, &opened.property_elements)
    return True


cdef bint is_open(const Converter* converter, const Description* item) noexcept nogil:
    cdef size_t index
    for index in range(converter.open_items.length // sizeof(OpenItem)):
        if (<OpenItem*>converter.open_items.data)[index].description == item:
            return True
    return False


cdef inline bint is_additional_type(const Term* vocabulary, Span name) noexcept nogil:
    """The default registry's one rule: schema.org's additionalType is a sub-property of rdf:type."""
    return vocabulary != NULL and equals(name, b"additionalType") and schema_org_name(vocabulary.text).data != NULL


cdef int read_property(Converter* converter, OpenItem* item, Node* element) except -1 nogil:
    """Steps 9 and 10, for one element. If that is an item, it is opened, after which `item` is stale."""
    cdef Store* store = converter.store
    cdef Span[2] names = [attribute(element, ITEMPROP), absent()]
    cdef Span name = absent(), written = absent(), rest
    cdef Description* nested = NULL
    cdef size_t offset = element_offset(converter.page, element)
    cdef Statement* statement
    cdef Term* value
    cdef Table seen
    cdef bint is_reverse, has_several
    if has_flag(element, HAS_ITEMPROP_REVERSE):
        names[1] = attribute(element, ITEMPROP_REVERSE)
    spend(converter.work, element_cost(element) + (names[0].length + names[1].length) // 2)
    if trim(names[0]).length == 0 and trim(names[1]).length == 0:
        return 0
    if has_flag(element, HAS_ITEMSCOPE):
        nested = description_of(converter, element, item.description)
        value = nested.subject
    else:
        value = property_value(converter, element, &written)
    for is_reverse in range(2):
        rest = trim(names[is_reverse])
        has_several = False
        seen = new_table()
        while next_token(&rest, &name):
            has_several |= rest.length > 0
            if has_several and not table_add(converter.work, &seen, name):
                continue
            if is_reverse and value.kind == LITERAL_TERM:
                report_markup(
                    converter, element, False, b"itemprop-reverse ", name, b" has text for its value, and was left out"
                )
                continue
            statement = state_in(
                store, item.description, name, predicate_of(converter, item.vocabulary, name), value,
                IS_REVERSE if is_reverse else 0, offset,
            )
            statement.element = element
            statement.original_text = written
            if nested != NULL:
                nest(statement, nested)
            if not (is_reverse or store.as_written) and is_additional_type(item.vocabulary, name):
                if value.kind != LITERAL_TERM or converter.is_strict:  # text is no class
                    state(store, statement.subject, store.rdf_type, value, NULL, offset)
    if nested != NULL and not open_item(converter, nested, item.vocabulary):
        spend(converter.work, converter.open_items.length // sizeof(OpenItem) // 8)
        if is_open(converter, nested):
            report_markup(converter, element, True, b"through itemref, this item is inside itself", absent(), b"")
    return 0


cdef int read_item(Converter* converter, Node* element) except -1 nogil:
    cdef OpenItem* item
    open_item(converter, description_of(converter, element, NULL), NULL)
    while converter.open_items.length:
        item = <OpenItem*>top(&converter.open_items, sizeof(OpenItem))
        if item.done < pointer_count(&item.property_elements):
            item.done += 1
            read_property(converter, item, node_at(&item.property_elements, item.done - 1))
        else:
            converter.open_items.length -= sizeof(OpenItem)
    return 0


cdef int add_microdata(Store* store, const Page* page, Span base_url) except -1 nogil:
    cdef Converter converter
    cdef Buffer elements = new_buffer()
    cdef Node* element
    cdef Span names
    cdef size_t index
    if page.items.length == 0:
        return 0
    memset(&converter, 0, sizeof(Converter))
    store.format = FROM_MICRODATA
    converter.store = store
    converter.work = store.work
    converter.page = page
    converter.is_strict = store.mode != REPAIR and not store.as_written
    effective_base(store.work, page, base_url, not store.as_written, &converter.base)
    converter.page_itself = before(converter.base, find(converter.base, c'#'))
    find_top_level(store.work, page, &elements)
    for index in range(pointer_count(&elements)):
        element = node_at(&elements, index)
        if table_get(store.work, &converter.memory, pointer_key(&element)) != NULL:
            continue  # another took it by its itemprop-reverse
        names = trim(attribute(element, ITEMPROP))
        if names.length:
            report_markup(
                &converter, element, not converter.is_strict, b"itemprop ", names,
                b" is in no item, so this item was left out" if converter.is_strict else
                b" is in no item, so this item was read as a top-level one",
            )
        if not (names.length and converter.is_strict):
            read_item(&converter, element)
    return 0
