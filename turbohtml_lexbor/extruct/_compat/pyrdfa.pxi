# RDFa as pyRdfa reads it for extruct: Core alone, 1.1 or 1.0, with the role attribute and without HTML's rules.

cdef enum:
    WANTED = HAS_RDFA | BELOW_RDFA | HAS_ROLE | BELOW_ROLE

cdef Lookup PREFIXES = Lookup({**initial_context.PREFIXES, **quirks.EXTRA_RDFA_PREFIXES})
cdef Lookup TERMS = Lookup(initial_context.TERMS)
cdef Lookup NO_PREFIXES = Lookup({})
cdef Lookup TERMS_1_0 = Lookup({term: initial_context.PREFIXES["xhv"] + term for term in quirks.RDFA_1_0_TERMS.split()})


cdef int resolve(Work* work, Span base, Span reference, Span* out) except -1 nogil:
    """pyRdfa puts back the `#` or `?` that urljoin drops from the end."""
    reference = strip(reference)
    urljoin(work, base, reference, out)
    cdef byte last = reference.data[reference.length - 1] if reference.length else 0
    if last in b"#?" and (out.length == 0 or out.data[out.length - 1] != last):
        concatenate(work, out[0], after(reference, reference.length - 1), out)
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
            append_hex(names.work, &quoted, c, 2)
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
            if equals(attribute_name(attr), b"xmlns") and table_add(work, written, literal(b"xmlns")):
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


cdef int declare_in_pairs(Engine* engine, Span rest) except -1 nogil:
    """pyRdfa pairs the tokens of prefix from the end, whatever they look like."""
    cdef Span prefix = absent(), iri = absent(), counted = rest
    cdef bint is_odd = False
    while next_token(&counted, &prefix):
        is_odd = not is_odd
    if is_odd:
        next_token(&rest, &prefix)
    while next_token(&rest, &prefix) and next_token(&rest, &iri):
        if ends_with(prefix, b":"):
            declare_quoted(&engine.names, before(prefix, prefix.length - 1), iri, False)
    return 0


cdef int prepare(Engine* engine, Local* local) except -1 nogil:
    if present(local.at.xml_base):
        local.context.base = before(local.at.xml_base, find(local.at.xml_base, c'#'))
    if present(local.at.xml_lang):
        lower_case(engine.work, local.at.xml_lang, &local.context.language)
    if present(local.at.prefix):
        declare_in_pairs(engine, local.at.prefix)
        local.at.prefix = absent()
    return 0


cdef int state_roles(Engine* engine, Local* local) except -1 nogil:
    """Follow the Role Attribute recommendation, section 4."""
    cdef Span rest = local.at.role, role = absent(), name
    cdef Term* subject = NULL
    while next_token(&rest, &role):
        if is_name(role, True):
            concatenate(engine.work, literal(b"http://www.w3.org/1999/xhtml/vocab#"), role, &role)
        if engine.host.expand(engine, local, &role) != EXPANDED:
            continue
        if subject == NULL and present(id_of(local.element)):
            concatenate(engine.work, local.context.base, literal(b"#"), &name)
            concatenate(engine.work, name, trim(id_of(local.element)), &name)
            subject = named_resource(engine.store, name)
        elif subject == NULL:
            subject = new_blank(engine.store)
        state(
            engine.store, subject, iri_term(engine.store, literal(b"http://www.w3.org/1999/xhtml/vocab#role")),
            named_resource(engine.store, role), NULL, local.offset,
        )
    return 0


cdef int establish_subject_1_1(Engine* engine, Local* local) except -1 nogil:
    state_roles(engine, local)
    return establish_subject(engine, local)


cdef Term* property_value_1_1(Engine* engine, Local* local) except NULL nogil:
    """Beside a rel or rev, not even a typed resource is the value."""
    cdef Term* value = NULL if has_links(local) else resource_value(engine, local)
    return value if value != NULL else literal_value(engine, local, local.at.content, absent())


cdef int prepare_1_0(Engine* engine, Local* local) except -1 nogil:
    local.at.vocab = local.at.prefix = local.at.inlist = absent()
    return prepare(engine, local)


cdef int expand_1_0(Engine* engine, Local* local, Span* name) except -1 nogil:
    """An absolute IRI cannot stand for a CURIE."""
    if starts_with(name[0], b"_:") or not contains(name[0], c':'):
        return expand(engine, local, name)
    spend(engine.work, 1 + name.length // 4)
    return EXPANDED if absolute_curie(engine, name[0], name) else IGNORED


cdef Term* resource_1_0(Engine* engine, Local* local, Span value) except <Term*>1 nogil:
    """A CURIE needs its brackets."""
    if byte_at(trim(value), 0) == c'[':
        return curie_or_iri_resource(engine, local, value)
    return iri_resource(engine, local, value)


cdef Term* linked_resource_1_0(Engine* engine, Local* local) except <Term*>1 nogil:
    cdef Term* found = resource_1_0(engine, local, local.at.resource)
    return found if found != NULL else iri_resource(engine, local, local.at.href)


cdef int establish_subject_1_0(Engine* engine, Local* local) except -1 nogil:
    """RDFa 1.0's steps 4 and 5, in which src is a subject, with pyRdfa's reading of a lone typeof."""
    state_roles(engine, local)
    local.new_subject = resource_1_0(engine, local, local.at.about)
    if local.new_subject == NULL:
        local.new_subject = iri_resource(engine, local, local.at.src)
    if has_links(local):
        local.current_object = linked_resource_1_0(engine, local)
        if local.new_subject == NULL and present(local.at.typeof_) and local.element != engine.page.root:
            local.new_subject = new_blank(engine.store)
    elif local.new_subject == NULL:
        local.new_subject = linked_resource_1_0(engine, local)
        local.skip_element = local.new_subject == NULL and not (present(local.at.property) or present(local.at.typeof_))
    if local.new_subject == NULL:
        local.new_subject = local.context.parent_object
    local.typed_resource = local.new_subject
    return 0


cdef bint has_child_element(Node* element) noexcept nogil:
    cdef Node* child = element.first_child
    while child != NULL and not is_element(child):
        child = child.next
    return child != NULL


cdef Term* property_value_1_0(Engine* engine, Local* local) except NULL nogil:
    """Return a literal always, and an XML one where there is markup."""
    cdef Span datatype = absent()
    if not (present(local.at.datatype) or present(local.at.content)) and has_child_element(local.element):
        datatype = literal(b"http://www.w3.org/1999/02/22-rdf-syntax-ns#XMLLiteral")
    return literal_value(engine, local, local.at.content, datatype)


cdef Host CORE_1_1 = Host(
    &PREFIXES.table, &TERMS.table, WANTED, resolve, declare_quoted, prepare, establish_subject_1_1, expand,
    property_value_1_1, markup_literal,
)
cdef Host CORE_1_0 = Host(
    &NO_PREFIXES.table, &TERMS_1_0.table, WANTED, resolve, declare_quoted, prepare_1_0, establish_subject_1_0,
    expand_1_0, property_value_1_0, markup_literal,
)


cdef const Host* pyrdfa_host(const Page* page) noexcept nogil:
    """Return the host language that pyRdfa takes the page for."""
    cdef Span version = attribute(page.root, VERSION)
    if find_text(version, b"RDFa 1.0") < version.length or find_text(version, b"RDFa1.0") < version.length:
        return &CORE_1_0
    return &CORE_1_1
