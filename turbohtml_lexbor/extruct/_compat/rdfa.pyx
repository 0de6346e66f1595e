"""extruct's RDFa: the statements that pyRdfa would make, as rdflib's expanded JSON-LD."""

from cpython.version cimport PY_VERSION_HEX
from libc.stdint cimport uint64_t

from ..._base.characters cimport append_hex
from ..._base.spaces cimport strip
from ..._base.span cimport (
    Span, absent, after, before, byte, byte_at, contains, ends_with, equals, find, find_text, is_digit, is_letter,
    literal, next_token, starts_with, to_str, trim,
)
from ..._base.table cimport Lookup, Table, new_table, table_add, table_get, table_slot
from ..._base.value cimport DICT, LIST, Value, add, build, new_name, new_value, put, put_field, put_text
from ..._base.work cimport (
    Buffer, Work, Workspace, allocate, append_byte, append_literal, append_number, concatenate, contents, lower_case,
    new_buffer, new_workspace, pointer_at, pointer_count, spend, visit,
)
from ..._formats.rdfa.engine cimport (
    EXPANDED, IGNORED, Engine, Host, Local, Mapping, Names, Options, absolute_curie, curie_or_iri_resource, declare,
    establish_subject, expand, has_links, iri_resource, is_name, literal_value, named_resource, present, process_page,
    resource_value,
)
from ..._graph.store cimport (
    BLANK_TERM, IRI_TERM, LITERAL_TERM, STRICT, Statement, Store, Term, iri_term, link_subjects, new_blank, open_store,
    remove_repeats, state, statement_at, statement_count,
)
from ..._html.dom cimport XML, Style, append_attribute, append_escaped, append_outer, plain_style
from ..._html.lexbor cimport Attr, Node
from ..._html.page cimport (
    BELOW_RDFA, BELOW_ROLE, HAS_RDFA, HAS_ROLE, VERSION, Page, attribute, attribute_name, first_attr, id_of, is_element,
    is_text, next_attr, text_of, value_of,
)
from .tree cimport Source, lenient_base_url
from .urljoin cimport urljoin

from ..._formats.rdfa import initial_context
from . import quirks

include "pyrdfa.pxi"

cdef const char* HEX_DIGITS = b"0123456789abcdef"

cdef struct Shaper:
    Work* work
    Store* store
    uint64_t fingerprint
    bint has_datatypes

# The note on each resource.
cdef struct Described:
    Span identifier
    bint is_listed
    bint is_cell  # of a list, and so shown only within it


cdef Described* described(Shaper* shaper, Term* resource) except NULL nogil:
    cdef Buffer label = new_buffer()
    cdef int digit
    if resource.note == NULL:
        resource.note = allocate(shaper.work, sizeof(Described))
        (<Described*>resource.note).identifier = resource.text
        if resource.kind == BLANK_TERM:
            append_literal(shaper.work, &label, b"_:N")
            for digit in reversed(range(16)):
                append_byte(shaper.work, &label, HEX_DIGITS[shaper.fingerprint >> 4 * digit & 15])
            append_number(shaper.work, &label, resource.number, 16)
            (<Described*>resource.note).identifier = contents(&label)
    return <Described*>resource.note


cdef inline uint64_t mixed(uint64_t fingerprint, Span text) noexcept nogil:
    cdef size_t index
    for index in range(min(text.length, 96)):
        fingerprint = (fingerprint ^ text.data[index]) * 0x100000001B3ULL
    return fingerprint


