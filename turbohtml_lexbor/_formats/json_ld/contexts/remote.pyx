"""Find the document for a context's URL."""

from libc.string cimport memcpy, memset

from ...._base.span cimport (
    absent, after, before, borrow_str, byte, byte_at, find, is_letter, is_one_of, literal, span, starts_with_folded,
    to_str, trim,
)
from ...._base.table cimport table_add, table_slot
from ...._base.url cimport resolve_iri
from ...._base.work cimport (
    Buffer, Work, Workspace, allocate, append, concatenate, contents, new_buffer, push_pointer, top,
    unmetered_workspace,
)
from ...._graph.store cimport STRICT, Store, open_store
from ..processor cimport refuse, remark
from ..reader cimport IS_FOREIGN, JSON_OBJECT, JSON_STRING, KEY_IS_ASCII, TEXT_IS_ASCII, Reading, member, read_json
from .active cimport IS_BUILT_IN, Definition, initial_context
from .terms cimport LocalContext, define_terms

from ...._base.errors import wrong_type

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


cdef Json* read_document(Work* work, Span text, size_t max_depth, bint settles_keys) except <Json*>1 nogil:
    """Its values are marked as having no place in the page."""
    cdef Reading reading
    cdef Buffer later = new_buffer()
    read_json(work, text, max_depth, settles_keys, &reading)
    cdef Json* value = reading.root
    while value != NULL:
        value.flags |= IS_FOREIGN
        if value.first != NULL:
            push_pointer(work, &later, value.first)
        value = value.next
        if value == NULL and later.length:
            value = (<Json**>top(&later, sizeof(Json*)))[0]
            later.length -= sizeof(Json*)
    return reading.root


cdef Json* define_plain_terms(Work* work, Context* ready, list names, const Json* others) except NULL:
    """Nearly all of schema.org's terms are `"x": "schema:x"`, and need no algorithm. Returns the whole context."""
    cdef Json* whole = <Json*>memcpy(allocate(work, sizeof(Json)), others, sizeof(Json))
    cdef Json* value
    cdef Definition* definition
    for name in names:
        value = <Json*>allocate(work, sizeof(Json))
        concatenate(work, literal(b"schema:"), borrow_str(name), &value.text)
        value.key, value.kind = after(value.text, 7), JSON_STRING
        value.flags = IS_FOREIGN | TEXT_IS_ASCII | KEY_IS_ASCII
        value.next = whole.first
        whole.first = value
        whole.text.length += 1
        definition = <Definition*>allocate(work, sizeof(Definition))
        concatenate(work, ready.vocabulary, value.key, &definition.mapping.iri)
        table_slot(work, &ready.terms, value.key)[0] = definition
    return whole


cdef int make_schema_org() except -1:
    """Threads that get here together each make one, and the first is used."""
    from ...._vocabulary.schemaorg import context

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
    if th_slot_peek(&built_in) == NULL:
        with gil:
            make_schema_org()
    return <const Remote*>th_slot_peek(&built_in)


cdef bint is_schema_org(Span url) noexcept nogil:
    """Whether schema.org serves its context at the URL."""
    cdef size_t scheme = 5 if starts_with_folded(url, b"https") else 4
    if not starts_with_folded(url, b"http") or not starts_with_folded(after(url, scheme), b"://schema.org"):
        return False
    cdef Span path = after(url, scheme + 13)
    path = before(path, find(path, c'#'))
    return path.length == 0 or is_one_of(path, b"/ /docs/jsonldcontext.json /docs/jsonldcontext.jsonld")


cdef bint means_schema_org(Span written) noexcept nogil:
    """Whether the text is any address at schema.org or a subdomain, however its scheme and slashes are mistyped."""
    cdef size_t length = 0
    written = trim(written)
    if starts_with_folded(written, b"http"):
        written = after(written, 5 if starts_with_folded(written, b"https") else 4)
    while byte_at(written, 0) in b":/\\ ":
        written = after(written, 1)
    while is_letter(byte_at(written, length)) or byte_at(written, length) == c'-':
        length += 1
    if byte_at(written, length) == c'.' and not starts_with_folded(written, b"schema.org"):
        written = after(written, length + 1)
    return starts_with_folded(written, b"schema.org") and byte_at(written, 10) in b"\0/\\#?"


cdef Span given_text(Processor* processor, Span url) except *:
    """Absent if the caller gave none. A URL is the same with a fragment, or with the slash after its host."""
    cdef dict given = <dict>processor.given_contexts
    exact = to_str(url)
    plain = exact.partition("#")[0]
    spellings = [exact, plain]
    if plain.removesuffix("/").count("/") == 2:
        spellings += [plain.removesuffix("/"), plain + "/"]
    for spelling in spellings:
        if spelling in given:
            return json_text(processor.work, given[spelling])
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
    remote[0] = Remote(url, NULL, b"loading remote context failed", text.data != NULL and document == NULL, NULL)
    if document != NULL:
        remote.code = b"invalid remote context"
        remote.context = member(document, b"@context")
        if remote.context == NULL and processor.repairs and document.kind == JSON_OBJECT:
            remote.context = document  # the caller gave the context itself, not a document that has it
    return remote


cdef const Remote* load_context(Processor* processor, const Json* name, Span base_url) except <Remote*>1 nogil:
    cdef Span url = name.text
    if not is_schema_org(url) and trim(url).length == url.length:
        resolve_iri(processor.work, base_url, url, &url)
    cdef void** slot = table_slot(processor.work, &processor.documents, url)
    if slot[0] == NULL:
        slot[0] = <void*>find_context(processor, url)
    cdef const Remote* remote = <const Remote*>slot[0]
    if remote.context != NULL:
        return remote
    if processor.repairs and means_schema_org(name.text):
        remark(processor, True, name, False, b"the context ", name.text, b" was read as schema.org's")
        return schema_org()
    if remote.is_misgiven:
        table_add(processor.work, &processor.misgiven, name.text)
    refuse(processor, remote.code, name)
    return NULL
