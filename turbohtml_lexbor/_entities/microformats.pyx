"""Microformats as nodes. They are no part of the graph, so these come from the collector's own records."""

cimport cython

from .._base.span cimport Span, absent, ends_with, equals, next_token
from .._base.value cimport DICT, MICROFORMAT_ITEM
from .._base.work cimport Buffer, new_buffer, pointer_at, pointer_count, push_pointer
from .._formats.microformats.reader cimport element_of_item, has_own_properties
from .._html.dom cimport element_offset
from .._html.lexbor cimport Node as Element
from .._html.page cimport class_of, node_at
from .node cimport Node, add_value, in_reading_order, new_node, text_from

from .._vocabulary.schemaorg import property_name
from .microformat_names import OTHER_TYPES, PROPERTIES, PROPERTIES_BY_TYPE, ROOT_ENDINGS, TYPES

cdef frozenset WITHOUT_ENDING = frozenset([*TYPES.values(), "Organization"]).difference(ROOT_ENDINGS)


cdef bint may_have_microformat(const Page* page, frozenset types) except -1:
    cdef Span rest, name = absent()
    cdef size_t index
    cdef bytes ending
    if not WITHOUT_ENDING.isdisjoint(types):
        return True
    for kind, ending in (<dict>ROOT_ENDINGS).items():
        for index in range(pointer_count(&page.classed) if kind in types else 0):
            rest = class_of(node_at(&page.classed, index))
            while next_token(&rest, &name):
                if name.data[0] == c'h' and ends_with(name, ending):
                    return True
    return False


cdef const Value* member(const Value* record, const char* key) noexcept:
    cdef const Value* found = record.first
    while found != NULL and not equals(found.key, key):
        found = found.next
    return found


cdef const Value* first_in(const Value* record, const char* key) noexcept:
    cdef const Value* found = member(record, key)
    return found.first if found != NULL else NULL


cdef str text_of_value(Work* work, const Value* value):
    while value != NULL and value.kind in (DICT, MICROFORMAT_ITEM):
        value = member(value, b"value")
    return text_from(work, value.text) if value != NULL else ""


cdef str first_text(Work* work, const Value* record, const char* name):
    cdef const Value* value = first_in(record, b"properties")
    while value != NULL and not (equals(value.key, name) and value.kind != MICROFORMAT_ITEM):
        value = value.next
    return text_of_value(work, value)


cdef list types_of(Work* work, const Value* record):
    """In schema.org's names. Empty for what is no microformat, but a class such as "h-h" that only looks like one."""
    cdef const Value* name = first_in(record, b"type")
    cdef list written = []
    while name != NULL:
        written.append(text_from(work, name.text))
        name = name.next
    if not has_own_properties(record) and TYPES.keys().isdisjoint(written) and OTHER_TYPES.isdisjoint(written):
        return []
    if written == ["h-card"]:
        organization = first_text(work, record, b"org")
        if organization and organization == first_text(work, record, b"name"):
            return ["Organization"]  # as hCard has it
    return [TYPES.get(kind, kind) for kind in written]


@cython.final
cdef class Reader:
    cdef Work* work
    cdef const Page* page
    cdef Allowance allowance
    cdef dict by_element  # an item that is the value of two properties has a record for each
    cdef list unread  # nodes, with their records in `records`
    cdef Buffer records

    cdef Node node_of(self, const Value* record):
        """None if the record is no microformat."""
        cdef Element* element = element_of_item(record)
        cdef Node node = self.by_element.get(<size_t>element)
        cdef list types = types_of(self.work, record) if node is None else None
        if types:
            node = new_node("microformats", self.allowance, element, element_offset(self.page, element))
            node.types = types
            node.id = node.address = text_of_value(self.work, member(record, b"id")) or None
            self.by_element[<size_t>element] = node
            self.unread.append(node)
            push_pointer(self.work, &self.records, <void*>record)
        return node

    cdef list nodes_of(self, const Value* record):
        """For a record and those after it. In place of one that is no microformat come its children."""
        cdef list nodes = []
        cdef Buffer resumed = new_buffer()
        while record != NULL or resumed.length:
            if record == NULL:
                record = <const Value*>pointer_at(&resumed, pointer_count(&resumed) - 1)
                resumed.length -= sizeof(void*)
                continue
            node = self.node_of(record)
            if node is None:
                push_pointer(self.work, &resumed, record.next)
                record = first_in(record, b"children")
            else:
                nodes.append(node)
                record = record.next
        return nodes

    cdef list read(self, Node node, const Value* record):
        """Fill in a node's properties, and give its children."""
        cdef dict own_names = PROPERTIES_BY_TYPE.get(node.types[0], {})
        cdef const Value* value = first_in(record, b"properties")
        cdef list children = self.nodes_of(first_in(record, b"children"))
        while value != NULL:
            written = text_from(self.work, value.key)
            inner = self.node_of(value) if value.kind == MICROFORMAT_ITEM else None
            if inner is None and value.kind == MICROFORMAT_ITEM:
                children += self.nodes_of(first_in(value, b"children"))
            name = own_names.get(written) or PROPERTIES.get(written) or property_name(written)
            add_value(node, name, text_of_value(self.work, value) if inner is None else inner)
            value = value.next
        return children


cdef list microformat_nodes(Work* work, const Page* page, const Value* items, Allowance allowance):
    if items.first == NULL:
        return []
    cdef Reader reader = Reader.__new__(Reader)
    cdef dict children = {}
    cdef size_t done = 0
    reader.work, reader.page, reader.allowance, reader.by_element, reader.unread = work, page, allowance, {}, []
    cdef list roots = reader.nodes_of(items.first)
    while done < pointer_count(&reader.records):
        node = reader.unread[done]
        children[node] = reader.read(node, <const Value*>pointer_at(&reader.records, done))
        done += 1
    return in_reading_order(roots, children)