cdef inline bint is_nil(Term* resource) noexcept nogil:
    return resource.kind == IRI_TERM and equals(resource.text, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#nil")


cdef inline Term* rest_of(Term* cell) noexcept nogil:
    """Return the next cell, if this is a blank node with only a first and then a rest."""
    cdef Statement* first = cell.first_about
    if cell.kind != BLANK_TERM or first == NULL or first.next_about == NULL or first.next_about.next_about != NULL:
        return NULL
    if not equals(first.predicate.text, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#first"):
        return NULL
    if not equals(first.next_about.predicate.text, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#rest"):
        return NULL
    return first.next_about.object if first.next_about.object.kind != LITERAL_TERM else NULL


cdef Value* shape_plain(Shaper* shaper, Term* value) except NULL nogil:
    cdef Value* shaped = new_value(shaper.work, DICT)
    if value.kind != LITERAL_TERM:
        put_field(shaped, b"@id", new_name(shaper.work, described(shaper, value).identifier))
        return shaped
    shaper.has_datatypes |= value.datatype != NULL
    put_text(shaper.work, shaped, b"@language", value.language)
    put_text(shaper.work, shaped, b"@type", value.datatype.text if value.datatype != NULL else absent())
    put_text(shaper.work, shaped, b"@value", value.text)
    return shaped


cdef Value* shape_object(Shaper* shaper, Term* value) except NULL nogil:
    cdef Term* cell = value
    cdef Term* slow = cell  # half as far along, to notice a cycle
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
    cell = value
    while not is_nil(cell):
        described(shaper, cell).is_cell = True
        add(members, shape_plain(shaper, cell.first_about.object))
        cell = rest_of(cell)
    return shaped


cdef Value* shape_node(Shaper* shaper, Term* subject) except NULL nogil:
    cdef Value* node = new_value(shaper.work, DICT)
    cdef Table lists = new_table()
    cdef Statement* statement = subject.first_about
    cdef Span key
    cdef bint is_type
    cdef void** slot
    put_text(shaper.work, node, b"@id", described(shaper, subject).identifier)
    while statement != NULL:
        is_type = statement.predicate == shaper.store.rdf_type and statement.object.kind != LITERAL_TERM
        key = literal(b"@type") if is_type else statement.predicate.text
        slot = table_slot(shaper.work, &lists, key)
        if slot[0] == NULL:
            slot[0] = put(node, key, new_value(shaper.work, LIST))
        if is_type:
            add(<Value*>slot[0], new_name(shaper.work, described(shaper, statement.object).identifier))
        else:
            add(<Value*>slot[0], shape_object(shaper, statement.object))
        statement = statement.next_about
    return node


cdef Value* shape_graph(Shaper* shaper, Store* store) except NULL nogil:
    """Return a node for each subject, in the order that they first appear."""
    cdef Value* nodes = new_value(shaper.work, LIST)
    cdef Term* subject
    cdef size_t index
    remove_repeats(store, False)
    link_subjects(store, 0)
    # rdflib's labels are random, so that graphs can be merged. These differ between pages, and repeat for one.
    for index in range(min(statement_count(store), 16)):
        if statement_at(store, index).object.kind == LITERAL_TERM:
            shaper.fingerprint = mixed(shaper.fingerprint, statement_at(store, index).object.text)
    for index in range(statement_count(store)):
        subject = statement_at(store, index).subject
        if not described(shaper, subject).is_listed and not described(shaper, subject).is_cell:
            described(shaper, subject).is_listed = True
            add(nodes, shape_node(shaper, subject))
    return nodes


def read_rdfa(Source source not None, base_url, bint wants_prefixes):
    """Return the nodes, whether any literal has a datatype, and the prefixes that the page declares or uses.

    Typed literals are as written.
    """
    cdef Workspace space = new_workspace(&source.tree.bounds)
    cdef const Page* page = &source.tree.page
    cdef Span base = lenient_base_url(base_url)
    cdef Buffer prefixes = new_buffer()
    cdef Options options = Options(pyrdfa_host(page), base, absent(), False, NULL)
    cdef Store store
    cdef Shaper shaper = Shaper(&space.work, &store, mixed(len(source.tree.source) + 0xCBF29CE484222325, base), False)
    cdef Value* nodes
    if wants_prefixes:
        options.prefix_record = &prefixes
    with nogil:
        open_store(&store, &space.work, STRICT, False)
        process_page(&store, page, &options)
        nodes = shape_graph(&shaper, &store)
    cdef Span* pairs = <Span*>prefixes.data
    cdef size_t index
    used = [(to_str(pairs[index]), to_str(pairs[index + 1])) for index in range(0, prefixes.length // sizeof(Span), 2)]
    return build(&space.work, nodes), shaper.has_datatypes, list(dict.fromkeys(used))
