"""The processing sequence of RDFa Core 1.1, section 7.5, whose step numbers the comments use."""

from libc.string cimport memset

from ..._base.lookup cimport Lookup
from ..._base.span cimport (
    absent, after, before, between, byte, byte_at, contains, ends_with, equals, find, literal, next_token, span,
    starts_with, trim,
)
from ..._base.table cimport new_table, table_slot
from ..._base.url cimport resolve, scheme_length
from ..._base.work cimport (
    Work, allocate, concatenate, lower_case, new_buffer, pointer_at, pointer_count, push, push_pointer, spend, top,
    visit,
)
from .graph cimport (
    Object, Resource, copy_patterns, named_resource, new_blank, resource_object, state,
)
from .literals cimport markup_literal, time_datatype
from .names cimport declare, expand_curie, expand_term, is_name, undeclare
from ..._html.lexbor cimport LXB_TAG_BODY, LXB_TAG_HEAD, LXB_TAG_TIME, Attr
from ..._html.page cimport (
    ABOUT, BELOW_RDFA, BELOW_ROLE, CONTENT, DATATYPE, DATETIME, HAS_RDFA, HAS_ROLE, HREF, INLIST, LANG, PREFIX,
    PROPERTY, REL, RESOURCE, REV, ROLE, SRC, TYPEOF, VOCAB, XML_BASE, XML_LANG, first_attr, has_flag, id_of, is_element,
    is_named, next_attr, value_of,
)
from ..._html.parser cimport attribute_name
from ..._html.text cimport ALL_TEXT, text_content

from . import initial_context

cdef Lookup PREFIXES = Lookup(initial_context.PREFIXES)
cdef Lookup TERMS = Lookup(initial_context.TERMS)

# An element's attributes, absent where it has none.
cdef struct Attributes:
    Span about, resource, href, src, typeof_, property, rel, rev, content, datatype, datetime, inlist
    Span vocab, prefix, role, lang, xml_lang, xml_base

cdef struct Collection:
    Resource* subject
    Span predicate
    Buffer members  # Objects

cdef enum Direction:
    FORWARD
    REVERSE
    IN_LIST

cdef struct IncompleteTriple:
    Direction direction
    Span predicate
    bint is_tentative
    Collection* collection

# The evaluation context that an element gives its children.
cdef struct Context:
    Node* element
    Resource* parent_subject
    Resource* parent_object
    Buffer incomplete_triples
    size_t list_mapping  # a number that the lists of the parent object share
    Span base
    Span language
    Span vocabulary
    size_t outer_mappings  # how much of Names.declared outlives the element

# The local values of the element in hand.
cdef struct Local:
    Node* element
    Attributes at
    Context context
    Resource* new_subject
    Resource* current_object
    Resource* typed_resource
    size_t list_mapping
    bint skip_element

cdef struct Engine:
    Work* work
    Graph* graph
    const Page* page
    const Options* options
    Names names
    Table blank_nodes
    Table collections
    Buffer collections_in_order
    size_t list_mapping_count

cdef enum Expansion:
    IGNORED
    EXPANDED
    AS_WRITTEN


cdef Options standard_options(Span base, Span document_url) noexcept nogil:
    return Options(
        HTML_RDFA, base, document_url, False, &PREFIXES.table, &TERMS.table, NULL, resolve, declare, markup_literal
    )


cdef inline bint present(Span value) noexcept nogil:
    return value.data != NULL


