"""extruct's RDFa: the shared engine with pyRdfa's options, and its statements as rdflib's expanded JSON-LD."""

from cpython.version cimport PY_VERSION_HEX
from libc.stdint cimport uint64_t

from ..._base.lookup cimport Lookup
from ..._base.span cimport (
    Span, absent, after, byte, equals, find_text, is_digit, is_letter, literal, starts_with, to_str,
)
from ..._base.table cimport Table, new_table, table_add, table_get, table_slot
from ..._base.value cimport DICT, LIST, Value, add, build, new_name, new_value, put, put_field, put_text
from ..._base.work cimport (
    Buffer, Work, Workspace, allocate, append, append_byte, append_literal, concatenate, contents, new_buffer,
    new_workspace, pointer_at, pointer_count, spend, visit,
)
from ..._formats.rdfa.engine cimport CORE, CORE_1_0, Options, process_page, standard_options
from ..._formats.rdfa.graph cimport (
    Graph, Object, Resource, Statement, is_type, link_subjects, new_graph, remove_repeats, statement_at,
    statement_count,
)
from ..._formats.rdfa.names cimport Mapping, Names, declare
from ..._html.lexbor cimport LXB_DOM_ATTR_XMLNS, Attr, Node
from ..._html.page cimport VERSION, attribute, first_attr, is_element, is_text, next_attr, text_of, value_of
from ..._html.parser cimport attribute_name
from ..._html.serialize cimport XML, Style, append_attribute, append_escaped, append_outer, plain_style
from .spaces cimport strip
from .tree cimport Source, lenient_base_url
from .urljoin cimport urljoin

from ..._formats.rdfa import initial_context
from . import quirks

cdef Lookup PREFIXES = Lookup({**initial_context.PREFIXES, **quirks.EXTRA_RDFA_PREFIXES})
cdef Lookup NO_PREFIXES = Lookup({})
cdef Lookup TERMS_1_0 = Lookup(
    {term: initial_context.PREFIXES["xhv"] + term for term in quirks.RDFA_1_0_TERMS.split()}
)


cdef int resolve(Work* work, Span base, Span reference, Span* out) except -1 nogil:
    """pyRdfa puts back the `#` or `?` that urljoin drops from the end."""
    reference = strip(reference)
    urljoin(work, base, reference, out)
    cdef byte last = reference.data[reference.length - 1] if reference.length else 0
    if last in b"#?" and (out.length == 0 or out.data[out.length - 1] != last):
        concatenate(work, out[0], after(reference, reference.length - 1), out)
    return 0


cdef inline int append_hex(Work* work, Buffer* out, uint64_t number, int count, const char* digits) except -1 nogil:
    while count:
        count -= 1
        append_byte(work, out, digits[number >> 4 * count & 15])
    return 0


cdef int declare_quoted(Names* names, Span prefix, Span iri, bint is_xmlns) except -1 nogil:
    cdef Buffer quoted = new_buffer()
    cdef size_t index
    cdef byte c
    for index in range(iri.length):
        c = iri.data[index]
        if is_letter(c) or is_digit(c) or c in b"_.-~:/\\?=#":
            append_byte(names.work, &quoted, c)
        else:
            append_byte(names.work, &quoted, c'%')
            append_hex(names.work, &quoted, c, 2, b"0123456789ABCDEF")
    return declare(names, prefix, contents(&quoted), is_xmlns)


cdef int write_namespaces(Work* work, Buffer* out, Node* element, const Style* style, Table* written) except -1 nogil:
    cdef Names* names = <Names*>style.context
    cdef Mapping* mapping
    cdef Attr* attr
    cdef Span name
    cdef size_t index
    for index in range(pointer_count(&names.declared)):
        mapping = <Mapping*>pointer_at(&names.declared, index)
        concatenate(work, literal(b"xmlns:"), mapping.prefix, &name)
        if mapping.is_xmlns and table_add(work, written, name):
            append_attribute(work, out, name, (<Mapping*>table_get(work, &names.mappings, mapping.prefix)).iri, style)
    while is_element(element):
        attr = first_attr(element)
        while attr != NULL:
            visit(work)
            if attr.node.local_name == LXB_DOM_ATTR_XMLNS and table_add(work, written, literal(b"xmlns")):
                append_attribute(work, out, literal(b"xmlns"), value_of(attr), style)
            attr = next_attr(attr)
        visit(work)
        element = element.parent
    return 0


