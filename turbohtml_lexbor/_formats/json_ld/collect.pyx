"""Find the JSON-LD scripts and read each by itself."""

from libc.string cimport memset, strlen

from ..._base.record cimport new_record
from ..._base.span cimport absent, before, equals_folded, find, to_str, trim
from ..._base.work cimport new_buffer, pointer_count, push
from ..._html.dom cimport CHILD_TEXT, Lines, Position, locate, map_text, text_content
from ..._html.page cimport TYPE, attribute, node_at
from .objects cimport to_python
from .reader cimport read_json
from .repair cimport ENTITIES, decode_entities, describe, has_entities_for_quotes, repair

from ..._base.errors import JSONLDError, LimitError
from ..._base.records import Problem

cdef extern from "Python.h":
    int Py_GetRecursionLimit()

cdef str PAST_RECURSION_LIMIT = "it is nested more deeply than Python's recursion limit allows"


cdef int repair_block(Work* work, Block* block, size_t max_depth, bint settles_keys) except -1 nogil:
    cdef Span decoded = absent(), mended = absent()
    cdef Reading reading
    cdef int faults = repair(work, block.text, max_depth, &mended, &block.repair_moves)
    if mended.data == NULL and has_entities_for_quotes(block.text):
        with gil:
            decode_entities(work, block.text, &decoded, &block.entity_moves)
        faults = repair(work, decoded, max_depth, &mended, &block.repair_moves) | ENTITIES
    if mended.data == NULL:
        return 0
    read_json(work, mended, max_depth + 1, settles_keys, &reading)
    if reading.root != NULL:
        block.values = reading.root.first
        block.faults = faults
        block.reading.oddities = reading.oddities
        block.reading.depth = reading.depth - 1
    return 0


cdef int read_block(Work* work, Block* block, size_t max_depth, int options) except -1 nogil:
    if block.text.length == 0:
        return 0
    read_json(work, block.text, max_depth, options & SETTLES_KEYS, &block.reading)
    block.values = block.reading.root
    block.is_too_deep = block.reading.depth > max_depth
    if block.values == NULL and options & REPAIRS and not block.is_too_deep:
        repair_block(work, block, max_depth, options & SETTLES_KEYS)
    return 0


cdef bint is_json_ld_type(Span media_type) noexcept nogil:
    cdef const char* wanted = b"application/ld+json"
    return media_type.length >= strlen(wanted) and equals_folded(
        trim(before(media_type, find(media_type, c';'))), wanted
    )


cdef int read_blocks(Work* work, const Page* page, size_t max_depth, int options, Buffer* blocks) except -1 nogil:
    cdef size_t index
    cdef Node* script
    cdef Block* block
    for index in range(pointer_count(&page.scripts)):
        script = node_at(&page.scripts, index)
        if is_json_ld_type(attribute(script, TYPE)):
            block = <Block*>memset(push(work, blocks, sizeof(Block)), 0, sizeof(Block))
            block.script = script
            text_content(work, script, CHILD_TEXT, &block.whole_text)
            block.text = trim(block.whole_text)
            read_block(work, block, max_depth, options)
    return 0


cdef int place_block(Work* work, const Page* page, Block* block) except -1 nogil:
    return map_text(work, page, block.script, block.whole_text, &block.text_map)


cdef object cause_of(const Block* block, size_t max_depth):
    """The standard decoder words the fault, so that callers get the exception that they know."""
    if block.is_too_deep:
        return ValueError(
            f"it is nested more than {max_depth} deep; to raise that, pass limits=turbohtml.Limits(max_json_depth=...)"
        )
    from json import loads

    try:
        loads(to_str(block.text))
    except ValueError as error:
        return error
    except RecursionError:
        return ValueError(PAST_RECURSION_LIMIT)
    return ValueError("it is not JSON")


cdef list decode_block(Work* work, const Block* block, size_t max_depth):
    cdef const Json* value = block.values
    cdef list values = []
    if is_unreadable(block):
        raise cause_of(block, max_depth)
    if block.reading.depth > max(<size_t>ORDINARY_DEPTH, <size_t>Py_GetRecursionLimit()):
        raise ValueError(PAST_RECURSION_LIMIT)  # nothing could compare, print or store it
    while value != NULL:
        values.append(to_python(work, value))
        value = value.next
    return values


cdef tuple fault_position(Work* work, const Page* page, Block* block, Lines* lines):
    cdef Position position
    place_block(work, page, block)
    locate(work, page, lines, written_offset(block, block.reading.stop), &position)
    return (position.line, position.column) if position.line else (None, None)


cdef list decode_blocks(Work* work, const Page* page, Buffer* blocks, size_t max_depth, str errors, list problems):
    cdef size_t index
    cdef Block* block
    cdef Lines lines = Lines(new_buffer())
    cdef list objects = []
    for index in range(block_count(blocks)):
        block = block_at(blocks, index)
        try:
            values = decode_block(work, block, max_depth)
        except LimitError:  # which is about the page, not the block
            raise
        except ValueError as error:
            line, column = fault_position(work, page, block, &lines)
            if errors == "strict":
                message = f"JSON-LD block {index + 1} cannot be read: {error}"
                raise JSONLDError(message, "invalid script element", line, column) from error
            message = f"JSON-LD block {index + 1} was skipped: {error}"
            problems.append(new_record(Problem, ("json_ld", message, False, line, column)))
            continue
        if block.faults:
            message = f"JSON-LD block {index + 1} was repaired: it had {describe(block.faults)}"
            line, column = fault_position(work, page, block, &lines)
            problems.append(new_record(Problem, ("json_ld", message, True, line, column)))
        for value in values:
            if type(value) is dict:
                objects.append(value)
            elif type(value) is list:
                objects.extend([member for member in <list>value if type(member) is dict])
    return objects
