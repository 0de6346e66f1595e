"""Find and parse a page's JSON-LD blocks, and give them as Python objects or as JSON text."""

from libc.math cimport isfinite
from libc.string cimport memset, strlen

from ..._base.json_text cimport append_string
from ..._base.record cimport new_record
from ..._base.span cimport Span, absent, after, before, equals_folded, find, past_last, starts_with, to_str, trim
from ..._base.work cimport (
    Buffer, Work, append_byte, append_literal, new_buffer, pointer_at, pointer_count, push, push_pointer,
)
from ..._html.dom cimport CHILD_TEXT, Lines, Position, locate, map_text, text_content
from ..._html.lexbor cimport Node
from ..._html.page cimport TYPE, Page, attribute, node_at
from .reader cimport (
    IS_INTEGER, JSON_ARRAY, JSON_NULL, JSON_NUMBER, JSON_OBJECT, JSON_STRING, JSON_TRUE, Json, ParsedJson,
    append_python_number, first_of, member, next_of, number_value, read_json, to_python,
)
from .repair cimport ENTITIES, decode_entities, describe_faults, has_entities_for_quotes, repair

from ..._base.errors import JSONLDError, LimitError
from ..._base.records import Problem

cdef extern from "Python.h":
    int Py_GetRecursionLimit()

cdef str PAST_RECURSION_LIMIT = "it is nested more deeply than Python's recursion limit allows"


cdef int repair_block(Work* work, Block* block, size_t max_depth, bint settles_keys) except -1 nogil:
    cdef Span decoded = absent(), repaired = absent()
    cdef ParsedJson parsed
    cdef int faults = repair(work, block.text, max_depth, &repaired, &block.repair_shifts)
    if repaired.data == NULL and has_entities_for_quotes(block.text):
        with gil:
            decode_entities(work, block.text, &decoded, &block.entity_shifts)
        faults = repair(work, decoded, max_depth, &repaired, &block.repair_shifts) | ENTITIES
    if repaired.data == NULL:
        return 0
    read_json(work, repaired, max_depth + 1, settles_keys, &parsed)
    if parsed.root != NULL:
        block.values = parsed.root.first
        block.faults = faults
        block.parsed.oddities = parsed.oddities
        block.parsed.depth = parsed.depth - 1
    return 0


cdef int read_block(Work* work, Block* block, size_t max_depth, int options) except -1 nogil:
    if block.text.length == 0:
        return 0
    read_json(work, block.text, max_depth, options & SETTLES_KEYS, &block.parsed)
    block.values = block.parsed.root
    block.is_too_deep = block.parsed.depth > max_depth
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


cdef int map_block(Work* work, const Page* page, Block* block) except -1 nogil:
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
    if block.parsed.depth > max(<size_t>ORDINARY_DEPTH, <size_t>Py_GetRecursionLimit()):
        raise ValueError(PAST_RECURSION_LIMIT)  # nothing could compare, print or store it
    while value != NULL:
        values.append(to_python(work, value))
        value = value.next
    return values


cdef tuple fault_position(Work* work, const Page* page, Block* block, Lines* lines):
    cdef Position position
    map_block(work, page, block)
    locate(work, page, lines, written_offset(block, block.parsed.stop), &position)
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
            message = f"JSON-LD block {index + 1} was repaired: it had {describe_faults(block.faults)}"
            line, column = fault_position(work, page, block, &lines)
            problems.append(new_record(Problem, ("json_ld", message, True, line, column)))
        for value in values:
            if type(value) is dict:
                objects.append(value)
            elif type(value) is list:
                objects.extend([member for member in <list>value if type(member) is dict])
    return objects


# Scripts that a page holds back for later. Next.js writes one as
#
#     (self.__next_s=self.__next_s||[]).push([0,{"type":"application/ld+json","children":"..."}])

