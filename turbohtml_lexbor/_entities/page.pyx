"""Read a page's JSON-LD, Microdata, RDFa and microformats as nodes, and turn nodes into `Entity` records."""

cimport cython
from cpython.object cimport PyObject_GenericSetAttr
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.math cimport isfinite

from .._base.bounds cimport raise_limit
from .._base.span cimport (
    Span, absent, borrow_str, byte, contains, ends_with, equals, next_token, same, span, starts_with_folded, to_str,
    trim,
)
from .._base.table cimport Table, new_table, table_get, table_slot
from .._base.url cimport resolve, scheme_length
from .._base.value cimport DICT, MICROFORMAT_ITEM, Value
from .._base.work cimport (
    Buffer, Work, Workspace, new_buffer, new_workspace, pointer_at, pointer_count, push_pointer, unmetered_workspace,
)
from .._formats.microformats.reader cimport collect_without_markup, element_of_item, has_own_properties
from .._graph.store cimport (
    BLANK_TERM, FROM_JSON_LD, FROM_MICRODATA, FROM_RDFA, IRI_TERM, IS_NUMBER, IS_REVERSE, IS_TENTATIVE, IS_TYPE,
    LITERAL_TERM, REPAIR, Description, Format, Statement, Store, Term, description_at, description_count, open_store,
    schema_org_name, statement_at, statement_count, value_term,
)
from .._html.dom cimport effective_base, element_offset
from .._html.lexbor cimport Node as Element
from .._html.page cimport HAS_TYPEOF, Page, class_of, node_at
from .._html.tree cimport Tree, open_page, wrap
from .._linked_data cimport add_statements
from .node cimport Budget, Node, add_value, cleaned_text, in_reading_order, merge_descriptions, new_node

from decimal import Decimal

from .._base.url import starts_like_url
from .._values.text import Number, decode_references
from .._vocabulary.schemaorg import DOMAINS, PARENTS, RANGES, family, local_name, property_name, type_name
from .entity import Entity
from .microformat_names import OTHER_TYPES, PROPERTIES, PROPERTIES_BY_TYPE, ROOT_ENDINGS, TYPES

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

ITEM_FORMATS = ("json_ld", "microdata", "rdfa", "microformats")  # most trusted first

# Properties whose text may be the id of another node. Under any other, such as `url`, an id is just a URL.
cdef frozenset REFERRING_PROPERTIES = frozenset(
    """about aggregateRating author brand creator hasVariant image isPartOf isVariantOf itemOffered itemReviewed
    location logo mainEntity manufacturer offers organizer performer primaryImageOfPage provider publisher
    seller""".split()
)
# Under these, a JSON-LD string is a URL. The other formats say which of their values are.
cdef frozenset URL_PROPERTIES = frozenset(
    ["image", "item", "logo", "mainEntityOfPage", *[name for name, types in RANGES.items() if types == ("URL",)]]
)
# Under these it is a URL or the name of a thing, as "MIT" is for `license`.
cdef frozenset URL_OR_NAME_PROPERTIES = frozenset(
    [name for name, types in RANGES.items() if "URL" in types and "Text" not in types]
)
# The types that a microformat can have without a root class of their own.
cdef frozenset WITHOUT_ENDING = frozenset([*TYPES.values(), "Organization"]).difference(ROOT_ENDINGS)

cdef Workspace TABLE_MEMORY = unmetered_workspace()
cdef tuple TYPE_NAMES = tuple(PARENTS), PROPERTY_NAMES = tuple(DOMAINS)


cdef Table table_of(tuple names) except *:
    """Map each name's UTF-8 to its str, so that the usual names cost no new object. The table borrows both."""
    cdef Table table = new_table()
    for name in names:
        table_slot(&TABLE_MEMORY.work, &table, borrow_str(name))[0] = <void*>name
    return table


cdef Table KNOWN_TYPES = table_of(TYPE_NAMES), KNOWN_PROPERTIES = table_of(PROPERTY_NAMES)


