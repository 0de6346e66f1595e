"""The processing sequence of RDFa Core 1.1, section 7.5, whose step numbers the comments use."""

from libc.string cimport memset

from ..._base.span cimport (
    Span, absent, after, before, between, byte, byte_at, contains, ends_with, equals, find, is_digit, is_letter,
    literal, next_token, span, starts_with, trim,
)
from ..._base.table cimport look_up, new_table, table_add, table_get, table_slot
from ..._base.url cimport resolve, scheme_length
from ..._base.work cimport (
    Buffer, Work, allocate, concatenate, lower_case, new_buffer, pointer_at, pointer_count, push, push_pointer, spend,
    top, visit,
)
from ..._graph.store cimport (
    FROM_RDFA, IN_LIST, IRI_TERM, IS_TENTATIVE, IS_TYPE, MARKUP_FAULT, NOT_RDF, REPAIR, Statement, Store, Term,
    iri_term, labelled_blank, link_subjects, new_blank, new_literal, rdf_term, report, schema_org_name, state,
    statement_at, statement_count,
)
from ..._html.dom cimport ALL_TEXT, element_offset, text_content
from ..._html.lexbor cimport Attr, Node
from ..._html.page cimport (
    ABOUT, CONTENT, DATATYPE, DATETIME, HREF, INLIST, LANG, PREFIX, PROPERTY, REL, RESOURCE, REV, ROLE, SRC, TYPEOF,
    VOCAB, XML_BASE, XML_LANG, Page, attribute_name, first_attr, has_flag, is_element, is_named, next_attr, value_of,
)

include "names.pxi"
include "patterns.pxi"

cdef struct Member:
    Term* value
    size_t offset

cdef struct Collection:
    Term* subject
    Term* predicate
    size_t offset  # of the first element that names it
    Buffer members

cdef enum Direction:
    FORWARD
    REVERSE
    INTO_LIST

cdef struct IncompleteTriple:
    Direction direction
    Span name
    Term* predicate
    unsigned int flags
    Collection* collection
    Node* element
    size_t offset


cdef int read_attributes(Engine* engine, Node* element, Attributes* at) except -1 nogil:
    """Read the element's attributes, and declare its xmlns: prefixes."""
    cdef Attr* attr = first_attr(element)
    cdef Span value
    memset(at, 0, sizeof(Attributes))
    while attr != NULL:
        value = value_of(attr)
        spend(engine.work, 2)
        if is_named(attr, HREF):
            at.href = value
        elif is_named(attr, SRC):
            at.src = value
        elif is_named(attr, PROPERTY):
            at.property = value
        elif is_named(attr, CONTENT):
            at.content = value
        elif is_named(attr, REL):
            at.rel = value
        elif is_named(attr, REV):
            at.rev = value
        elif is_named(attr, ABOUT):
            at.about = value
        elif is_named(attr, RESOURCE):
            at.resource = value
        elif is_named(attr, TYPEOF):
            at.typeof_ = value
        elif is_named(attr, DATATYPE):
            at.datatype = value
        elif is_named(attr, DATETIME):
            at.datetime = value
        elif is_named(attr, INLIST):
            at.inlist = value
        elif is_named(attr, VOCAB):
            at.vocab = value
        elif is_named(attr, PREFIX):
            at.prefix = value
        elif is_named(attr, ROLE):
            at.role = value
        elif is_named(attr, XML_BASE):
            at.xml_base = value
        elif is_named(attr, LANG):
            at.lang = value
        elif is_named(attr, XML_LANG):
            at.xml_lang = value
        elif starts_with(attribute_name(attr), b"xmlns:"):
            engine.host.declare(&engine.names, after(attribute_name(attr), 6), trim(value), True)
        attr = next_attr(attr)
    return 0


