"""Convert a page's JSON-LD to statements, by the algorithms of the JSON-LD 1.1 API, one to each included file.

Each block is a document of its own, but all share their blank node labels.
"""

from cpython.object cimport PyObject
from libc.stdlib cimport qsort
from libc.string cimport memcpy, memset, strcmp

from ..._base.span cimport (
    Span, absent, after, before, borrow_str, byte, byte_at, compare_spans, contains, equals, find, is_letter, is_one_of,
    literal, same, span, starts_with, starts_with_folded, to_str, trim,
)
from ..._base.table cimport Table, new_table, table_add, table_get, table_slot
from ..._base.url cimport URL, archived_url, percent_decode, resolve, resolve_iri, scheme_length, split
from ..._base.work cimport (
    Buffer, Work, Workspace, allocate, append, append_byte, append_literal, append_number, concatenate, contents,
    keep_str, lower_case, new_buffer, pointer_at, pointer_count, push, push_pointer, spend, top, unmetered_workspace,
    visit,
)
from ..._graph.store cimport (
    BLANK_TERM, FROM_JSON_LD, IN_LIST, IS_BOOLEAN, IS_NUMBER, IS_REVERSE, IS_TYPE, JSON_FAULT, LOADING_FAULT, NOT_RDF,
    REPAIR, STRICT, SYNTAX_FAULT, Checkpoint, Description, Fault, Statement, Store, Term, checkpoint_of, describe,
    fault_at, fault_count, iri_term, labelled_blank, nest, new_blank, new_literal, open_store, rdf_term, report,
    roll_back, schema_org_name, state, state_in, xsd_term,
)
from ..._html.dom cimport NOWHERE, Lines, Position, effective_base, locate
from ..._html.page cimport Page, id_of
from .collect cimport (
    REPAIRS, SETTLES_KEYS, Block, block_at, block_count, cause_of, is_unreadable, map_block, page_offset, read_blocks,
    read_deferred_blocks, written_offset,
)
from .keywords cimport (
    AT_BASE, AT_CONTAINER, AT_CONTEXT, AT_DIRECTION, AT_GRAPH, AT_ID, AT_IMPORT, AT_INCLUDED, AT_INDEX, AT_JSON,
    AT_LANGUAGE, AT_LIST, AT_NEST, AT_NONE, AT_PREFIX, AT_PROPAGATE, AT_PROTECTED, AT_REVERSE, AT_SET, AT_TYPE,
    AT_VALUE, AT_VERSION, AT_VOCAB, NO_KEYWORD, Keyword, bit, has_keyword_form, keyword_of,
)
from .reader cimport (
    HAS_NON_FINITE, IS_EXTERNAL, IS_INTEGER, IS_REPEATED, JSON_ARRAY, JSON_FALSE, JSON_NULL, JSON_NUMBER, JSON_OBJECT,
    JSON_STRING, JSON_TRUE, KEY_IS_ASCII, TEXT_IS_ASCII, Json, ParsedJson, append_canonical_number, append_xsd_number,
    first_of, is_boolean, is_scalar, is_string, member, next_of, number_value, read_json,
)
from .repair cimport describe_faults

from ..._base.errors import JSONLDError, wrong_type

include "processor.pxi"
include "canonical_json.pxi"
include "contexts.pxi"
include "context_processing.pxi"
include "term_definitions.pxi"
include "expanded.pxi"
include "expansion.pxi"
include "to_rdf.pxi"


cdef int raise_fault(Store* store, const Page* page, const char* code) except -1 nogil:
    """Raise the fault that was reported last."""
    cdef const Fault* fault = fault_at(store, fault_count(store) - 1)
    cdef Lines lines = Lines(new_buffer())
    cdef Position position
    locate(store.work, page, &lines, fault.offset, &position)
    with gil:
        raise JSONLDError(to_str(fault.message), code.decode(), position.line or None, position.column or None)


cdef int report_syntax(Processor* processor) except -1:
    """Report a block that was repaired, or is not JSON, in the words of `structured_data`."""
    cdef const Block* block = processor.block
    cdef size_t at = block.parsed.stop
    if block.faults:
        outcome, cause = "was repaired", f"it had {describe_faults(block.faults)}"
    else:
        outcome = "cannot be read" if processor.store.mode == STRICT else "was skipped"
        if is_unreadable(block):
            cause = cause_of(block, processor.max_depth)
        elif block.values == NULL:
            cause = "it is empty"
        else:
            cause, at = "JSON has no NaN or Infinity", block.parsed.non_finite_at
    cdef Fault* fault = report(
        processor.store, JSON_FAULT, block.faults != 0, written_offset(block, at), b"", absent(), b""
    )
    fault.message = keep_str(processor.work, f"JSON-LD block {processor.number} {outcome}: {cause}")
    return 0


cdef int add_block(Processor* processor, const Page* page, const Context* initial, Table* labels) except -1 nogil:
    cdef Store* store = processor.store
    cdef Block* block = processor.block
    cdef Json* document = block.values
    cdef Checkpoint checkpoint = checkpoint_of(store)
    cdef Items expanded
    map_block(store.work, page, block)
    cdef bint is_refused = is_unreadable(block) or (
        not processor.repairs and (document == NULL or block.parsed.oddities & HAS_NON_FINITE)
    )
    if is_refused or block.faults:
        with gil:
            report_syntax(processor)
    if is_refused:
        return raise_fault(store, page, b"invalid script element") if store.mode == STRICT else 0

    if processor.repairs and document != NULL and document.kind == JSON_STRING:
        warn(processor, False, document, False, b"the string ", document.text, b" stands where an object should")
    processor.assumed_schema_org = False
    while document != NULL and processor.code == NULL:
        processor.last_context = document
        expand_document(processor, initial, document, &expanded)
        if processor.code == NULL:
            add_statements(processor, labels, expanded)
        document = document.next
    if processor.code != NULL:
        roll_back(store, checkpoint)
        report_failure(processor)
        if store.mode == STRICT:
            raise_fault(store, page, processor.code)
        processor.code = NULL
    return leave_block(processor)


cdef Block* chosen_block(Store* store, const Page* page, const Buffer* blocks, Span fragment) except NULL nogil:
    """Return the script that the URL's fragment names: section 9.4.1."""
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