@cython.final
cdef class PageNodes:
    """What one page describes. Each format is read when it is first asked for.

    It is for one thread, though any number of them may read one Document.
    """

    cdef readonly Tree tree
    cdef URLResolver urls
    cdef Budget budget
    cdef dict by_format

    def __cinit__(self, page, base_url=None, encoding=None, limits=None):
        self.tree = open_page(page, base_url, encoding, limits)
        self.urls = new_url_resolver(self.tree)
        self.budget = Budget.__new__(Budget)
        self.budget.limit = self.tree.bounds.extraction
        self.by_format = {}

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        """Empty the nodes. That frees them now, while they are in the cache, and not in a later collection."""
        cdef Node node
        cdef dict empty = {}
        for nodes in self.by_format.values():
            for node in <list>nodes:
                node.parent, node.properties = None, empty
        self.by_format.clear()

    cpdef list nodes(self, str format):
        """Return a format's nodes, each before those that are written in it, or raise `LimitError`."""
        found = self.by_format.get(format)
        if found is None:
            found = self.by_format[format] = self.read(format)
        return found

    cpdef list find(self, str format, frozenset types):
        """Return those of a format's nodes that have one of these types."""
        if format == "microformats" and format not in self.by_format:
            if not may_have_microformat(&self.tree.page, types):
                return []
        cdef list found = []
        for node in self.nodes(format):
            for name in (<Node>node).types:
                if name in types:
                    found.append(node)
                    break
        return found

    def absolute(self, url) -> str:
        """Resolve a URL against `base_url`, which `<base href>` refines. Without `base_url` it stays as written."""
        return self.urls.absolute(str(url))

    def element(self, Node node not None) -> Element | None:
        """Return the element that describes a node. For JSON-LD that is the script."""
        self.check_owner(node)
        return wrap(self.tree, node.element) if node.element != NULL else None

    def position(self, Node node not None) -> tuple[int, int] | tuple[None, None]:
        """Return the line and column of the `{` or the element that describes a node."""
        self.check_owner(node)
        return self.tree.locate(node.offset)

    cdef int check_owner(self, Node node) except -1:
        if node.budget is not self.budget:
            raise ValueError("the node is from another reading of a page")
        return 0

    cdef list read(self, str format):
        cdef Workspace space = new_workspace(&self.tree.bounds)
        cdef Page* page = &self.tree.page
        cdef Store store
        cdef Value* items
        cdef Span base
        if format == "json_ld":
            return json_ld_nodes(self.fill(&store, space, FROM_JSON_LD), self.urls, self.budget)
        if format == "microdata":
            if not page.items.length:
                return []
            return microdata_nodes(self.fill(&store, space, FROM_MICRODATA), self.urls, self.budget)
        if format == "rdfa":
            if not page.flags & HAS_TYPEOF:
                return []
            return rdfa_nodes(self.fill(&store, space, FROM_RDFA), self.urls, self.budget)
        if format != "microformats":
            raise ValueError(f"{format!r} is not one of {', '.join(ITEM_FORMATS)}")
        with nogil:
            effective_base(&space.work, page, self.tree.base, True, &base)
            items = collect_without_markup(&space.work, page, base)
        return microformat_nodes(&space.work, page, items, self.budget)

    cdef Store* fill(self, Store* store, Workspace space, Format format) except NULL:
        """Open a store with one format's statements, as the page wrote them."""
        with nogil:
            open_store(store, &space.work, REPAIR, True)
            add_statements(store, self.tree, format, NULL)
        return store


@cython.final
@cython.internal
cdef class URLResolver:
    cdef Workspace space
    cdef Span base  # absent if the caller gave none. It borrows from the tree

    cdef str absolute(self, str url):
        if self.base.data == NULL:
            return url
        cdef bytes encoded = None if PyUnicode_IS_ASCII(url) else url.encode(errors="replace")
        cdef Span resolved, written = borrow_str(url) if encoded is None else span(<const byte*>encoded, len(encoded))
        resolve(&self.space.work, self.base, written, &resolved)
        return url if resolved.data == written.data and resolved.length == written.length else to_str(resolved)


cdef URLResolver new_url_resolver(Tree tree):
    cdef URLResolver urls = URLResolver.__new__(URLResolver)
    urls.space = new_workspace(&tree.bounds)
    effective_base(&urls.space.work, &tree.page, tree.base, False, &urls.base)
    # People follow these URLs, so the page may not move them to another kind of scheme.
    if not (starts_with_folded(urls.base, b"http://") or starts_with_folded(urls.base, b"https://")):
        urls.base = tree.base
    return urls


