"""Read the syntaxes that stand in single tags as extruct does: OpenGraph, Dublin Core and JSON-LD."""

from ..._base.span cimport Span, after, equals, find_text, or_empty, past_last, to_str, trim
from ..._base.table cimport Lookup, look_up
from ..._base.value cimport DICT, LIST, Value, add, build, new_text, new_value, put, put_field, put_text, shared_name
from ..._base.work cimport Buffer, Work, Workspace, lower_case, new_buffer, new_workspace, pointer_count
from ..._formats.json_ld.collect cimport REPAIRS, Block, block_at, block_count, decode_block, read_blocks
from ..._html.lexbor cimport LXB_TAG_HEAD, LXB_TAG_LINK, Attr, Node
from ..._html.page cimport (
    CONTENT, HREF, NAME_ATTRIBUTE, PREFIX, PROPERTY, REL, Page, attribute, attribute_name, first_attr, next_attr,
    node_at, value_of,
)
from .tree cimport Source, first_head, is_in_scope

import re

from ..._base.errors import LimitError
from . import quirks

cdef str ELEMENTS_IRI = "http://purl.org/dc/elements/1.1/"
cdef str TERMS_IRI = "http://purl.org/dc/terms/"
cdef Lookup ELEMENTS = Lookup({name: ELEMENTS_IRI + name for name in quirks.DUBLIN_CORE_ELEMENTS.split()})
cdef Lookup TERMS = Lookup({name.lower(): TERMS_IRI + name for name in quirks.DUBLIN_CORE_TERMS.split()})
cdef object DECLARATION = re.compile(r"\b(\w+):\s*(\S+)")

cdef enum:
    # Each head's object repeats the root's namespaces. Heads that would take those past this join the last object.
    MOST_NAMESPACES = 10_000


cpdef dict declared_namespaces(str prefix_attribute):
    return dict(DECLARATION.findall(prefix_attribute)) if prefix_attribute else {}


cdef dict new_opengraph_object(dict inherited, Node* head):
    cdef dict own = declared_namespaces(to_str(attribute(head, PREFIX))) if head != NULL else {}
    return {"namespace": inherited | own, "properties": []}


cdef int add_opengraph_tag(dict found, tuple tag, bint in_head) except -1:
    cdef dict namespaces = found["namespace"], usual = quirks.OPENGRAPH_NAMESPACES
    prefix = tag[0].partition(":")[0]
    if prefix in usual:
        namespaces[prefix] = usual[prefix]
    # In the body, a property in any other declared namespace is ordinary RDFa.
    if prefix in namespaces and (in_head or "ogp.me/" in namespaces[prefix]):
        found["properties"].append(tag)
    return 0


def read_opengraph(Source source not None):
    """Return an object for each head with tags. Tags that are not directly in a head go at the end of the last."""
    cdef const Page* page = &source.tree.page
    cdef dict inherited = declared_namespaces(to_str(attribute(page.root, PREFIX)))
    cdef list objects = [], strays = []
    cdef Node* head = NULL
    cdef Node* meta
    cdef Span key, content
    cdef size_t index
    for index in range(pointer_count(&page.metas)):
        meta = node_at(&page.metas, index)
        key, content = attribute(meta, PROPERTY), attribute(meta, CONTENT)
        if key.data == NULL or content.data == NULL:
            continue
        if meta.parent != head and meta.parent.local_name == LXB_TAG_HEAD:
            if len(objects) <= MOST_NAMESPACES // (1 + len(inherited)):
                head = meta.parent
                objects.append(new_opengraph_object(inherited, head))
        tag = (shared_name(key), to_str(content))
        if meta.parent == head:
            add_opengraph_tag(objects[len(objects) - 1], tag, True)
        else:
            strays.append(tag)
    objects = [found for found in objects if found["properties"]]
    last = objects.pop() if objects else new_opengraph_object(inherited, first_head(page))
    for tag in strays:
        add_opengraph_tag(last, tag, False)
    return [*objects, last] if last["properties"] else objects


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
    """Return a list of extruct's one object."""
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
    described = build(work, found)
    described["namespaces"] = {key.replace("schema.", ""): value for key, value in described["namespaces"].items()}
    return [described]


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
    for index in range(block_count(&blocks)):
        block = block_at(&blocks, index)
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
