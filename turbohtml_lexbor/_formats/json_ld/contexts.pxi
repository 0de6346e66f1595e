# The active context, and IRI expansion. Sections and steps are those of the JSON-LD 1.1 API.
#
# A context is a layer of terms over the one that it was made from, so making one copies no terms. Once another
# context or a frame of the expansion refers to it, it no longer changes.

# What a string expands to: a keyword, or else an IRI or a blank node's label, or else null, for which `iri` is absent.
cdef struct Name:
    Keyword keyword
    Span iri

# Definition.flags
cdef enum:
    IS_PREFIX = 1
    IS_PROTECTED = 2
    IS_REVERSE_PROPERTY = 4
    HAS_LANGUAGE = 8  # which may be null
    IS_REMOVED = 16  # it only hides the definition in a lower layer
    IS_BUILT_IN = 32  # from schema.org's context

cdef struct Definition:
    Name mapping
    Name type
    Span language
    Span direction  # as written. It makes no difference to RDF, and is kept only to compare protected terms
    Span index
    Span nest
    Json* context  # the scoped one, or NULL
    Span base_url  # of the document that has the scoped context
    unsigned int container  # a set of keywords
    unsigned int flags

cdef struct Context:
    Table terms
    const Context* below  # the next layer that has terms
    const Context* previous  # what to go back to in a nested node, after a context that does not propagate
    Span base
    Span vocabulary
    Span language
    size_t protected_count
    bint has_scoped_contexts
    bint is_blank  # nothing has given it terms or a vocabulary, or tried to
    bint is_incomplete  # a remote context that went into it could not be had

# How to expand, as bits.
cdef enum:
    VOCABULARY = 1
    DOCUMENT_RELATIVE = 2


cdef inline bint is_null(Name name) noexcept nogil:
    return name.keyword == NO_KEYWORD and name.iri.data == NULL


cdef inline bint is_blank_label(Span text) noexcept nogil:
    return starts_with(text, b"_:")


cdef inline const Context* top_layer(const Context* context) noexcept nogil:
    return context if context.terms.count else context.below


cdef inline Context* derive(Work* work, const Context* context) except NULL nogil:
    cdef Context* made = <Context*>allocate(work, sizeof(Context))
    made[0] = context[0]
    made.terms = new_table()
    made.below = top_layer(context)
    return made


cdef inline Context* initial_context(Work* work, Span base) except NULL nogil:
    cdef Context* made = <Context*>allocate(work, sizeof(Context))
    made.base = base
    made.is_blank = True
    return made


cdef inline const Definition* definition_of(Work* work, const Context* context, Span term) except <Definition*>1 nogil:
    cdef const Definition* found
    while context != NULL:
        found = <const Definition*>table_get(work, &context.terms, term)
        if found != NULL:
            return found if not found.flags & IS_REMOVED else NULL
        visit(work)
        context = context.below
    return NULL


cdef inline bint is_direction(const Json* value) noexcept nogil:
    return is_string(value, b"ltr") or is_string(value, b"rtl")


cdef bint is_iri(Span text) noexcept nogil:
    """Return whether the text has a scheme, and none of the ASCII characters that an IRI cannot have."""
    cdef size_t index
    cdef byte c
    for index in range(text.length):
        c = text.data[index]
        if c <= 32 or c in b'"<>\\^`{|}':
            return False
    return scheme_length(text) > 0


cdef Span prefix_of(Span value) noexcept nogil:
    """Return the prefix of what could be a compact IRI, or absent."""
    cdef size_t colon = 1 + find(after(value, 1), c':') if value.length else 0
    if colon == value.length or is_blank_label(value) or starts_with(after(value, colon), b"://"):
        return absent()
    return before(value, colon)


cdef int resolve_reference(Processor* processor, Span base, Span reference, Span* out) except -1 nogil:
    """To the letter, a reference is not trimmed. With a space at an end it is ill-formed, and stays so."""
    if processor.repairs:
        return resolve(processor.work, base, trim(reference), out)
    if trim(reference).length < reference.length:
        return concatenate(processor.work, base, reference, out)
    return resolve_iri(processor.work, base, reference, out)


cdef int expand_unmapped(Processor* processor, const Context* active, Span value, int how, Span* out) except -1 nogil:
    """Section 5.2, steps 6 to 9, for a value that is no keyword and no term."""
    cdef const Definition* definition
    cdef Span prefix
    out[0] = value
    if value.length and find(after(value, 1), c':') < value.length - 1:
        prefix = prefix_of(value)
        if prefix.data == NULL:
            return 0
        definition = definition_of(processor.work, active, prefix)
        if definition != NULL and definition.flags & IS_PREFIX and definition.mapping.iri.data != NULL:
            return concatenate(processor.work, definition.mapping.iri, after(value, prefix.length + 1), out)
        if scheme_length(value):
            return 0
    if how & VOCABULARY and active.vocabulary.data != NULL:
        return concatenate(processor.work, active.vocabulary, value, out)
    if how & DOCUMENT_RELATIVE:
        return resolve_reference(processor, active.base, value, out)
    return 0


