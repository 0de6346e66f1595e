# The state that the steps from a page's JSON to its statements share, and the reporting of their faults.
#
# No step stops at a fault. It tells `refuse`, leaves out the entry at fault, and goes on. When repairing, that is a
# Problem and no more. Otherwise the first fault fails the block, which the outer loops notice.

cdef struct Processor:
    Work* work
    Store* store
    bint repairs
    size_t max_depth
    Span base  # the document's, or absent
    PyObject* given_contexts  # the caller's dict, or NULL
    Table documents  # the remote contexts that were asked for, by URL
    Table not_json  # those for which the caller's text is not JSON, as the page names them
    Table processed  # the result of each Application of one context to another
    Table embedded  # the page's own contexts, by their canonical JSON
    Table validated  # the URLs of the remote contexts whose scoped contexts were checked

    Block* block
    size_t number  # the block's, from 1
    const Json* last_context  # of the page. A fault in a remote context is reported at its position
    Buffer kept_contexts  # those of this block whose results are in `processed`
    bint is_validating  # a scoped context, so that any fault is an "invalid scoped context"
    bint assumed_schema_org  # in this block

    const char* code  # of the fault that failed the block, or NULL
    Span quoted
    size_t offset


cdef const char* WITHOUT_ARCHIVE = b" was read without the web archive's prefix"
cdef const char* NOT_LOADED = b"loading remote context failed"


cdef size_t offset_of(const Processor* processor, const Json* value, bint at_key) noexcept nogil:
    if value.flags & IS_EXTERNAL:
        value, at_key = processor.last_context, False
    return page_offset(processor.block, value.key_at if at_key else value.at)


cdef const char* opening(Processor* processor, const char* verb, const char* rest, bint quotes) except NULL nogil:
    """Return the start of a message, which names the block."""
    cdef Buffer text = new_buffer()
    append_literal(processor.work, &text, b"JSON-LD block ")
    append_number(processor.work, &text, processor.number, 1)
    append_literal(processor.work, &text, verb)
    append_literal(processor.work, &text, rest)
    if quotes:
        append_literal(processor.work, &text, b", at ")
    append_byte(processor.work, &text, 0)
    return <const char*>text.data


cdef int report_code(
    Processor* processor, const char* verb, const char* code, Span quoted, size_t offset
) except -1 nogil:
    cdef const char* start = opening(processor, verb, code, quoted.data != NULL)
    cdef const char* advice = b""
    cdef bint is_missing = strcmp(code, NOT_LOADED) == 0
    if is_missing:
        advice = b"; nothing is fetched, so give its JSON in contexts="
        if table_get(processor.work, &processor.not_json, quoted) != NULL:
            advice = b"; what contexts= has for it is not JSON"
    report(processor.store, LOADING_FAULT if is_missing else SYNTAX_FAULT, False, offset, start, quoted, advice)
    return 0


cdef int refuse_at(Processor* processor, const char* code, Span quoted, size_t offset) except -1 nogil:
    if processor.repairs:
        return report_code(processor, b" has a part that was skipped: ", code, quoted, offset)
    if processor.code == NULL:
        processor.code = <const char*>b"invalid scoped context" if processor.is_validating else code
        processor.quoted = quoted
        processor.offset = offset
    return 0


cdef int refuse(Processor* processor, const char* code, const Json* value) except -1 nogil:
    """Report a fault with one of the API's error codes at a value, and return 0."""
    cdef Span quoted = value.text if value.kind == JSON_STRING else value.key
    return refuse_at(processor, code, quoted, offset_of(processor, value, False))


cdef int refuse_key(Processor* processor, const char* code, const Json* value) except -1 nogil:
    return refuse_at(processor, code, value.key, offset_of(processor, value, True))


cdef int warn(
    Processor* processor, bint is_repaired, const Json* value, bint at_key, const char* start, Span quoted,
    const char* end
) except -1 nogil:
    """Report a Problem at a value or at its key, which the specification does not take for a fault.

    `quoted` comes between `start` and `end`, unless it is absent.
    """
    cdef const char* verb = b" has a part that was skipped: "
    if is_repaired:
        verb = b" was repaired: "
    start = opening(processor, verb, start, False)
    report(processor.store, SYNTAX_FAULT, is_repaired, offset_of(processor, value, at_key), start, quoted, end)
    return 0


cdef int report_failure(Processor* processor) except -1 nogil:
    """Report the Problem for a block that failed."""
    cdef const char* verb = b" was skipped: "
    if processor.store.mode == STRICT:
        verb = b" cannot be read: "
    return report_code(processor, verb, processor.code, processor.quoted, processor.offset)