cdef int read_attributes(Engine* engine, Node* element, Attributes* at) except -1 nogil:
    """Also declares the element's xmlns: prefixes."""
    cdef const Page* page = engine.page
    cdef Attr* attr = first_attr(element)
    cdef Span value
    memset(at, 0, sizeof(Attributes))
    while attr != NULL:
        value = value_of(attr)
        spend(engine.work, 2)
        if is_named(page, attr, HREF):
            at.href = value
        elif is_named(page, attr, SRC):
            at.src = value
        elif is_named(page, attr, PROPERTY):
            at.property = value
        elif is_named(page, attr, CONTENT):
            at.content = value
        elif is_named(page, attr, REL):
            at.rel = value
        elif is_named(page, attr, REV):
            at.rev = value
        elif is_named(page, attr, ABOUT):
            at.about = value
        elif is_named(page, attr, RESOURCE):
            at.resource = value
        elif is_named(page, attr, TYPEOF):
            at.typeof_ = value
        elif is_named(page, attr, DATATYPE):
            at.datatype = value
        elif is_named(page, attr, DATETIME):
            at.datetime = value
        elif is_named(page, attr, INLIST):
            at.inlist = value
        elif is_named(page, attr, VOCAB):
            at.vocab = value
        elif is_named(page, attr, PREFIX):
            at.prefix = value
        elif is_named(page, attr, ROLE):
            at.role = value
        elif is_named(page, attr, XML_BASE):
            at.xml_base = value
        elif is_named(page, attr, LANG):
            at.lang = value
        elif attr.node.local_name == page.ids[<int>LANG] or is_named(page, attr, XML_LANG):
            at.xml_lang = value
        elif starts_with(attribute_name(attr), b"xmlns:"):
            engine.options.declare(&engine.names, after(attribute_name(attr), 6), trim(value), True)
        attr = next_attr(attr)
    return 0


cdef int declare_prefixes(Engine* engine, Span rest) except -1 nogil:
    cdef Span prefix = absent(), iri = absent(), counted = rest
    cdef bint in_pairs = engine.options.host != HTML_RDFA, is_odd = False
    while in_pairs and next_token(&counted, &prefix):
        is_odd = not is_odd
    if is_odd:  # pyRdfa pairs the tokens from the end
        next_token(&rest, &prefix)
    while next_token(&rest, &prefix):
        if (in_pairs or ends_with(prefix, b":")) and next_token(&rest, &iri) and ends_with(prefix, b":"):
            engine.options.declare(&engine.names, before(prefix, prefix.length - 1), iri, False)
    return 0


cdef Resource* iri_resource(Engine* engine, Local* local, Span value) except <Resource*>1 nogil:
    if not present(value):
        return NULL
    engine.options.resolve(engine.work, local.context.base, trim(value), &value)
    return named_resource(engine.graph, value)


cdef Resource* labelled_blank(Engine* engine, Span label) except NULL nogil:
    cdef void** slot = table_slot(engine.work, &engine.blank_nodes, label)
    if slot[0] == NULL:
        slot[0] = new_blank(engine.graph)
    return <Resource*>slot[0]


cdef int absolute_curie(Engine* engine, Span curie, Span* iri) except -1 nogil:
    if not expand_curie(&engine.names, curie, iri):
        return False
    if not scheme_length(iri[0]):
        resolve(engine.work, engine.options.document_url, iri[0], iri)
    return True


cdef Resource* curie_or_iri_resource(Engine* engine, Local* local, Span value) except <Resource*>1 nogil:
    """The SafeCURIEorCURIEorIRI of about and resource. NULL for a safe CURIE that has no expansion."""
    value = trim(value)
    cdef bint is_safe = byte_at(value, 0) == c'['
    if is_safe and not ends_with(value, b"]"):
        return NULL
    if is_safe:
        value = between(value, 1, value.length - 1)
    if is_safe or engine.options.host != CORE_1_0:
        if starts_with(value, b"_:"):
            return labelled_blank(engine, value)
        if absolute_curie(engine, value, &value):
            return named_resource(engine.graph, value)
    return NULL if is_safe else iri_resource(engine, local, value)


cdef Resource* linked_resource(Engine* engine, Local* local) except <Resource*>1 nogil:
    """The first of resource, href and src that gives one."""
    cdef Resource* found = curie_or_iri_resource(engine, local, local.at.resource)
    if found == NULL:
        found = iri_resource(engine, local, local.at.href if present(local.at.href) else local.at.src)
    return found


