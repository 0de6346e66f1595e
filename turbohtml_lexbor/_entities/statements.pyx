"""From the graph's statements to nodes: bare names, values as written, and references followed."""

from libc.math cimport isfinite

from .._base.span cimport Span, borrow_str, contains, trim
from .._base.table cimport Table, new_table, table_get, table_slot
from .._base.url cimport scheme_length
from .._base.work cimport Work, Workspace, unmetered_workspace
from .._graph.store cimport (
    BLANK_TERM, FROM_JSON_LD, FROM_RDFA, IRI_TERM, IS_NUMBER, IS_REVERSE, IS_TENTATIVE, IS_TYPE, LITERAL_TERM,
    Description, Statement, Term, description_at, description_count, schema_org_name, statement_at, statement_count,
    value_term,
)
from .merging cimport merged
from .node cimport Node, add_value, in_reading_order, new_node, text_from

from .._values.text import Number
from .._vocabulary import schemaorg

cdef Workspace MEMORY = unmetered_workspace()
cdef list KEPT = []


cdef Table table_of(names) except *:
    """From each name's UTF-8 to its str, so that the usual names cost no new object."""
    cdef Table table = new_table()
    for name in names:
        KEPT.append(name)
        table_slot(&MEMORY.work, &table, borrow_str(name))[0] = <void*>name
    return table


cdef Table TYPES = table_of(schemaorg.PARENTS), PROPERTIES = table_of(schemaorg.DOMAINS)
cdef object local_name = schemaorg.local_name, type_name = schemaorg.type_name, property_name = schemaorg.property_name

# Properties whose text may be the id of another node. Under any other, such as `url`, an id is just an address.
cdef frozenset REFERRING = frozenset(
    """about aggregateRating author brand creator hasVariant image isPartOf isVariantOf itemOffered itemReviewed
    location logo mainEntity manufacturer offers organizer performer primaryImageOfPage provider publisher
    seller""".split()
)


cdef str bare_name(Work* work, Span written, const Term* iri, const Table* known, object respell):
    """schema.org's own spelling, also where a prefix or an alias hides it. Another vocabulary's name stays."""
    cdef void* found = table_get(work, known, written)
    if found != NULL:
        return <str>found
    cdef str expanded, name = text_from(work, written)
    if iri == NULL or iri.kind != IRI_TERM or not scheme_length(iri.text):
        return respell(name)
    cdef Span local = schema_org_name(iri.text)
    if local.data == NULL:
        expanded = text_from(work, iri.text)
        return local_name(name) if local_name(expanded) == expanded else respell(name)
    found = table_get(work, known, local)
    if found != NULL:
        return <str>found
    if local.length and contains(written, c':'):
        return respell(text_from(work, local).rstrip("/")) or name
    return respell(name)


cdef str property_of(Work* work, const Statement* statement):
    cdef bint is_expanded = statement.format == FROM_RDFA and statement.predicate != NULL
    cdef Span written = statement.predicate.text if is_expanded else statement.name
    return bare_name(work, written, statement.predicate, &PROPERTIES, property_name)


cdef int add_type(Work* work, Node node, const Statement* statement) except -1:
    if statement.object == NULL:  # as for typeof=""
        return 0
    cdef Span written = statement.object.text if statement.format == FROM_RDFA else statement.spelling
    name = bare_name(work, written, statement.object, &TYPES, type_name)
    if name:
        node.types.append(name)
    return 0


cdef object number_from(str text):
    """In plain digits where those are few. None for NaN and the infinities, which say nothing."""
    if text.removeprefix("-").isdigit():
        return Number("0" if text == "-0" else text)
    cdef double value = float(text)
    if not isfinite(value):
        return None
    text = repr(value)
    if "e" in text and 1e-18 < abs(value) < 1e30:
        from decimal import Decimal

        text = format(Decimal(text), "f")
    return Number(text)


cdef object text_value(Work* work, const Statement* statement):
    """None for one that says nothing."""
    if statement.format != FROM_JSON_LD:
        return text_from(work, value_term(statement).text)
    cdef str text = text_from(work, statement.spelling)
    return number_from(text) if statement.flags & IS_NUMBER else text or None


cdef int add_statement(Work* work, Node node, str name, Statement* statement, list reverses) except -1:
    cdef Node inner
    if statement.nested == NULL:
        value = text_value(work, statement)
        if value is not None and not statement.flags & IS_REVERSE:
            add_value(node, name, value)
    elif statement.flags & IS_REVERSE:
        reverses.append((<Node>statement.nested.note, name, node))
    else:
        inner = <Node>statement.nested.note
        add_value(node, name, inner)
        inner.parent, inner.role = node, name
    return 0


cdef list read_descriptions(Store* store, str format, Allowance allowance, list reverses):
    """A node for each description, in page order. A description's note is its node, which the list keeps alive."""
    cdef list nodes = []
    cdef Description* description
    cdef Statement* statement
    cdef Statement* named
    cdef str name = None
    cdef Node node
    cdef size_t index
    for index in range(description_count(store)):
        description = description_at(store, index)
        node = new_node(format, allowance, description.element, description.offset)
        description.note = <void*>node
        nodes.append(node)
    for index in range(description_count(store)):
        node = nodes[index]
        statement, named = description_at(store, index).first, NULL
        while statement != NULL:
            if statement.flags & IS_TYPE:
                add_type(store.work, node, statement)
            elif statement.name.length:
                if named == NULL or statement.name.data != named.name.data:  # the members of an array share one
                    name, named = property_of(store.work, statement), statement
                add_statement(store.work, node, name, statement, reverses)
            statement = statement.next
    return nodes