cdef int write_attributes(
    Work* work, Buffer* out, Node* element, const Style* style, bint is_outermost
) except -1 nogil:
    """Namespace declarations first, as rdflib leaves them."""
    cdef Table written = new_table()
    cdef Attr* attr
    cdef int sweep
    for sweep in range(2):
        attr = first_attr(element)
        while attr != NULL:
            if starts_with(attribute_name(attr), b"xmlns") == (sweep == 0):
                append_attribute(work, out, attribute_name(attr), value_of(attr), style)
                if sweep == 0:
                    table_add(work, &written, attribute_name(attr))
            attr = next_attr(attr)
        if sweep == 0 and is_outermost:
            write_namespaces(work, out, element, style, &written)
    return 0


cdef int write_text(Work* work, Buffer* out, Node* node, const Style* style) except -1 nogil:
    # rdflib rewrites the literal with minidom, which escaped quotes in text until Python 3.13.
    return append_escaped(work, out, text_of(node), PY_VERSION_HEX < 0x030D0000, style)


cdef int markup_literal(Names* names, Node* element, bint as_xml, Span* out) except -1 nogil:
    cdef Buffer markup = new_buffer()
    cdef Style style = plain_style(XML)
    cdef Node* child = element.first_child
    if as_xml:
        style.write_attributes = write_attributes
        style.write_text = write_text
        style.context = names
    while child != NULL:
        append_outer(names.work, &markup, child, &style)
        if is_text(child) and child.prev != NULL:  # extruct writes the text after an element twice
            append_outer(names.work, &markup, child, &style)
        child = child.next
    out[0] = contents(&markup)
    return 0


cdef struct Shaper:
    Work* work
    uint64_t fingerprint
    bint has_datatypes

# The note on each resource.
cdef struct Described:
    Span identifier
    bint is_listed
    bint is_cell  # of a list, and so shown only within it


cdef Described* described(Shaper* shaper, Resource* resource) except NULL nogil:
    cdef Buffer label = new_buffer()
    if resource.note == NULL:
        resource.note = allocate(shaper.work, sizeof(Described))
        (<Described*>resource.note).identifier = resource.name
        if resource.is_blank:
            append_literal(shaper.work, &label, b"_:N")
            append_hex(shaper.work, &label, shaper.fingerprint, 16, b"0123456789abcdef")
            append_hex(shaper.work, &label, 0, 16 - min(16, resource.name.length - 3), b"0")
            append(shaper.work, &label, after(resource.name, 3))
            (<Described*>resource.note).identifier = contents(&label)
    return <Described*>resource.note


cdef inline uint64_t mixed(uint64_t fingerprint, Span text) noexcept nogil:
    cdef size_t index
    for index in range(min(text.length, 96)):
        fingerprint = (fingerprint ^ text.data[index]) * 0x100000001B3ULL
    return fingerprint