cdef str text_from(Work* work, Span text):
    """Return a text of the page as a str, charged as output. JSON can spell a lone surrogate, which is kept."""
    work.output += text.length
    if work.output > work.budget:
        raise_limit(b"max_extraction", work.budget)
    return PyUnicode_DecodeUTF8(<const char*>text.data, text.length, "surrogatepass") if text.length else ""


# From statements to nodes

cdef str bare_name(Work* work, Span written, const Term* iri, const Table* known, object normalize):
    """Return schema.org's own name, also where a prefix or an alias hides it. Another vocabulary's name stays."""
    cdef void* found = table_get(work, known, written)
    if found != NULL:
        return <str>found
    cdef str expanded, name = text_from(work, written)
    if iri == NULL or iri.kind != IRI_TERM or not scheme_length(iri.text):
        return normalize(name)
    cdef Span local = schema_org_name(iri.text)
    if local.data == NULL:
        expanded = text_from(work, iri.text)
        return local_name(name) if local_name(expanded) == expanded else normalize(name)
    found = table_get(work, known, local)
    if found != NULL:
        return <str>found
    if local.length and contains(written, c':'):
        return normalize(text_from(work, local).rstrip("/")) or name
    return normalize(name)


cdef str property_of(Work* work, const Statement* statement):
    cdef bint is_expanded = statement.format == FROM_RDFA and statement.predicate != NULL
    cdef Span written = statement.predicate.text if is_expanded else statement.name
    return bare_name(work, written, statement.predicate, &KNOWN_PROPERTIES, property_name)


cdef int add_type(Work* work, Node node, const Statement* statement) except -1:
    if statement.object == NULL:  # as for typeof=""
        return 0
    cdef Span written = statement.object.text if statement.format == FROM_RDFA else statement.original_text
    name = bare_name(work, written, statement.object, &KNOWN_TYPES, type_name)
    if name:
        node.types.append(name)
    return 0


cdef object number_from(str text):
    """Return a JSON number in plain digits where those are few, or None for NaN and the infinities."""
    if text.removeprefix("-").isdigit():
        return Number("0" if text == "-0" else text)
    cdef double value = float(text)
    if not isfinite(value):
        return None
    text = repr(value)
    if "e" in text and 1e-18 < abs(value) < 1e30:
        text = format(Decimal(text), "f")
    return Number(text)


cdef object text_value(Work* work, const Statement* statement):
    """Return a statement's value as text, or None if it says nothing."""
    if statement.format != FROM_JSON_LD:
        return text_from(work, value_term(statement).text)
    cdef str text = text_from(work, statement.original_text)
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


cdef list read_descriptions(Store* store, str format, Budget budget, list reverses):
    """Return a node for each description, in page order. Its note points to the node, which the list keeps alive."""
    cdef list nodes = []
    cdef Description* description
    cdef Statement* statement
    cdef Statement* named
    cdef str name = None
    cdef Node node
    cdef size_t index
    for index in range(description_count(store)):
        description = description_at(store, index)
        node = new_node(format, budget, description.element, description.offset)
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


cdef list linked(list nodes, dict by_key, URLResolver urls):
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
            for index in range(len(values) if name in REFERRING_PROPERTIES else 0):
                text = values[index]
                if type(text) is Node:
                    continue
                target = by_key.get(text)
                if target is None and text.startswith(("#", "/")):
                    target = by_key.get(urls.absolute(text))
                if target is not None and target is not node and target.properties:
                    values[index] = target
    return nodes


cdef int take_types(Node node) except -1:
    """Most contexts make `type` an alias of `@type`, so one that could not be read is taken to."""
    if all([type(value) is str for value in node.properties["type"]]):
        node.types = [name for name in map(type_name, node.properties.pop("type")) if name]
    return 0