cdef list linked(list nodes, dict by_key, Addresses addresses):
    """Replace each text that is another node's id with that node."""
    cdef Node node, target
    cdef list values
    cdef Py_ssize_t index
    for node in nodes:
        if len(node.types) > 1:
            node.types = list(dict.fromkeys(node.types))
        if not by_key:
            continue
        for name, values in node.properties.items():
            for index in range(len(values) if name in REFERRING else 0):
                text = values[index]
                if type(text) is Node:
                    continue
                target = by_key.get(text)
                if target is None and text.startswith(("#", "/")):
                    target = by_key.get(addresses.absolute(text))
                if target is not None and target is not node and target.properties:
                    values[index] = target
    return nodes


cdef int take_types(Node node) except -1:
    """Most contexts make `type` an alias of `@type`, so one that could not be read is taken to."""
    if all([type(value) is str for value in node.properties["type"]]):
        node.types = [name for name in map(type_name, node.properties.pop("type")) if name]
    return 0


cdef list json_ld_nodes(Store* store, Addresses addresses, Allowance allowance):
    cdef list reverses = [], nodes = read_descriptions(store, "json_ld", allowance, reverses)
    cdef dict by_key = {}
    cdef Description* description
    cdef Span written
    cdef Node node
    cdef size_t index
    for index in range(description_count(store)):
        description = description_at(store, index)
        node = nodes[index]
        if not node.types and "type" in node.properties:
            take_types(node)
        written = trim(description.id)
        if written.length:
            node.id = node.key = node.address = text_from(store.work, written)
            if description.subject != NULL and description.subject.kind == IRI_TERM:
                node.key = text_from(store.work, description.subject.text)
            if addresses.base.data != NULL and not scheme_length(written):
                node.address = node.key
    nodes = merged(nodes, reverses, by_key)
    if addresses.base.data == NULL:  # the graph follows the page's own base, which the caller's results do not
        for node in list(by_key.values()):
            by_key.setdefault(node.id, node)
    return linked(nodes, by_key, addresses)


cdef list ordered_and_linked(list nodes, Addresses addresses):
    """For a format of elements. A node that another holds is at the top level only if a cycle alone leads to it."""
    cdef set held = set()
    cdef dict by_key = {}
    cdef Node node
    for node in nodes:
        node.parent = node.role = None
        for values in node.properties.values():
            for value in <list>values:
                if type(value) is Node and value is not node:
                    held.add(value)
    nodes = in_reading_order([node for node in nodes if node not in held] + nodes, {})
    for node in nodes:
        if node.id:
            by_key.setdefault(node.id, node)
    return linked(nodes, by_key, addresses)


cdef list microdata_nodes(Store* store, Addresses addresses, Allowance allowance):
    """Items with one `itemid` stay apart, as the HTML Standard has them."""
    cdef list reverses = [], nodes = read_descriptions(store, "microdata", allowance, reverses)
    cdef Description* description
    cdef Node node
    cdef size_t index
    for index in range(description_count(store)):
        description = description_at(store, index)
        if description.id.data != NULL:
            node = nodes[index]
            node.id = node.address = text_from(
                store.work, description.subject.text if description.subject.kind == IRI_TERM else description.id
            )
    nodes = ordered_and_linked(nodes, addresses)
    for node, name, value in reverses:
        add_value(node, name, value)
    return nodes


cdef inline bint gives_type(const Store* store, const Statement* statement) noexcept:
    """By typeof, or by rdf:type as a property."""
    if statement.flags & IS_TYPE:
        return True
    return statement.predicate == store.rdf_type and statement.object.kind != LITERAL_TERM


cdef list rdfa_nodes(Store* store, Addresses addresses, Allowance allowance):
    """A node for each typed resource, and for each blank one that they lead to. A resource's note is its node."""
    cdef list nodes = []
    cdef Statement* statement
    cdef Node node, inner
    cdef size_t index
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        if gives_type(store, statement) and statement.subject.note == NULL:
            nodes.append(resource_node(store, statement, allowance))
    cdef size_t typed_count = len(nodes)
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        if statement.subject.kind == BLANK_TERM and statement.subject.note == NULL:
            nodes.append(resource_node(store, statement, allowance))
    cdef set untyped = set(nodes[typed_count:])
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        if statement.subject.note == NULL:
            continue
        node = <Node>statement.subject.note
        inner = <Node>statement.object.note if statement.object != NULL and statement.object.note != NULL else None
        if gives_type(store, statement):
            add_type(store.work, node, statement)
        elif not statement.flags & IS_TENTATIVE or (inner is not None and inner not in untyped):  # not rel="nofollow"
            name = property_of(store.work, statement)
            add_value(node, name, text_from(store.work, statement.object.text) if inner is None else inner)
    return ordered_and_linked(in_reading_order(nodes[:typed_count], {}), addresses)


cdef Node resource_node(Store* store, const Statement* statement, Allowance allowance):
    cdef Term* subject = statement.subject
    cdef Node node = new_node("rdfa", allowance, statement.element, statement.name_offset)
    if subject.kind == IRI_TERM and subject.text.length:
        node.id = node.address = text_from(store.work, subject.text)
    subject.note = <void*>node
    return node