cdef int repair_namespace(Engine* engine, Local* local, Span* iri) except -1 nogil:
    """Sites leave the slash off schema.org's, which would run the host and each name together."""
    cdef Span repaired
    if engine.store.mode != REPAIR or iri.length == 0 or iri.data[iri.length - 1] not in b"gG":
        return 0
    concatenate(engine.work, iri[0], literal(b"/"), &repaired)
    if not present(schema_org_name(repaired)) or schema_org_name(repaired).length:
        return 0
    if table_add(engine.work, &engine.reported, iri[0]):
        report(engine.store, MARKUP_FAULT, True, local.offset, b"the vocabulary ", iri[0], b" lacks its last slash")
    iri[0] = repaired
    return 0


cdef int declare_prefixes(Engine* engine, Local* local) except -1 nogil:
    """Step 3."""
    cdef Span rest = local.at.prefix, prefix = absent(), iri = absent()
    while next_token(&rest, &prefix):
        if ends_with(prefix, b":") and next_token(&rest, &iri):
            repair_namespace(engine, local, &iri)
            engine.host.declare(&engine.names, before(prefix, prefix.length - 1), iri, False)
    return 0


cdef Term* named_resource(Store* store, Span iri) except NULL nogil:
    if starts_with(iri, b"_:"):  # a relative IRI must not pass for a blank node
        concatenate(store.work, literal(b"./"), iri, &iri)
    return iri_term(store, iri)


cdef Term* iri_resource(Engine* engine, Local* local, Span value) except <Term*>1 nogil:
    if not present(value):
        return NULL
    engine.host.resolve(engine.work, local.context.base, trim(value), &value)
    return named_resource(engine.store, value)


cdef int absolute_curie(Engine* engine, Span curie, Span* iri) except -1 nogil:
    if not expand_curie(&engine.names, curie, iri):
        return False
    if not scheme_length(iri[0]):
        resolve(engine.work, engine.options.document_url, iri[0], iri)
    return True


cdef Term* curie_or_iri_resource(Engine* engine, Local* local, Span value) except <Term*>1 nogil:
    if not present(value):
        return NULL
    value = trim(value)
    cdef bint is_safe = byte_at(value, 0) == c'['
    if is_safe and not ends_with(value, b"]"):
        return NULL
    if is_safe:
        value = between(value, 1, value.length - 1)
    if starts_with(value, b"_:"):
        return labelled_blank(engine.store, &engine.blank_nodes, value)
    if absolute_curie(engine, value, &value):
        return named_resource(engine.store, value)
    return NULL if is_safe else iri_resource(engine, local, value)


cdef Term* linked_resource(Engine* engine, Local* local) except <Term*>1 nogil:
    """Return the first of resource, href and src that gives one."""
    local.link = local.at.resource
    local.linked = curie_or_iri_resource(engine, local, local.link)
    if local.linked == NULL:
        local.link = local.at.href if present(local.at.href) else local.at.src
        local.linked = iri_resource(engine, local, local.link)
    return local.linked


