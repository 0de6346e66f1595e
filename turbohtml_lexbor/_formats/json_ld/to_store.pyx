"""From a page's JSON-LD scripts to the store. Each block is a document of its own, but they share blank node labels."""

from libc.string cimport memset

from ..._base.span cimport absent, after, byte, find, hex_value, same, to_str
from ..._base.table cimport Table, new_table
from ..._base.work cimport Buffer, Work, append_byte, contents, keep_str, new_buffer
from ..._graph.store cimport (
    FROM_JSON_LD, JSON_FAULT, REPAIR, STRICT, SYNTAX_FAULT, Fault, Mark, fault_at, fault_count, mark_of, report,
    roll_back,
)
from ..._html.dom cimport NOWHERE, Lines, Position, effective_base, locate
from ..._html.page cimport id_of
from .collect cimport (
    REPAIRS, SETTLES_KEYS, Block, block_at, block_count, cause_of, is_unreadable, place_block, read_blocks,
    written_offset,
)
from .contexts.active cimport Context, initial_context
from .deferred cimport read_deferred_blocks
from .expansion.frames cimport expand_document
from .expansion.items cimport Items
from .processor cimport Processor, remark, report_failure
from .reader cimport HAS_NON_FINITE, JSON_STRING, Json
from .repair cimport describe
from .to_rdf cimport add_statements

from ..._base.errors import JSONLDError


cdef int raise_fault(Store* store, const Page* page, const char* code) except -1 nogil:
    """Raise the fault that was reported last."""
    cdef const Fault* fault = fault_at(store, fault_count(store) - 1)
    cdef Lines lines = Lines(new_buffer())
    cdef Position position
    locate(store.work, page, &lines, fault.offset, &position)
    with gil:
        raise JSONLDError(to_str(fault.message), code.decode(), position.line or None, position.column or None)


cdef int report_syntax(Processor* processor) except -1:
    """For a block that was repaired, or is not JSON. The words are those of `structured_data`."""
    cdef const Block* block = processor.block
    cdef size_t at = block.reading.stop
    if block.faults:
        outcome, cause = "was repaired", f"it had {describe(block.faults)}"
    else:
        outcome = "cannot be read" if processor.store.mode == STRICT else "was skipped"
        if is_unreadable(block):
            cause = cause_of(block, processor.max_depth)
        elif block.values == NULL:
            cause = "it is empty"
        else:
            cause, at = "JSON has no NaN or Infinity", block.reading.non_finite_at
    cdef Fault* fault = report(
        processor.store, JSON_FAULT, block.faults != 0, written_offset(block, at), b"", absent(), b""
    )
    fault.message = keep_str(processor.work, f"JSON-LD block {processor.number} {outcome}: {cause}")
    return 0


cdef int add_block(Processor* processor, const Page* page, const Context* initial, Table* labels) except -1 nogil:
    cdef Store* store = processor.store
    cdef Block* block = processor.block
    cdef Json* document = block.values
    cdef Mark mark = mark_of(store)
    cdef Items expanded
    place_block(store.work, page, block)
    cdef bint is_refused = is_unreadable(block) or (
        not processor.repairs and (document == NULL or block.reading.oddities & HAS_NON_FINITE)
    )
    if is_refused or block.faults:
        with gil:
            report_syntax(processor)
    if is_refused:
        return raise_fault(store, page, b"invalid script element") if store.mode == STRICT else 0

    if processor.repairs and document != NULL and document.kind == JSON_STRING:
        remark(processor, False, document, False, b"the string ", document.text, b" stands where an object should")
    processor.assumed_schema_org = False
    while document != NULL and processor.code == NULL:
        processor.near = document
        expand_document(processor, initial, document, &expanded)
        if processor.code == NULL:
            add_statements(processor, labels, expanded)
        document = document.next
    if processor.code != NULL:
        roll_back(store, mark)
        report_failure(processor)
        if store.mode == STRICT:
            raise_fault(store, page, processor.code)
        processor.code = NULL
        processor.processed = processor.validated = new_table()  # they may hold the context that was at fault
    return 0


cdef int percent_decode(Work* work, Span text, Span* out) except -1 nogil:
    cdef Buffer decoded = new_buffer()
    cdef byte c
    while text.length:
        c, text = text.data[0], after(text, 1)
        if c == c'%' and text.length >= 2 and hex_value(text.data[0]) >= 0 and hex_value(text.data[1]) >= 0:
            c, text = hex_value(text.data[0]) << 4 | hex_value(text.data[1]), after(text, 2)
        append_byte(work, &decoded, c)
    out[0] = contents(&decoded)
    return 0


cdef Block* chosen_block(Store* store, const Page* page, const Buffer* blocks, Span fragment) except NULL nogil:
    """The script that the address's fragment names: section 9.4.1."""
    cdef size_t index
    cdef Span decoded, id
    percent_decode(store.work, fragment, &decoded)
    for index in range(block_count(blocks)):
        id = id_of(block_at(blocks, index).script)
        if same(id, fragment) or same(id, decoded):
            return block_at(blocks, index)
    report(
        store, SYNTAX_FAULT, False, NOWHERE, b"no JSON-LD script has the id ", fragment,
        b", which the fragment of base_url names",
    )
    raise_fault(store, page, b"loading document failed")
    return NULL


cdef int add_json_ld(
    Store* store, const Page* page, size_t max_depth, Span base_url, PyObject* contexts
) except -1 nogil:
    cdef Buffer blocks = new_buffer()
    cdef Table labels = new_table()
    cdef Processor processor
    cdef Block* chosen = NULL
    cdef size_t index, hash_at = find(base_url, c'#')
    cdef int options = SETTLES_KEYS | (REPAIRS if store.mode == REPAIR else 0)
    store.format = FROM_JSON_LD
    read_blocks(store.work, page, max_depth, options, &blocks)
    if store.as_written:
        read_deferred_blocks(store.work, page, max_depth, options, &blocks)
    if store.mode == STRICT and hash_at + 1 < base_url.length:
        chosen = chosen_block(store, page, &blocks, after(base_url, hash_at + 1))
    if blocks.length == 0:
        return 0
    memset(&processor, 0, sizeof(Processor))
    processor.work, processor.store, processor.repairs = store.work, store, store.mode == REPAIR
    processor.max_depth, processor.given_contexts = max_depth, contexts
    effective_base(store.work, page, base_url, True, &processor.base)
    cdef const Context* initial = initial_context(store.work, processor.base)
    for index in range(block_count(&blocks)):
        processor.block, processor.number = block_at(&blocks, index), index + 1
        if chosen == NULL or chosen == processor.block:
            add_block(&processor, page, initial, &labels)
    return 0
