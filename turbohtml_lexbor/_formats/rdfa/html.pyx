"""HTML+RDFa 1.1: what HTML, as a host language, adds to RDFa Core. The rules are those of its section 3.1."""

from ..._base.span cimport Span, absent, contains, equals, literal, next_token, starts_with, trim
from ..._base.table cimport Lookup, Table, new_table, table_add, table_get
from ..._base.url cimport resolve
from ..._base.value cimport LIST, LITERAL, PROPERTIES, RDFA_ITEM, TRIPLE, Value, add, new_name, new_text, new_value, put
from ..._base.work cimport (
    Buffer, Work, allocate, append, append_byte, check_item_depth, concatenate, contents, new_buffer, pointer_at,
    pointer_count, push, push_pointer, spend, top, visit,
)
from ..._graph.store cimport (
    BLANK_TERM, IRI_TERM, IS_TENTATIVE, IS_TYPE, LITERAL_TERM, STRICT, Description, Statement, Store, Term, describe,
    description_at, description_count, iri_term, link_subjects, nest, open_store, remove_repeats, statement_at,
    statement_count, term_name, time_datatype,
)
from ..._html.dom cimport (
    HTML, XML, Style, append_attribute, append_attributes, append_inner, effective_base, plain_style,
)
from ..._html.lexbor cimport LXB_NS_MATH, LXB_NS_SVG, LXB_TAG_BODY, LXB_TAG_HEAD, LXB_TAG_TIME, Attr, Node
from ..._html.page cimport (
    ABOUT, BELOW_RDFA, HAS_RDFA, HAS_TYPEOF, HREF, RESOURCE, SRC, Page, attribute, attribute_name, element_cost,
    first_attr, next_attr,
)
from .engine cimport (
    Engine, Host, Local, Mapping, Names, Options, declare, establish_subject, expand, literal_value, present,
    process_page, resource_value,
)

from . import initial_context

include "views.pxi"

cdef Lookup PREFIXES = Lookup(initial_context.PREFIXES)
cdef Lookup TERMS = Lookup(initial_context.TERMS)


cdef int drop_terms(Work* work, Span* names) except -1 nogil:
    """Beside property, only the CURIEs and IRIs of a rel or rev count, and one that has none is as good as absent."""
    cdef Buffer kept = new_buffer()
    cdef Span name = absent()
    while next_token(names, &name):
        if contains(name, c':'):
            append(work, &kept, name)
            append_byte(work, &kept, c' ')
    names[0] = contents(&kept) if kept.length else absent()
    return 0


cdef int prepare(Engine* engine, Local* local) except -1 nogil:
    if present(local.at.xml_lang) or present(local.at.lang):
        local.context.language = trim(local.at.xml_lang if present(local.at.xml_lang) else local.at.lang)
    if present(local.at.property):
        drop_terms(engine.work, &local.at.rel)
        drop_terms(engine.work, &local.at.rev)
    if local.element.local_name in (LXB_TAG_HEAD, LXB_TAG_BODY):
        local.stands_for_parent = True
    return 0


cdef Term* property_value(Engine* engine, Local* local) except NULL nogil:
    """datetime stands in for content, and it and the text of <time> are typed by their form."""
    cdef Span text = local.at.content if present(local.at.content) else local.at.datetime, datatype = absent()
    cdef Term* value = NULL if present(text) else resource_value(engine, local)
    if value != NULL:
        return value
    value = literal_value(engine, local, text, absent())
    if present(local.at.datetime) or local.element.local_name == LXB_TAG_TIME:
        if not present(local.at.content) and not present(local.at.datatype):
            datatype = time_datatype(value.text)
    if present(datatype):
        value.datatype = iri_term(engine.store, datatype)
        value.language = absent()
    return value


cdef Host HTML_HOST = Host(
    &PREFIXES.table, &TERMS.table, HAS_RDFA | BELOW_RDFA, resolve, declare, prepare, establish_subject, expand,
    property_value, markup_literal,
)


cdef Span written_id(const Node* element) noexcept nogil:
    cdef Span written = attribute(element, ABOUT)
    if not present(written):
        written = attribute(element, RESOURCE)
    if not present(written):
        written = attribute(element, HREF)
    return written if present(written) else attribute(element, SRC)