cdef int expand(Engine* engine, Local* local, Span* name) except -1 nogil:
    spend(engine.work, 1 + name.length // 4)
    if starts_with(name[0], b"_:"):
        return IGNORED
    if not contains(name[0], c':'):
        if expand_term(&engine.names, name[0], local.context.vocabulary, name):
            return EXPANDED
    elif absolute_curie(engine, name[0], name) or scheme_length(name[0]):
        return EXPANDED
    return AS_WRITTEN if engine.store.as_written else IGNORED


cdef int report_ignored(Engine* engine, Local* local, const char* attribute, Span name) except -1 nogil:
    """Report each name once, since a template repeats its mistake."""
    if engine.options.reports and table_add(engine.work, &engine.reported, name):
        report(
            engine.store, MARKUP_FAULT, False, local.offset, attribute, name,
            b" has no IRI, for want of a vocab or a prefix, and was left out",
        )
    return 0


cdef inline Statement* state_here(
    Engine* engine, Local* local, Term* subject, Term* predicate, Term* value
) except NULL nogil:
    cdef Statement* statement = state(engine.store, subject, predicate, value, NULL, local.offset)
    statement.element = local.element
    return statement


cdef int set_vocabulary(Engine* engine, Local* local) except -1 nogil:
    """Step 2."""
    cdef Span* vocabulary = &local.context.vocabulary
    vocabulary[0] = trim(local.at.vocab)
    if vocabulary.length:
        repair_namespace(engine, local, vocabulary)
        if engine.store.mode != REPAIR or not present(schema_org_name(vocabulary[0])):  # that may lack its scheme
            engine.host.resolve(engine.work, local.context.base, vocabulary[0], vocabulary)
    if vocabulary.length and not engine.store.as_written:
        state_here(
            engine, local, iri_resource(engine, local, literal(b"")),
            iri_term(engine.store, literal(b"http://www.w3.org/ns/rdfa#usesVocabulary")),
            named_resource(engine.store, vocabulary[0]),
        )
    return 0


cdef int establish_subject(Engine* engine, Local* local) except -1 nogil:
    cdef Attributes* at = &local.at
    cdef Term* inherited = local.context.parent_object
    cdef Term* about = curie_or_iri_resource(engine, local, at.about)
    if has_links(local) or (present(at.property) and not present(at.content) and not present(at.datatype)):
        if about == NULL and local.element == engine.page.root:
            about = inherited
        local.new_subject = about if about != NULL else inherited
        if has_links(local):
            local.current_object = linked_resource(engine, local)
        if present(at.typeof_) and about != NULL:
            local.typed_resource = about
        elif present(at.typeof_):
            local.typed_resource = local.current_object if has_links(local) else linked_resource(engine, local)
            if local.typed_resource == NULL:
                local.typed_resource = new_blank(engine.store)
            local.current_object = local.typed_resource
        return 0

    local.new_subject = about if about != NULL else linked_resource(engine, local)
    if local.new_subject == NULL and present(at.typeof_) and not local.stands_for_parent:
        local.new_subject = new_blank(engine.store)
    if local.new_subject == NULL:
        local.new_subject = inherited
        local.skip_element = not (local.stands_for_parent or present(at.property))
    if present(at.typeof_):
        local.typed_resource = local.new_subject
    return 0


cdef int state_types(Engine* engine, Local* local) except -1 nogil:
    """Step 7."""
    cdef Store* store = engine.store
    cdef Span rest = local.at.typeof_, name = absent(), iri
    cdef size_t count = statement_count(store)
    cdef Statement* statement
    cdef Term* kind
    while next_token(&rest, &name):
        iri = name
        if starts_with(name, b"_:"):
            kind = labelled_blank(store, &engine.blank_nodes, name)
        elif engine.host.expand(engine, local, &iri) != IGNORED:
            kind = named_resource(store, iri)
        else:
            report_ignored(engine, local, b"typeof ", name)
            continue
        statement = state_here(engine, local, local.typed_resource, store.rdf_type, kind)
        statement.name = literal(b"typeof")
        statement.original_text = name
        statement.flags = IS_TYPE
    if store.as_written and statement_count(store) == count:  # typeof="" makes an item too
        state_here(engine, local, local.typed_resource, store.rdf_type, NULL).flags = IS_TYPE | NOT_RDF
    return 0


cdef Collection* collection_for(Engine* engine, Local* local, Term* predicate) except NULL nogil:
    cdef Span key
    concatenate(
        engine.work, span(<const byte*>&local.list_mapping, sizeof(size_t)),
        span(<const byte*>&predicate, sizeof(Term*)), &key,
    )
    cdef void** slot = table_slot(engine.work, &engine.collections, key)
    if slot[0] == NULL:
        slot[0] = allocate(engine.work, sizeof(Collection))
        (<Collection*>slot[0])[0] = Collection(local.new_subject, predicate, local.offset, new_buffer())
        push_pointer(engine.work, &engine.collections_in_order, slot[0])
    return <Collection*>slot[0]


cdef int start_triple(
    Engine* engine, Local* local, Span name, Term* predicate, Direction direction, IncompleteTriple* out
) except -1 nogil:
    """A store that is `as_written` takes a list's members as plain values."""
    out[0] = IncompleteTriple(direction, name, predicate, 0, NULL, local.element, local.offset)
    if direction == FORWARD and present(local.at.inlist) and engine.store.as_written:
        out.flags = IN_LIST | NOT_RDF
    elif direction == FORWARD and present(local.at.inlist):
        out.direction = INTO_LIST
        out.collection = collection_for(engine, local, predicate)
    return 0


cdef int complete(
    Engine* engine, Local* local, const IncompleteTriple* triple, Term* subject, Term* value
) except -1 nogil:
    """`local` is of the element that gives the value."""
    if triple.direction == INTO_LIST:
        (<Member*>push(engine.work, &triple.collection.members, sizeof(Member)))[0] = Member(value, local.offset)
        return 0
    if triple.direction == REVERSE:
        subject, value = value, subject
    cdef Statement* statement = state_here(engine, local, subject, triple.predicate, value)
    statement.name = triple.name
    statement.name_offset = triple.offset
    statement.element = triple.element
    statement.flags = triple.flags
    statement.original_text = local.link if value == local.linked else value.text
    return 0


cdef int state_links(Engine* engine, Local* local, Span rest, Direction direction, Buffer* incomplete) except -1 nogil:
    """Steps 9 and 10, for rel or for rev."""
    cdef IncompleteTriple triple
    cdef Span name = absent(), iri
    cdef int expansion
    while next_token(&rest, &name):
        iri = name
        expansion = engine.host.expand(engine, local, &iri)
        if expansion == IGNORED or (expansion == AS_WRITTEN and local.current_object != local.typed_resource):
            continue
        start_triple(
            engine, local, name, iri_term(engine.store, iri) if expansion == EXPANDED else NULL, direction, &triple
        )
        if expansion == AS_WRITTEN:
            triple.flags |= IS_TENTATIVE
        if local.current_object != NULL:
            complete(engine, local, &triple, local.new_subject, local.current_object)
        else:
            (<IncompleteTriple*>push(engine.work, incomplete, sizeof(IncompleteTriple)))[0] = triple
    return 0


cdef Term* resource_value(Engine* engine, Local* local) except <Term*>1 nogil:
    if present(local.at.datatype) or present(local.at.content):
        return NULL
    if not has_links(local) and linked_resource(engine, local) != NULL:
        return local.linked
    if present(local.at.about) or local.typed_resource != local.current_object:
        return NULL
    return local.typed_resource


cdef Term* literal_value(Engine* engine, Local* local, Span text, Span datatype) except NULL nogil:
    cdef Span named = trim(local.at.datatype), language = local.context.language
    if named.length and engine.host.expand(engine, local, &named) == EXPANDED:
        datatype = named
    cdef bint as_xml = equals(datatype, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#XMLLiteral")
    if (as_xml or equals(datatype, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#HTML")) and not present(text):
        engine.host.markup_literal(&engine.names, local.element, as_xml, &text)
    elif not present(text):
        text_content(engine.work, local.element, ALL_TEXT, &text)
    if present(datatype):
        return new_literal(engine.store, text, absent(), iri_term(engine.store, datatype))
    return new_literal(engine.store, text, language if language.length else absent(), NULL)


cdef int state_properties(Engine* engine, Local* local) except -1 nogil:
    """Step 11."""
    cdef IncompleteTriple triple
    cdef Span rest = local.at.property, name = absent(), iri
    cdef Term* value = NULL
    cdef int expansion
    while next_token(&rest, &name):
        iri = name
        expansion = engine.host.expand(engine, local, &iri)
        if expansion == IGNORED:
            report_ignored(engine, local, b"property ", name)
            continue
        if value == NULL:
            value = engine.host.property_value(engine, local)
        start_triple(
            engine, local, name, iri_term(engine.store, iri) if expansion == EXPANDED else NULL, FORWARD, &triple
        )
        complete(engine, local, &triple, local.new_subject, value)
    return 0


cdef int process_element(Engine* engine, Node* element, const Context* inherited, Context* out) except -1 nogil:
    cdef Local local
    cdef Buffer incomplete = new_buffer()
    cdef size_t index
    local.element = element
    local.offset = element_offset(engine.page, element)
    local.context = inherited[0]
    local.context.element = element
    local.context.outer_mappings = engine.names.declared.length
    local.new_subject = local.current_object = local.typed_resource = local.linked = NULL
    local.stands_for_parent = element == engine.page.root
    local.skip_element = False
    read_attributes(engine, element, &local.at)
    engine.host.prepare(engine, &local)
    if present(local.at.vocab):
        set_vocabulary(engine, &local)
    declare_prefixes(engine, &local)
    if element == engine.page.root:
        local.context.parent_object = iri_resource(engine, &local, literal(b""))
    engine.host.establish_subject(engine, &local)
    out[0] = local.context
    if local.skip_element and not present(local.at.typeof_):
        return 0

    for index in range(inherited.incomplete_triples.length // sizeof(IncompleteTriple)):  # step 12
        complete(
            engine, &local, <IncompleteTriple*>inherited.incomplete_triples.data + index, inherited.parent_subject,
            local.new_subject,
        )
    if present(local.at.typeof_):
        state_types(engine, &local)
    local.list_mapping = inherited.list_mapping
    if local.new_subject != local.context.parent_object:  # step 8
        engine.list_mapping_count += 1
        local.list_mapping = engine.list_mapping_count
    if has_links(&local):
        state_links(engine, &local, local.at.rel, FORWARD, &incomplete)
        state_links(engine, &local, local.at.rev, REVERSE, &incomplete)
    state_properties(engine, &local)
    if local.current_object == NULL and has_links(&local):
        local.current_object = new_blank(engine.store)

    out.parent_subject = local.new_subject  # step 13
    out.parent_object = local.current_object if local.current_object != NULL else local.new_subject
    out.incomplete_triples = incomplete
    out.list_mapping = local.list_mapping
    if out.parent_object != local.new_subject:
        engine.list_mapping_count += 1
        out.list_mapping = engine.list_mapping_count
    return 0


cdef int state_collection(Store* store, Collection* collection) except -1 nogil:
    """Step 14."""
    cdef Term* holder = collection.subject
    cdef Term* predicate = collection.predicate
    cdef Term* cell
    cdef Member* member
    cdef size_t index, offset = collection.offset
    for index in range(collection.members.length // sizeof(Member)):
        member = <Member*>collection.members.data + index
        cell = new_blank(store)
        state(store, holder, predicate, cell, NULL, offset)
        offset = member.offset
        state(store, cell, rdf_term(store, b"first"), member.value, NULL, offset)
        holder = cell
        predicate = rdf_term(store, b"rest")
    state(store, holder, predicate, rdf_term(store, b"nil"), NULL, offset)
    return 0


cdef int process_page(Store* store, const Page* page, const Options* options) except -1 nogil:
    cdef Engine engine
    cdef Work* work = store.work
    cdef const Host* host = options.host
    cdef Buffer contexts = new_buffer()
    cdef Context* context = <Context*>push(work, &contexts, sizeof(Context))
    cdef Context inner
    cdef Node* node = page.root
    cdef size_t index, start = statement_count(store)
    memset(&engine, 0, sizeof(Engine))
    memset(context, 0, sizeof(Context))
    store.format = FROM_RDFA
    engine.work = work
    engine.store = store
    engine.page = page
    engine.host = host
    engine.options = options
    engine.names = Names(work, host.initial_prefixes, host.terms, new_table(), new_buffer(), options.prefix_record)
    context.base = options.base

    while node != NULL or contexts.length > sizeof(Context):
        context = <Context*>top(&contexts, sizeof(Context))
        visit(work)
        if node == NULL:
            node = context.element.next if context.element != page.root else NULL
            undeclare(&engine.names, context.outer_mappings)
            contexts.length -= sizeof(Context)
        # A subtree with no attribute that makes a triple can only complete one from above.
        elif is_element(node) and (has_flag(node, host.wanted) or context.incomplete_triples.length):
            process_element(&engine, node, context, &inner)
            (<Context*>push(work, &contexts, sizeof(Context)))[0] = inner
            node = node.first_child
        else:
            node = node.next if node != page.root else NULL

    for index in range(pointer_count(&engine.collections_in_order)):
        state_collection(store, <Collection*>pointer_at(&engine.collections_in_order, index))
    return copy_patterns(store, start)