cdef int expand_iri(Processor* processor, const Context* active, Span value, int how, Name* out) except -1 nogil:
    """Section 5.2. A term or a map's key can be used any number of times, so this pays for its caller's reading too."""
    spend(processor.work, value.length // 4)
    out[0] = Name(keyword_of(value), absent())
    if out.keyword != NO_KEYWORD or has_keyword_form(value):
        return 0
    cdef const Definition* definition = definition_of(processor.work, active, value) if how & VOCABULARY else NULL
    if definition == NULL:
        return expand_unmapped(processor, active, value, how, &out.iri)
    out[0] = definition.mapping
    return spend(processor.work, out.iri.length // 2)


# The contexts that a page names by URL are the caller's and schema.org's. Nothing is fetched.

cdef struct Remote:
    Span url
    Json* context  # what the document has under "@context"; NULL if it cannot be had
    const char* code  # then, why not
    bint is_not_json  # the caller has a text for it, which is not JSON
    const Context* ready  # for schema.org's, the result of processing it


cdef extern from "_base/platform.h" nogil:
    void* th_slot_peek(void** slot)
    bint th_slot_fill(void** slot, void* pointer)

cdef void* built_in = NULL  # the Remote, once it is made
cdef list built_in_memory = []


cdef dict checked_contexts(object contexts):
    if contexts is None:
        return None
    if not hasattr(contexts, "items"):
        raise wrong_type("contexts", "a mapping from URLs to their JSON, or None", contexts)
    cdef dict checked = dict(contexts.items())
    for url, document in checked.items():
        if not isinstance(url, str):
            raise wrong_type("each key of contexts", "a str", url)
        if not isinstance(document, (str, bytes, list)) and not hasattr(document, "items"):
            raise wrong_type(f"contexts[{url!r}]", "JSON text or a dict", document)
    return checked


def as_dict(value):
    if not hasattr(value, "items"):
        raise wrong_type("each value in contexts", "one that JSON has", value)
    return dict(value.items())


cdef Span json_text(Work* work, object document) except *:
    cdef Buffer copy = new_buffer()
    if isinstance(document, bytes):
        from json import detect_encoding

        document = document.decode(detect_encoding(document), "replace")
    elif not isinstance(document, str):
        from json import dumps

        document = dumps(document, default=as_dict)
    cdef bytes encoded = document.removeprefix("\ufeff").encode(errors="surrogatepass")
    append(work, &copy, span(<const byte*>encoded, len(encoded)))
    return contents(&copy)


cdef int mark_external(Work* work, Json* value) except -1 nogil:
    """Mark a value, its later siblings and all that they hold as having no position in the current block."""
    cdef Buffer later = new_buffer()
    while value != NULL:
        value.flags |= IS_EXTERNAL
        if value.first != NULL:
            push_pointer(work, &later, value.first)
        value = value.next
        if value == NULL and later.length:
            value = (<Json**>top(&later, sizeof(Json*)))[0]
            later.length -= sizeof(Json*)
    return 0


cdef Json* read_document(Work* work, Span text, size_t max_depth, bint settles_keys) except <Json*>1 nogil:
    cdef ParsedJson parsed
    read_json(work, text, max_depth, settles_keys, &parsed)
    mark_external(work, parsed.root)
    return parsed.root


cdef Json* define_plain_terms(Work* work, Context* ready, list names, const Json* others) except NULL:
    """Nearly all of schema.org's terms are `"x": "schema:x"`, and need no algorithm. Returns the whole context."""
    cdef Json* whole = <Json*>memcpy(allocate(work, sizeof(Json)), others, sizeof(Json))
    cdef Json* value
    cdef Definition* definition
    for name in names:
        value = <Json*>allocate(work, sizeof(Json))
        concatenate(work, literal(b"schema:"), borrow_str(name), &value.text)
        value.key, value.kind = after(value.text, 7), JSON_STRING
        value.flags = IS_EXTERNAL | TEXT_IS_ASCII | KEY_IS_ASCII
        value.next = whole.first
        whole.first = value
        whole.text.length += 1
        definition = <Definition*>allocate(work, sizeof(Definition))
        concatenate(work, ready.vocabulary, value.key, &definition.mapping.iri)
        table_slot(work, &ready.terms, value.key)[0] = definition
    return whole


cdef int make_schema_org() except -1:
    """Threads that get here together each make one, and the first is used."""
    from ..._vocabulary.schemaorg import context

    cdef Workspace space = unmetered_workspace()
    cdef Work* work = &space.work
    cdef Store store
    cdef Processor processor
    cdef Buffer scoped = new_buffer()
    cdef size_t index
    open_store(&store, work, STRICT, False)
    memset(&processor, 0, sizeof(Processor))
    processor.work, processor.store = work, &store
    plain, text = context()
    cdef Json* others = read_document(work, json_text(work, text), 2, False)
    cdef Context* ready = initial_context(work, absent())
    ready.vocabulary = member(others, b"@vocab").text
    cdef Json* written = define_plain_terms(work, ready, plain, others)
    cdef LocalContext local = LocalContext(others, NULL, absent(), False, False)
    define_terms(&processor, ready, &local, &scoped)
    for index in range(ready.terms.capacity):
        if ready.terms.entries[index].value != NULL:
            (<Definition*>ready.terms.entries[index].value).flags |= IS_BUILT_IN
    cdef Remote* remote = <Remote*>allocate(work, sizeof(Remote))
    remote[0] = Remote(literal(b"https://schema.org/"), written, NULL, False, ready)
    built_in_memory.append(space)
    if not th_slot_fill(&built_in, remote):
        built_in_memory.remove(space)
    return 0


cdef const Remote* schema_org() except NULL nogil:
    """Return schema.org's context, which is processed on first use and then shared by all pages and threads."""
    if th_slot_peek(&built_in) == NULL:
        with gil:
            make_schema_org()
    return <const Remote*>th_slot_peek(&built_in)


cdef bint is_schema_org(Span url) noexcept nogil:
    """Return whether schema.org serves its context at the URL."""
    cdef size_t scheme = 5 if starts_with_folded(url, b"https") else 4
    if not starts_with_folded(url, b"http") or not starts_with_folded(after(url, scheme), b"://schema.org"):
        return False
    cdef Span path = after(url, scheme + 13)
    path = before(path, find(path, c'#'))
    return path.length == 0 or is_one_of(path, b"/ /docs/jsonldcontext.json /docs/jsonldcontext.jsonld")


cdef bint means_schema_org(Span written) noexcept nogil:
    """Return whether the text is any URL at schema.org or a subdomain, however its scheme and slashes are mistyped."""
    cdef size_t length = 0
    written = trim(written)
    if scheme_length(written):
        written = after(written, scheme_length(written))
    elif starts_with_folded(written, b"http"):
        written = after(written, 5 if starts_with_folded(written, b"https") else 4)
    while byte_at(written, 0) in b":/\\ ":
        written = after(written, 1)
    while is_letter(byte_at(written, length)) or byte_at(written, length) == c'-':
        length += 1
    if byte_at(written, length) == c'.' and not starts_with_folded(written, b"schema.org"):
        written = after(written, length + 1)
    return starts_with_folded(written, b"schema.org") and byte_at(written, 10) in b"\0/\\#?"


cdef Span given_text(Processor* processor, Span url) except *:
    """Return the caller's text for a URL, or an absent span. A fragment or a slash after the host may differ."""
    cdef dict given = <dict>processor.given_contexts
    exact = to_str(url)
    plain = exact.partition("#")[0]
    variants = [exact, plain]
    if plain.removesuffix("/").count("/") == 2:
        variants += [plain.removesuffix("/"), plain + "/"]
    for variant in variants:
        if variant in given:
            return json_text(processor.work, given[variant])
    return absent()


cdef const Remote* find_context(Processor* processor, Span url) except NULL nogil:
    cdef Span text = absent()
    if processor.given_contexts != NULL:
        with gil:
            text = given_text(processor, url)
    if text.data == NULL and is_schema_org(url):
        return schema_org()
    cdef Json* document = NULL
    if text.data != NULL:
        document = read_document(processor.work, text, processor.max_depth, True)
    cdef Remote* remote = <Remote*>allocate(processor.work, sizeof(Remote))
    remote[0] = Remote(url, NULL, NOT_LOADED, text.data != NULL and document == NULL, NULL)
    if document != NULL:
        remote.code = b"invalid remote context"
        remote.context = member(document, b"@context")
        if remote.context == NULL and processor.repairs and document.kind == JSON_OBJECT:
            remote.context = document  # the caller gave the context itself, not a document that has it
    return remote


cdef const Remote* context_at(Processor* processor, Span url) except NULL nogil:
    cdef void** slot = table_slot(processor.work, &processor.documents, url)
    if slot[0] == NULL:
        slot[0] = <void*>find_context(processor, url)
    return <const Remote*>slot[0]


cdef const Remote* load_context(Processor* processor, const Json* name, Span base_url) except <Remote*>1 nogil:
    """Return the context that a string names, or NULL after refusing it."""
    cdef Span url = name.text, original = archived_url(name.text)
    if not is_schema_org(url) and trim(url).length == url.length:
        resolve_iri(processor.work, base_url, url, &url)
    cdef const Remote* remote = context_at(processor, url)
    if remote.context != NULL:
        return remote
    if processor.repairs and original.data != NULL and context_at(processor, original).context != NULL:
        warn(processor, True, name, False, b"the context ", name.text, WITHOUT_ARCHIVE)
        return context_at(processor, original)
    if processor.repairs and means_schema_org(original if original.data != NULL else name.text):
        warn(processor, True, name, False, b"the context ", name.text, b" was read as schema.org's")
        return schema_org()
    if remote.is_not_json:
        table_add(processor.work, &processor.not_json, name.text)
    refuse(processor, remote.code, name)
    return NULL
