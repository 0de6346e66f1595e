"""Read the syntaxes that stand in single tags as extruct does: OpenGraph, Dublin Core and JSON-LD."""

from ..._base.span cimport Span, absent, after, equals, find_text, or_empty, past_last, trim
from ..._base.table cimport Lookup, look_up
from ..._base.value cimport DICT, LIST, TUPLE, Value, add, build, new_text, new_value, put, put_field, put_text
from ..._base.work cimport Buffer, Work, Workspace, lower_case, new_buffer, new_workspace, pointer_count, spend
from ..._formats.json_ld.collect cimport REPAIRS, Block, decode_block, read_blocks
from ..._html.lexbor cimport LXB_TAG_HEAD, LXB_TAG_LINK, Attr, Node
from ..._html.page cimport (
    CONTENT, HREF, NAME_ATTRIBUTE, PREFIX, PROPERTY, REL, Page, attribute, attribute_name, element_cost, first_attr,
    next_attr, node_at, value_of,
)
from .tree cimport Source, is_in_scope

from ..._base.errors import LimitError
from . import quirks

cdef str ELEMENTS_IRI = "http://purl.org/dc/elements/1.1/"
cdef str TERMS_IRI = "http://purl.org/dc/terms/"
cdef Lookup ELEMENTS = Lookup({name: ELEMENTS_IRI + name for name in quirks.DUBLIN_CORE_ELEMENTS.split()})
cdef Lookup TERMS = Lookup({name.lower(): TERMS_IRI + name for name in quirks.DUBLIN_CORE_TERMS.split()})


cdef Value* new_group(Work* work, Value* groups, Node* head) except NULL nogil:
    cdef Value* group = add(groups, new_value(work, TUPLE))
    spend(work, element_cost(head) if head != NULL else 0)
    add(group, new_text(work, or_empty(attribute(head, PREFIX) if head != NULL else absent())))
    return add(group, new_value(work, LIST))


def read_property_metas(Source source not None):
    """Return the root's `prefix` and groups, each of a head's `prefix` and the (property, content) of its metas.

    The first group is of the metas that are not directly in a head, and has the first head's `prefix`.
    """
    cdef Workspace space = new_workspace(&source.tree.bounds)
    cdef Work* work = &space.work
    cdef const Page* page = &source.tree.page
    cdef Node* head = page.root.first_child
    cdef Node* meta
    cdef Value* found
    cdef Value* groups
    cdef Value* strays
    cdef Value* in_head = NULL
    cdef Value* pair
    cdef size_t index
    with nogil:
        found = new_value(work, TUPLE)
        add(found, new_text(work, or_empty(attribute(page.root, PREFIX))))
        groups = add(found, new_value(work, LIST))
        while head != NULL and head.local_name != LXB_TAG_HEAD:
            head = head.next
        strays = new_group(work, groups, head)
        head = NULL
        for index in range(pointer_count(&page.metas)):
            meta = node_at(&page.metas, index)
            if attribute(meta, PROPERTY).data == NULL or attribute(meta, CONTENT).data == NULL:
                continue
            if meta.parent.local_name == LXB_TAG_HEAD and meta.parent != head:
                head = meta.parent
                in_head = new_group(work, groups, head)
            pair = add(in_head if meta.parent == head else strays, new_value(work, TUPLE))
            add(pair, new_text(work, attribute(meta, PROPERTY)))
            add(pair, new_text(work, attribute(meta, CONTENT)))
    return build(work, found)


cdef int add_described(Work* work, Node* element, Span name, Value* elements, Value* terms) except -1 nogil:
    """Any name counts whose last part is Dublin Core's, so a plain "description" does."""
    lower_case(work, after(or_empty(name), past_last(name, c'.')), &name)
    cdef Span iri = look_up(&ELEMENTS.table, name)
    cdef Value* group = elements if iri.data != NULL else terms
    cdef Attr* attr = first_attr(element)
    if iri.data == NULL:
        iri = look_up(&TERMS.table, name)
    if iri.data == NULL:
        return 0
    cdef Value* described = add(group, new_value(work, DICT))
    while attr != NULL:
        put(described, attribute_name(attr), new_text(work, value_of(attr)))
        attr = next_attr(attr)
    return put_text(work, described, b"URI", iri)


def read_dublin_core(Source source not None):
    """Return extruct's one object, but with the whole `rel` for each key of `namespaces`."""
    cdef Workspace space = new_workspace(&source.tree.bounds)
    cdef Work* work = &space.work
    cdef const Page* page = &source.tree.page
    cdef Value* found
    cdef Value* namespaces
    cdef Value* elements
    cdef Value* terms
    cdef Node* node
    cdef Span rel, iri
    cdef size_t index
    with nogil:
        found = new_value(work, DICT)
        namespaces = put_field(found, b"namespaces", new_value(work, DICT))
        elements = put_field(found, b"elements", new_value(work, LIST))
        terms = put_field(found, b"terms", new_value(work, LIST))
        for index in range(pointer_count(&page.metas)):
            node = node_at(&page.metas, index)
            add_described(work, node, attribute(node, NAME_ATTRIBUTE), elements, terms)
        for index in range(pointer_count(&page.links)):
            node = node_at(&page.links, index)
            if node.local_name != LXB_TAG_LINK:
                continue
            rel, iri = attribute(node, REL), trim(attribute(node, HREF))
            add_described(work, node, rel, elements, terms)
            if find_text(rel, b"schema") < rel.length and (
                equals(iri, b"http://purl.org/dc/terms/") or equals(iri, b"http://purl.org/dc/elements/1.1/")
            ):
                put(namespaces, rel, new_text(work, iri))
    return build(work, found)


def read_json_ld(Source source not None, on_failure):
    """Return every value that is not empty.

    `on_failure` is called with the ValueError of each block that cannot be read.
    """
    cdef Workspace space = new_workspace(&source.tree.bounds)
    cdef Buffer blocks = new_buffer()
    cdef size_t index, max_depth = source.tree.bounds.json_depth
    cdef const Block* block
    cdef list found = []
    read_blocks(&space.work, &source.tree.page, max_depth, REPAIRS, &blocks)
    for index in range(blocks.length // sizeof(Block)):
        block = <const Block*>blocks.data + index
        if source.scope != source.tree.page.root and not is_in_scope(source, block.script):
            continue
        try:
            values = decode_block(&space.work, block, max_depth)
        except LimitError:  # which is about the page, not the block
            raise
        except ValueError as error:
            on_failure(error)
            continue
        for value in values:
            if type(value) is list:
                found.extend(filter(None, value))
            elif type(value) is dict and value:
                found.append(value)
    return found