cdef int describe_subjects(Store* store, size_t start) except -1 nogil:
    """Gather the statements from index `start` on into a description for each subject, the typed subjects first.

    A value is nested if it is blank, or typed by the element that gives it. Meanwhile a subject's note is its
    description, and a description's is its index.
    """
    cdef size_t index, first_description = description_count(store)
    cdef Description* description
    cdef Description* inner
    cdef Statement* statement
    cdef bint wants_types
    for wants_types in (True, False):
        for index in range(start, statement_count(store)):
            statement = statement_at(store, index)
            if statement.subject.note == NULL and (statement.flags & IS_TYPE or not wants_types):
                description = describe(store, statement.subject, NULL, statement.element, statement.name_offset)
                statement.subject.note = description
                description.note = <void*>description_count(store)
                if wants_types and statement.subject.kind == IRI_TERM:
                    spend(store.work, element_cost(statement.element))
                    description.id = written_id(statement.element)
    for index in range(start, statement_count(store)):
        statement = statement_at(store, index)
        description = statement.description = <Description*>statement.subject.note
        statement.next = NULL
        if description.last == NULL:
            description.first = statement
        else:
            description.last.next = statement
        description.last = statement
        inner = <Description*>statement.object.note if statement.object != NULL else NULL
        if inner == NULL or inner == description or statement.flags & IS_TYPE:
            continue
        if inner.subject.kind == BLANK_TERM or inner.offset == statement.value_offset:
            if inner.parent == NULL and <size_t>description.note < <size_t>inner.note:
                inner.parent = description
            nest(statement, inner)
    for index in range(first_description, description_count(store)):
        description_at(store, index).note = description_at(store, index).subject.note = NULL
    return 0


cdef int add_rdfa(Store* store, const Page* page, Span base_url) except -1 nogil:
    cdef Options options = Options(&HTML_HOST, absent(), base_url, not store.as_written, NULL)
    cdef size_t start = statement_count(store)
    effective_base(store.work, page, base_url, not store.as_written, &options.base)
    process_page(store, page, &options)
    return describe_subjects(store, start) if store.as_written else 0


# The literals that are more than an element's text.

cdef int write_with_namespaces(
    Work* work, Buffer* out, Node* element, const Style* style, bint is_outermost
) except -1 nogil:
    """The literal must stand alone, so its outermost elements declare all that is in scope."""
    cdef Names* names = <Names*>style.context
    cdef Table written = new_table()
    cdef Attr* attr = first_attr(element)
    cdef Mapping* mapping
    cdef Span name
    cdef size_t index
    append_attributes(work, out, element, style)
    if not is_outermost and element.ns == element.parent.ns:
        return 0
    while attr != NULL:
        if starts_with(attribute_name(attr), b"xmlns"):
            table_add(work, &written, attribute_name(attr))
        attr = next_attr(attr)
    if table_add(work, &written, literal(b"xmlns")):
        append_attribute(work, out, literal(b"xmlns"), namespace_of(element), style)
    for index in range(pointer_count(&names.declared) if is_outermost else 0):
        mapping = <Mapping*>pointer_at(&names.declared, index)
        visit(work)
        if table_get(work, &names.mappings, mapping.prefix) == mapping and not equals(mapping.prefix, b"xml"):
            concatenate(work, literal(b"xmlns:"), mapping.prefix, &name)
            if table_add(work, &written, name):
                append_attribute(work, out, name, mapping.iri, style)
    return 0


cdef Span namespace_of(Node* element) noexcept nogil:
    if element.ns == LXB_NS_SVG:
        return literal(b"http://www.w3.org/2000/svg")
    if element.ns == LXB_NS_MATH:
        return literal(b"http://www.w3.org/1998/Math/MathML")
    return literal(b"http://www.w3.org/1999/xhtml")


cdef int markup_literal(Names* names, Node* element, bint as_xml, Span* out) except -1 nogil:
    """Set `out` to the content of an element as an XML literal, or as an HTML one."""
    cdef Buffer markup = new_buffer()
    cdef Style style = plain_style(XML if as_xml else HTML)
    if as_xml:
        style.write_attributes = write_with_namespaces
        style.context = names
    append_inner(names.work, &markup, element, &style)
    out[0] = contents(&markup)
    return 0