cdef list json_ld_nodes(Store* store, URLResolver urls, Budget budget):
    cdef list reverses = [], nodes = read_descriptions(store, "json_ld", budget, reverses)
    cdef dict by_key = {}
    cdef Description* description
    cdef Term* subject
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
            node.id = node.key = node.entity_id = text_from(store.work, written)
            subject = description.subject
            if subject != NULL and subject.kind == IRI_TERM and not same(subject.text, written):
                node.key = text_from(store.work, subject.text)
            if urls.base.data != NULL and not scheme_length(written):
                node.entity_id = node.key
    nodes = merge_descriptions(nodes, reverses, by_key)
    if urls.base.data == NULL:  # the graph follows the page's own base, which the caller's results do not
        for node in list(by_key.values()):
            by_key.setdefault(node.id, node)
    return linked(nodes, by_key, urls)


cdef list ordered_and_linked(list nodes, URLResolver urls):
    """Order Microdata or RDFa. A node that another holds is at the top level only if a cycle alone leads to it."""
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
    return linked(nodes, by_key, urls)


cdef list microdata_nodes(Store* store, URLResolver urls, Budget budget):
    """Items with one `itemid` stay apart, as the HTML Standard has them."""
    cdef list reverses = [], nodes = read_descriptions(store, "microdata", budget, reverses)
    cdef Description* description
    cdef Node node
    cdef size_t index
    for index in range(description_count(store)):
        description = description_at(store, index)
        if description.id.data != NULL:
            node = nodes[index]
            node.id = node.entity_id = text_from(
                store.work, description.subject.text if description.subject.kind == IRI_TERM else description.id
            )
    nodes = ordered_and_linked(nodes, urls)
    for node, name, value in reverses:
        add_value(node, name, value)
    return nodes


cdef inline bint gives_type(const Store* store, const Statement* statement) noexcept:
    """Return whether the statement comes from typeof, or has rdf:type as its property."""
    if statement.flags & IS_TYPE:
        return True
    return statement.predicate == store.rdf_type and statement.object.kind != LITERAL_TERM


cdef list rdfa_nodes(Store* store, URLResolver urls, Budget budget):
    """Return a node for each typed resource, and for each blank one that they lead to. A term's note is its node."""
    cdef list nodes = []
    cdef Statement* statement
    cdef Node node, inner
    cdef size_t index
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        if gives_type(store, statement) and statement.subject.note == NULL:
            nodes.append(resource_node(store, statement, budget))
    cdef size_t typed_count = len(nodes)
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        if statement.subject.kind == BLANK_TERM and statement.subject.note == NULL:
            nodes.append(resource_node(store, statement, budget))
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
    return ordered_and_linked(in_reading_order(nodes[:typed_count], {}), urls)


cdef Node resource_node(Store* store, const Statement* statement, Budget budget):
    cdef Term* subject = statement.subject
    cdef Node node = new_node("rdfa", budget, statement.element, statement.name_offset)
    if subject.kind == IRI_TERM and subject.text.length:
        node.id = node.entity_id = text_from(store.work, subject.text)
    subject.note = <void*>node
    return node


# From microformats to nodes

cdef bint may_have_microformat(const Page* page, frozenset types) except -1:
    """Return False if the page's classes rule these types out, which is far quicker than reading its microformats."""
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
    """Return schema.org's names for the types, or none for a class such as "h-h" that only looks like a root."""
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
@cython.internal
cdef class MicroformatReader:
    cdef Work* work
    cdef const Page* page
    cdef Budget budget
    cdef dict by_element  # an item that is the value of two properties has a record for each
    cdef list unread  # nodes, with their records in `records`
    cdef Buffer records

    cdef Node node_of(self, const Value* record):
        """Return the record's node, or None if it is no microformat."""
        cdef Element* element = element_of_item(record)
        cdef Node node = self.by_element.get(<size_t>element)
        cdef list types = types_of(self.work, record) if node is None else None
        if types:
            node = new_node("microformats", self.budget, element, element_offset(self.page, element))
            node.types = types
            node.id = node.entity_id = text_of_value(self.work, member(record, b"id")) or None
            self.by_element[<size_t>element] = node
            self.unread.append(node)
            push_pointer(self.work, &self.records, <void*>record)
        return node

    cdef list nodes_of(self, const Value* record):
        """Return the nodes of a record and of those after it. One that is no microformat gives its children."""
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
        """Fill in a node's properties, and return its children."""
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