cdef const Json* held_script(Work* work, Span arguments, size_t max_depth) except <Json*>1 nogil:
    """Return the string that is the script's text, or NULL."""
    cdef ParsedJson parsed
    read_json(work, arguments, max_depth, True, &parsed)
    if parsed.root == NULL or parsed.root.kind != JSON_ARRAY or parsed.root.text.length != 2:
        return NULL
    cdef const Json* type = member(parsed.root.first.next, b"type")
    cdef const Json* text = member(parsed.root.first.next, b"children")
    if type == NULL or text == NULL or type.kind != JSON_STRING or text.kind != JSON_STRING:
        return NULL
    return text if is_json_ld_type(type.text) else NULL


cdef int read_deferred_blocks(
    Work* work, const Page* page, size_t max_depth, int options, Buffer* blocks
) except -1 nogil:
    cdef size_t index
    cdef Node* script
    cdef Span text, arguments
    cdef const Json* held
    cdef Block* block
    for index in range(pointer_count(&page.scripts)):
        script = node_at(&page.scripts, index)
        text_content(work, script, CHILD_TEXT, &text)
        arguments = trim(text)
        if not starts_with(arguments, b"(self.__next_s=self.__next_s||[]).push("):
            continue
        arguments = after(arguments, find(arguments, c']') + 1)
        arguments = after(arguments, find(arguments, c'['))
        arguments = before(arguments, past_last(arguments, c']'))
        held = held_script(work, arguments, max_depth)
        if held != NULL:
            block = <Block*>memset(push(work, blocks, sizeof(Block)), 0, sizeof(Block))
            block.script, block.whole_text, block.text = script, text, trim(held.text)
            block.holder = arguments.data + held.at
            read_block(work, block, max_depth, options)
    return 0


# Write a page's JSON-LD as JSON text.

cdef int append_scalar(Work* scratch, Buffer* out, const Json* value) except -1 nogil:
    cdef double number = 0
    if value.kind == JSON_STRING:
        return append_string(scratch, out, value.text)
    if value.kind == JSON_NUMBER and not value.flags & IS_INTEGER:
        number_value(scratch, value, &number)
    if value.kind == JSON_NULL or not isfinite(number):
        append_literal(scratch, out, b"null")
    elif value.kind == JSON_NUMBER:
        append_python_number(scratch, out, value)
    else:
        append_literal(scratch, out, b"true" if value.kind == JSON_TRUE else b"false")
    return True


cdef int append_json(Work* scratch, Buffer* out, Buffer* path, const Json* value) except -1 nogil:
    """`path` is an empty stack, for the arrays and objects that are open."""
    cdef const Json* parent = NULL
    while True:
        if parent != NULL and parent.kind == JSON_OBJECT:
            if not append_string(scratch, out, value.key):
                return False
            append_literal(scratch, out, b": ")
        if value.kind != JSON_ARRAY and value.kind != JSON_OBJECT:
            if not append_scalar(scratch, out, value):
                return False
        elif value.first == NULL:
            append_literal(scratch, out, b"[]" if value.kind == JSON_ARRAY else b"{}")
        else:
            append_byte(scratch, out, c'[' if value.kind == JSON_ARRAY else c'{')
            push_pointer(scratch, path, <void*>value)
            parent, value = value, value.first
            continue
        while parent != NULL and value.next == NULL:
            append_byte(scratch, out, c']' if parent.kind == JSON_ARRAY else c'}')
            path.length -= sizeof(void*)
            value = parent
            parent = <const Json*>pointer_at(path, pointer_count(path) - 1) if path.length else NULL
        if parent == NULL:
            return True
        append_literal(scratch, out, b", ")
        value = value.next


cdef int append_blocks(Work* scratch, Buffer* out, const Buffer* blocks) except -1 nogil:
    cdef Buffer path = new_buffer()
    cdef size_t index, start = out.length + 1
    cdef Json* values
    cdef Json* value
    for index in range(block_count(blocks)):
        if not is_plain(block_at(blocks, index)):
            return False
    append_byte(scratch, out, c'[')
    for index in range(block_count(blocks)):
        values = block_at(blocks, index).values  # a plain block has one at most
        value = first_of(values) if values != NULL else NULL
        while value != NULL:
            if value.kind == JSON_OBJECT:
                if out.length > start:
                    append_literal(scratch, out, b", ")
                if not append_json(scratch, out, &path, value):
                    return False
            value = next_of(values, value)
    append_byte(scratch, out, c']')
    return True