cdef inline bint is_nil(Resource* resource) noexcept nogil:
    return resource != NULL and equals(resource.name, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#nil")


cdef inline Resource* rest_of(Resource* cell) noexcept nogil:
    """The next cell, if this is a blank node with only a first and then a rest."""
    if cell == NULL or not cell.is_blank or cell.first == NULL or cell.first.next != cell.last:
        return NULL
    if not equals(cell.first.predicate, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#first"):
        return NULL
    if not equals(cell.last.predicate, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#rest"):
        return NULL
    return cell.last.object.resource


cdef Value* shape_plain(Shaper* shaper, const Object* value) except NULL nogil:
    cdef Value* shaped = new_value(shaper.work, DICT)
    if value.resource != NULL:
        put_field(shaped, b"@id", new_name(shaper.work, described(shaper, value.resource).identifier))
        return shaped
    shaper.has_datatypes |= value.datatype.data != NULL
    put_text(shaper.work, shaped, b"@language", value.language)
    put_text(shaper.work, shaped, b"@type", value.datatype)
    put_text(shaper.work, shaped, b"@value", value.text)
    return shaped


cdef Value* shape_object(Shaper* shaper, const Object* value) except NULL nogil:
    cdef Resource* cell = value.resource
    cdef Resource* slow = cell  # half as far along, to notice a ring
    cdef size_t steps = 0
    while rest_of(cell) != NULL and (steps == 0 or cell != slow):
        spend(shaper.work, 4)
        cell = rest_of(cell)
        steps += 1
        slow = rest_of(slow) if steps % 2 == 0 else slow
    if not is_nil(cell):
        return shape_plain(shaper, value)
    cdef Value* shaped = new_value(shaper.work, DICT)
    cdef Value* members = put_field(shaped, b"@list", new_value(shaper.work, LIST))
    cell = value.resource
    while not is_nil(cell):
        described(shaper, cell).is_cell = True
        add(members, shape_plain(shaper, &cell.first.object))
        cell = rest_of(cell)
    return shaped


cdef Value* shape_node(Shaper* shaper, Resource* subject) except NULL nogil:
    cdef Value* node = new_value(shaper.work, DICT)
    cdef Table lists = new_table()
    cdef Statement* statement = subject.first
    cdef Span key
    cdef void** slot
    put_text(shaper.work, node, b"@id", described(shaper, subject).identifier)
    while statement != NULL:
        key = literal(b"@type") if is_type(statement) else statement.predicate
        slot = table_slot(shaper.work, &lists, key)
        if slot[0] == NULL:
            slot[0] = put(node, key, new_value(shaper.work, LIST))
        if is_type(statement):
            add(<Value*>slot[0], new_name(shaper.work, described(shaper, statement.object.resource).identifier))
        else:
            add(<Value*>slot[0], shape_object(shaper, &statement.object))
        statement = statement.next
    return node


cdef Value* shape_graph(Shaper* shaper, Graph* graph) except NULL nogil:
    """A node for each subject, in the order that they first appear."""
    cdef Value* nodes = new_value(shaper.work, LIST)
    cdef Resource* subject
    cdef size_t index
    remove_repeats(graph)
    link_subjects(graph)
    # rdflib's labels are random, so that graphs can be merged. These differ between pages, and repeat for one.
    for index in range(min(statement_count(graph), 16)):
        shaper.fingerprint = mixed(shaper.fingerprint, statement_at(graph, index).object.text)
    for index in range(statement_count(graph)):
        subject = statement_at(graph, index).subject
        if not described(shaper, subject).is_listed and not described(shaper, subject).is_cell:
            described(shaper, subject).is_listed = True
            add(nodes, shape_node(shaper, subject))
    return nodes


def read_rdfa(Source source not None, base_url, bint wants_prefixes):
    """(the nodes, whether any literal has a datatype, the prefixes that the page declares or uses).

    Typed literals are as written.
    """
    cdef Workspace space = new_workspace(&source.tree.bounds)
    cdef Span base = lenient_base_url(base_url), version = attribute(&source.tree.page, source.tree.page.root, VERSION)
    cdef Options options = standard_options(base, absent())
    cdef Shaper shaper = Shaper(&space.work, mixed(len(source.tree.source) + 0xCBF29CE484222325, base), False)
    cdef Graph graph = new_graph(&space.work)
    cdef Buffer prefixes = new_buffer()
    cdef Value* nodes
    options.host = CORE
    options.initial_prefixes = &PREFIXES.table
    options.prefix_record = &prefixes if wants_prefixes else NULL
    options.resolve = resolve
    options.declare = declare_quoted
    options.markup_literal = markup_literal
    if find_text(version, b"RDFa 1.0") < version.length or find_text(version, b"RDFa1.0") < version.length:
        options.host = CORE_1_0
        options.initial_prefixes = &NO_PREFIXES.table
        options.terms = &TERMS_1_0.table
    with nogil:
        process_page(&graph, &source.tree.page, &options)
        nodes = shape_graph(&shaper, &graph)
    cdef Span* pairs = <Span*>prefixes.data
    cdef size_t index
    used = [(to_str(pairs[index]), to_str(pairs[index + 1])) for index in range(0, prefixes.length // sizeof(Span), 2)]
    return build(&space.work, nodes), shaper.has_datatypes, list(dict.fromkeys(used))