cdef list microformat_nodes(Work* work, const Page* page, const Value* items, Budget budget):
    """Return the nodes of the collector's own records, since microformats make no statements."""
    if items.first == NULL:
        return []
    cdef MicroformatReader reader = MicroformatReader.__new__(MicroformatReader)
    cdef dict children = {}
    cdef size_t done = 0
    reader.work, reader.page, reader.budget, reader.by_element, reader.unread = work, page, budget, {}, []
    cdef list roots = reader.nodes_of(items.first)
    while done < pointer_count(&reader.records):
        node = reader.unread[done]
        children[node] = reader.read(node, <const Value*>pointer_at(&reader.records, done))
        done += 1
    return in_reading_order(roots, children)


# From nodes to entities

def read_entities(page, str type not None, base_url, encoding, limits) -> list[Entity]:
    """Return the entities that have this type or a subtype. "Thing" stands for any type, in any vocabulary."""
    cdef PageNodes source = PageNodes(page, base_url, encoding, limits)
    cdef list wanted = []
    with source:
        for format in ITEM_FORMATS:
            if type == "Thing":
                wanted += [node for node in source.nodes(format) if (<Node>node).types]
            else:
                wanted += source.find(format, family(type))
        return entities_of(source, wanted)


cdef list entities_of(PageNodes source, list wanted):
    """Make one entity for each of these nodes and for each that they lead to. It takes over the node's containers."""
    cdef list values, reached = []
    cdef list entities = [entity_of(source.tree, <Node>each, reached) for each in wanted]
    cdef Node node
    cdef Py_ssize_t index
    cdef bint has_blanks, is_json
    for node in reached:  # which grows
        has_blanks, is_json = False, node.format == "json_ld"
        for name, values in node.properties.items():
            for index in range(len(values)):
                value = values[index]
                if type(value) is Node:
                    values[index] = entity_of(source.tree, <Node>value, reached)
                else:
                    text = json_text(source.urls, name, str(value)) if is_json else cleaned_text(<str>value, False)
                    values[index] = text
                    has_blanks |= not text
        if has_blanks:
            remove_blanks(node.properties)
    return entities


cdef object entity_of(Tree tree, Node node, list reached):
    """Return a node's entity, which is its note. A new one has the node's values, and the node joins `reached`."""
    if node.note is None:
        line, column = tree.locate(node.offset)
        # This does the work of the frozen dataclass's __init__ in a fifth of its time.
        node.note = entity = Entity.__new__(Entity)
        PyObject_GenericSetAttr(entity, "types", node.types)
        PyObject_GenericSetAttr(entity, "id", node.entity_id)
        PyObject_GenericSetAttr(entity, "properties", node.properties)
        PyObject_GenericSetAttr(entity, "format", node.format)
        PyObject_GenericSetAttr(entity, "line", line)
        PyObject_GenericSetAttr(entity, "column", column)
        reached.append(node)
    return node.note


cdef int remove_blanks(dict properties) except -1:
    for name, values in list(properties.items()):
        values[:] = [value for value in <list>values if type(value) is not str or value]
        if not values:
            del properties[name]
    return 0


cdef str json_text(URLResolver urls, str name, str text):
    """Clean a JSON-LD string, or resolve it if it is a URL."""
    cdef bint may_be_url
    if name in URL_PROPERTIES:
        may_be_url = text != "false" and text != "true"  # by which WordPress says that there is no image
    else:
        may_be_url = name in URL_OR_NAME_PROPERTIES and starts_like_url(text)
    if may_be_url:
        url = text.strip()
        if is_one_word(url) or (urls.base.data != NULL and is_url_with_spaces(url)):
            return urls.absolute(decode_references(url) if ";" in url else url)
    return cleaned_text(text, True)


cdef bint is_one_word(str text) noexcept:
    cdef Py_UCS4 c
    for c in text:
        if not 0x20 < c < 0x7F and c.isspace():
            return False
    return len(text) > 0


cdef bint is_url_with_spaces(str text) except -1:
    """A URL may have a space in a file's name, or be broken across lines. A list of URLs does not count."""
    return starts_like_url(text) and "://" not in text[6:] and " /" not in text