cdef int expand(Engine* engine, Local* local, Span* name) except -1 nogil:
    """Expand a TERMorCURIEorAbsIRI in place and return an Expansion."""
    spend(engine.work, 1 + name.length // 4)
    if starts_with(name[0], b"_:"):
        return IGNORED
    if not contains(name[0], c':'):
        if expand_term(&engine.names, name[0], local.context.vocabulary, name):
            return EXPANDED
    elif absolute_curie(engine, name[0], name) or (scheme_length(name[0]) and engine.options.host != CORE_1_0):
        return EXPANDED
    return AS_WRITTEN if engine.options.for_items else IGNORED


cdef int update_context(Engine* engine, Local* local) except -1 nogil:
    """Steps 2 to 4."""
    cdef Context* context = &local.context
    cdef Attributes* at = &local.at
    cdef Host host = engine.options.host
    if host == CORE_1_0:
        at.vocab = at.prefix = at.inlist = absent()
    if host != HTML_RDFA and present(at.xml_base):
        context.base = before(at.xml_base, find(at.xml_base, c'#'))
    if present(at.vocab):
        context.vocabulary = trim(at.vocab)
        if context.vocabulary.length:
            engine.options.resolve(engine.work, context.base, context.vocabulary, &context.vocabulary)
        if context.vocabulary.length and not engine.options.for_items:
            state(
                engine.graph, iri_resource(engine, local, literal(b"")),
                literal(b"http://www.w3.org/ns/rdfa#usesVocabulary"),
                resource_object(named_resource(engine.graph, context.vocabulary)),
            )
    declare_prefixes(engine, at.prefix)
    if host != HTML_RDFA:
        at.datetime = absent()
        if present(at.xml_lang):
            lower_case(engine.work, at.xml_lang, &context.language)
    elif present(at.xml_lang) or present(at.lang):
        context.language = trim(at.xml_lang if present(at.xml_lang) else at.lang)
    return 0


cdef int state_roles(Engine* engine, Local* local) except -1 nogil:
    """The Role Attribute recommendation, section 4."""
    cdef Span rest = local.at.role, role = absent(), name
    cdef Resource* subject = NULL
    while next_token(&rest, &role):
        if is_name(role, True):
            concatenate(engine.work, literal(b"http://www.w3.org/1999/xhtml/vocab#"), role, &role)
        if expand(engine, local, &role) != EXPANDED:
            continue
        if subject == NULL and present(id_of(local.element)):
            concatenate(engine.work, local.context.base, literal(b"#"), &name)
            concatenate(engine.work, name, trim(id_of(local.element)), &name)
            subject = named_resource(engine.graph, name)
        elif subject == NULL:
            subject = new_blank(engine.graph)
        state(
            engine.graph, subject, literal(b"http://www.w3.org/1999/xhtml/vocab#role"),
            resource_object(named_resource(engine.graph, role)),
        )
    return 0


cdef inline Span without_terms(Span value) noexcept nogil:
    """HTML+RDFa: beside property, a rel or rev that has only terms is as good as absent."""
    return value if contains(value, c':') else absent()


cdef int establish_subject(Engine* engine, Local* local) except -1 nogil:
    """Steps 5 and 6."""
    cdef Attributes* at = &local.at
    cdef Resource* inherited = local.context.parent_object
    cdef Resource* about = curie_or_iri_resource(engine, local, at.about)
    cdef bint is_root = local.element == engine.page.root, is_html = engine.options.host == HTML_RDFA
    cdef bint is_head_or_body = is_html and local.element.local_name in (LXB_TAG_HEAD, LXB_TAG_BODY)
    cdef bint has_links = present(at.rel) or present(at.rev)

    if has_links or (present(at.property) and not present(at.content) and not present(at.datatype)):
        if about == NULL and is_root:
            about = inherited
        local.new_subject = about if about != NULL else inherited
        if has_links:
            local.current_object = linked_resource(engine, local)
        if present(at.typeof_) and about != NULL:
            local.typed_resource = about
        elif present(at.typeof_):
            local.typed_resource = local.current_object if has_links else linked_resource(engine, local)
            if local.typed_resource == NULL:
                local.typed_resource = new_blank(engine.graph)
            local.current_object = local.typed_resource
        return 0

    local.new_subject = about if about != NULL else linked_resource(engine, local)
    if local.new_subject == NULL and present(at.typeof_) and not (is_root or is_head_or_body):
        local.new_subject = new_blank(engine.graph)
    if local.new_subject == NULL:
        local.new_subject = inherited
        local.skip_element = not (is_root or is_head_or_body or present(at.property))
    if present(at.typeof_):
        local.typed_resource = local.new_subject
    return 0


cdef int establish_subject_1_0(Engine* engine, Local* local) except -1 nogil:
    """RDFa 1.0's steps 4 and 5, in which src is a subject, with pyRdfa's reading of a lone typeof."""
    cdef Attributes* at = &local.at
    cdef Span source = at.src
    at.src = absent()
    local.new_subject = curie_or_iri_resource(engine, local, at.about)
    if local.new_subject == NULL:
        local.new_subject = iri_resource(engine, local, source)
    if present(at.rel) or present(at.rev):
        local.current_object = linked_resource(engine, local)
        if local.new_subject == NULL and present(at.typeof_) and local.element != engine.page.root:
            local.new_subject = new_blank(engine.graph)
    elif local.new_subject == NULL:
        local.new_subject = linked_resource(engine, local)
        local.skip_element = local.new_subject == NULL and not present(at.property) and not present(at.typeof_)
    if local.new_subject == NULL:
        local.new_subject = local.context.parent_object
    local.typed_resource = local.new_subject
    return 0


cdef int state_types(Engine* engine, Local* local) except -1 nogil:
    """Step 7."""
    cdef Span rest = local.at.typeof_, name = absent()
    cdef Resource* kind
    if present(rest) and engine.options.for_items:  # typeof="" makes an item too
        state(engine.graph, local.typed_resource, absent(), resource_object(NULL))
    while next_token(&rest, &name):
        if starts_with(name, b"_:"):
            kind = labelled_blank(engine, name)
        elif expand(engine, local, &name) != IGNORED:
            kind = named_resource(engine.graph, name)
        else:
            continue
        state(
            engine.graph, local.typed_resource, literal(b"http://www.w3.org/1999/02/22-rdf-syntax-ns#type"),
            resource_object(kind),
        )
    return 0


cdef Collection* collection_for(Engine* engine, Local* local, Span predicate) except NULL nogil:
    cdef Span key
    concatenate(engine.work, span(<const byte*>&local.list_mapping, sizeof(size_t)), predicate, &key)
    cdef void** slot = table_slot(engine.work, &engine.collections, key)
    if slot[0] == NULL:
        slot[0] = allocate(engine.work, sizeof(Collection))
        (<Collection*>slot[0])[0] = Collection(local.new_subject, predicate, new_buffer())
        push_pointer(engine.work, &engine.collections_in_order, slot[0])
    return <Collection*>slot[0]


cdef int complete(Engine* engine, const IncompleteTriple* triple, Resource* subject, Object value) except -1 nogil:
    if triple.direction == IN_LIST:
        (<Object*>push(engine.work, &triple.collection.members, sizeof(Object)))[0] = value
    elif triple.direction == FORWARD:
        state(engine.graph, subject, triple.predicate, value).is_tentative = triple.is_tentative
    else:
        state(engine.graph, value.resource, triple.predicate, resource_object(subject)).is_tentative = (
            triple.is_tentative
        )
    return 0


cdef int state_links(Engine* engine, Local* local, Span rest, Direction direction, Buffer* incomplete) except -1 nogil:
    """Steps 9 and 10, for rel or for rev."""
    cdef IncompleteTriple triple = IncompleteTriple(direction, absent(), False, NULL)
    cdef int expansion
    while next_token(&rest, &triple.predicate):
        if engine.options.host == HTML_RDFA and present(local.at.property) and not contains(triple.predicate, c':'):
            continue
        expansion = expand(engine, local, &triple.predicate)
        triple.is_tentative = expansion == AS_WRITTEN
        if expansion == IGNORED or (triple.is_tentative and local.current_object != local.typed_resource):
            continue
        if direction == IN_LIST:
            triple.collection = collection_for(engine, local, triple.predicate)
        if local.current_object != NULL:
            complete(engine, &triple, local.new_subject, resource_object(local.current_object))
        else:
            (<IncompleteTriple*>push(engine.work, incomplete, sizeof(IncompleteTriple)))[0] = triple
    return 0


cdef bint has_child_element(Node* element) noexcept nogil:
    cdef Node* child = element.first_child
    while child != NULL and not is_element(child):
        child = child.next
    return child != NULL


cdef int property_value(Engine* engine, Local* local, Object* value) except -1 nogil:
    """Step 11's current property value."""
    cdef Attributes* at = &local.at
    cdef Host host = engine.options.host
    cdef Span xml_literal = literal(b"http://www.w3.org/1999/02/22-rdf-syntax-ns#XMLLiteral")
    cdef Span datatype = trim(at.datatype), text = at.content if present(at.content) else at.datetime
    cdef bint has_links = present(at.rel) or present(at.rev)
    cdef bint is_time = host == HTML_RDFA and (present(at.datetime) or local.element.local_name == LXB_TAG_TIME)
    value[0] = resource_object(NULL)
    if host != CORE_1_0 and not (present(at.datatype) or present(text)):
        if not has_links:
            value.resource = linked_resource(engine, local)
        if value.resource == NULL and not present(at.about) and local.typed_resource == local.current_object and not (
            has_links and host == CORE
        ):
            value.resource = local.typed_resource
        if value.resource != NULL:
            return 0

    if datatype.length == 0 or expand(engine, local, &datatype) != EXPANDED:
        datatype = absent()
    if host == CORE_1_0 and not (present(at.datatype) or present(text)) and has_child_element(local.element):
        datatype = xml_literal
    cdef bint as_xml = equals(datatype, <const char*>xml_literal.data)
    if (as_xml or equals(datatype, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#HTML")) and not present(text):
        engine.options.markup_literal(&engine.names, local.element, as_xml, &text)
    elif not present(text):
        text_content(engine.work, local.element, ALL_TEXT, &text)
    if is_time and not present(at.content) and not present(at.datatype):
        datatype = time_datatype(text)
    value.text = text
    value.datatype = datatype
    if not present(datatype) and local.context.language.length:
        value.language = local.context.language
    return 0


cdef int state_properties(Engine* engine, Local* local, Direction direction) except -1 nogil:
    """Step 11."""
    cdef IncompleteTriple triple = IncompleteTriple(direction, absent(), False, NULL)
    cdef Span rest = local.at.property
    cdef Object value
    cdef bint has_value = False
    while next_token(&rest, &triple.predicate):
        if expand(engine, local, &triple.predicate) == IGNORED:
            continue
        if not has_value:
            property_value(engine, local, &value)
            has_value = True
        if direction == IN_LIST:
            triple.collection = collection_for(engine, local, triple.predicate)
        complete(engine, &triple, local.new_subject, value)
    return 0


cdef int process_element(Engine* engine, Node* element, const Context* inherited, Context* out) except -1 nogil:
    cdef Local local
    cdef Buffer incomplete = new_buffer()
    cdef size_t index, outer_mappings = engine.names.declared.length
    local.element = element
    local.context = inherited[0]
    local.context.element = element
    local.context.outer_mappings = outer_mappings
    local.new_subject = local.current_object = local.typed_resource = NULL
    local.skip_element = False
    read_attributes(engine, element, &local.at)
    update_context(engine, &local)
    if element == engine.page.root:
        local.context.parent_object = iri_resource(engine, &local, literal(b""))
    if engine.options.host != HTML_RDFA:
        state_roles(engine, &local)
    elif present(local.at.property):
        local.at.rel = without_terms(local.at.rel)
        local.at.rev = without_terms(local.at.rev)
    if engine.options.host == CORE_1_0:
        establish_subject_1_0(engine, &local)
    else:
        establish_subject(engine, &local)
    out[0] = local.context
    if local.skip_element and not present(local.at.typeof_):
        return 0

    for index in range(inherited.incomplete_triples.length // sizeof(IncompleteTriple)):  # step 12
        complete(
            engine, <IncompleteTriple*>inherited.incomplete_triples.data + index, inherited.parent_subject,
            resource_object(local.new_subject),
        )
    state_types(engine, &local)
    local.list_mapping = inherited.list_mapping
    if local.new_subject != local.context.parent_object:  # step 8
        engine.list_mapping_count += 1
        local.list_mapping = engine.list_mapping_count
    cdef Direction forward = IN_LIST if present(local.at.inlist) and not engine.options.for_items else FORWARD
    state_links(engine, &local, local.at.rel, forward, &incomplete)
    state_links(engine, &local, local.at.rev, REVERSE, &incomplete)
    state_properties(engine, &local, forward)
    if local.current_object == NULL and (present(local.at.rel) or present(local.at.rev)):
        local.current_object = new_blank(engine.graph)

    out.parent_subject = local.new_subject  # step 13
    out.parent_object = local.current_object if local.current_object != NULL else local.new_subject
    out.incomplete_triples = incomplete
    out.list_mapping = local.list_mapping
    if out.parent_object != local.new_subject:
        engine.list_mapping_count += 1
        out.list_mapping = engine.list_mapping_count
    return 0


cdef int state_collection(Graph* graph, Collection* collection) except -1 nogil:
    """Step 14."""
    cdef Resource* holder = collection.subject
    cdef Resource* cell
    cdef Span predicate = collection.predicate
    cdef size_t index
    for index in range(collection.members.length // sizeof(Object)):
        cell = new_blank(graph)
        state(graph, holder, predicate, resource_object(cell))
        state(
            graph, cell, literal(b"http://www.w3.org/1999/02/22-rdf-syntax-ns#first"),
            (<Object*>collection.members.data)[index],
        )
        holder = cell
        predicate = literal(b"http://www.w3.org/1999/02/22-rdf-syntax-ns#rest")
    cell = named_resource(graph, literal(b"http://www.w3.org/1999/02/22-rdf-syntax-ns#nil"))
    state(graph, holder, predicate, resource_object(cell))
    return 0


cdef int process_page(Graph* graph, const Page* page, const Options* options) except -1 nogil:
    cdef Engine engine
    cdef Buffer contexts = new_buffer()
    cdef Context* context = <Context*>push(graph.work, &contexts, sizeof(Context))
    cdef Context inner
    cdef Node* node = page.root
    cdef size_t index, wanted = HAS_RDFA | BELOW_RDFA | (0 if options.host == HTML_RDFA else HAS_ROLE | BELOW_ROLE)
    memset(&engine, 0, sizeof(Engine))
    memset(context, 0, sizeof(Context))
    engine.work = graph.work
    engine.graph = graph
    engine.page = page
    engine.options = options
    engine.names = Names(
        graph.work, options.initial_prefixes, options.terms, new_table(), new_buffer(), options.prefix_record
    )
    context.base = options.base

    while node != NULL or contexts.length > sizeof(Context):
        context = <Context*>top(&contexts, sizeof(Context))
        visit(graph.work)
        if node == NULL:
            node = context.element.next if context.element != page.root else NULL
            undeclare(&engine.names, context.outer_mappings)
            contexts.length -= sizeof(Context)
        # A subtree with no attribute that makes a triple can only complete one from above.
        elif is_element(node) and (has_flag(node, wanted) or context.incomplete_triples.length):
            process_element(&engine, node, context, &inner)
            (<Context*>push(graph.work, &contexts, sizeof(Context)))[0] = inner
            node = node.first_child
        else:
            node = node.next if node != page.root else NULL

    for index in range(pointer_count(&engine.collections_in_order)):
        state_collection(graph, <Collection*>pointer_at(&engine.collections_in_order, index))
    return copy_patterns(graph)
