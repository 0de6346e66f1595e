"""Read the application state in a page's scripts, without running them.

A JavaScript tokenizer finds each literal that is assigned or pushed, and rewrites what JSON lacks. The reader of
JSON-LD does the rest, and so also deals with escapes, comments and trailing commas. The tokenizer never goes back.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from ._base.bounds cimport raise_limit
from ._base.span cimport (
    Span, absent, after, before, between, byte, byte_at, ends_with, equals, find, find_text, hex_value, is_digit,
    is_letter, is_one_of, literal, past_last, same, span, starts_with, to_lower, to_str, trim,
)
from ._base.table cimport Table, table_add, table_get
from ._base.work cimport (
    Buffer, Work, Workspace, append, append_byte, append_number, contents, keep_str, lower_case,
    new_buffer, new_workspace, pointer_count, push, spend, top, unmetered_workspace,
)
from ._formats.json_ld.collect cimport REPAIRS, SETTLES_KEYS, Block, is_json_ld_type, read_block
from ._formats.json_ld.reader cimport (
    JSON_ARRAY, JSON_NULL, JSON_NUMBER, JSON_OBJECT, JSON_STRING, JSON_TRUE, Json, ParsedJson, member, read_json,
    to_python,
)
from ._html.dom cimport CHILD_TEXT, element_offset, text_content
from ._html.lexbor cimport Node
from ._html.page cimport NAME_ATTRIBUTE, TYPE, attribute, id_of, node_at
from ._html.tree cimport Tree

from decimal import Decimal
from warnings import warn

from ._base.errors import LimitError

cdef extern from "_formats/json_ld/string_scan.h" nogil:
    const byte* th_find_string_stop(const byte* start, const byte* end, unsigned int* high)

# Tokenizer

# The kind of a token. Punctuation is its own byte.
cdef enum:
    END = 256
    WORD  # an identifier or a keyword
    NUMBER
    STRING  # in any quotes
    COMPUTED  # a regular expression, a template with substitutions, or a string that is not closed

cdef struct Lexer:
    Span token
    int kind
    Span rest  # the script after the token
    const byte* previous_end  # of the token before, or NULL
    size_t depth  # how many brackets are open before the token


cdef inline bint is_word_byte(byte c) noexcept nogil:
    return is_letter(c) or is_digit(c) or c in b"_$" or c >= 0x80


cdef inline size_t space_length(Span text) noexcept nogil:
    """Measure the whitespace and comments at the start of a text."""
    cdef size_t at = 0
    cdef byte c
    while at < text.length:
        c = text.data[at]
        if c <= 32:
            at += 1
        elif c != c'/' and c != c'<' and c != 0xC2:
            break
        elif starts_with(after(text, at), b"\xc2\xa0"):
            at += 2
        elif starts_with(after(text, at), b"//") or starts_with(after(text, at), b"<!--"):
            at += find(after(text, at), c'\n')
        elif starts_with(after(text, at), b"/*"):
            at = min(text.length, at + 4 + find_text(after(text, at + 2), b"*/"))
        else:
            break
    return at


cdef inline size_t string_length(Span text, int* kind) noexcept nogil:
    cdef byte quote = text.data[0]
    cdef size_t at = 1
    cdef unsigned int high = 0
    while at < text.length:
        if quote == c'"':
            at = th_find_string_stop(text.data + at, text.data + text.length, &high) - text.data
        if byte_at(text, at) == quote:
            kind[0] = STRING
            return at + 1
        if byte_at(text, at) == c'\n':
            break
        at += 1 + (byte_at(text, at) == c'\\')
    kind[0] = COMPUTED
    return min(at, text.length)


cdef size_t template_length(Span text, int* kind) noexcept nogil:
    cdef uint64_t levels = 1  # a bit for each open level, innermost last: 1 for a template and 0 for braces
    cdef size_t at = 1
    cdef int inner_kind = 0
    cdef byte c
    kind[0] = STRING
    while levels and at < text.length and not levels >> 63:
        c = text.data[at]
        at += 1
        if not levels & 1:
            if c in b"\"'":
                at += string_length(after(text, at - 1), &inner_kind) - 1
            elif c in b"{}`":
                levels = levels >> 1 if c == c'}' else levels << 1 | (c == c'`')
        elif c == c'`':
            levels >>= 1
        elif c == c'$' and byte_at(text, at) == c'{':
            levels, at, kind[0] = levels << 1, at + 1, COMPUTED
        elif c == c'\\':
            at += 1
    if levels:
        kind[0] = COMPUTED
    return min(at, text.length)


cdef size_t regex_length(Span text) noexcept nogil:
    cdef size_t at = 1
    cdef bint in_class = False
    while at < text.length and text.data[at] != c'\n' and (in_class or text.data[at] != c'/'):
        if text.data[at] in b"[]":
            in_class = text.data[at] == c'['
        at += 1 + (text.data[at] == c'\\')
    return min(at + 1, text.length)


cdef bint divides(const Lexer* lexer) noexcept nogil:
    """Tell whether a slash after the current token is a division, and not the start of a regular expression."""
    if lexer.kind == WORD:
        return not is_one_of(lexer.token, b"return typeof case else in of void yield")
    if lexer.kind == c'+' or lexer.kind == c'-':
        return lexer.previous_end == lexer.token.data and (lexer.token.data - 1)[0] == lexer.kind  # i++ / 2
    return lexer.kind > END or lexer.kind == c')' or lexer.kind == c']' or lexer.kind == c'<'  # "</" is markup


cdef void advance(Lexer* lexer) noexcept nogil:
    cdef Span text = after(lexer.rest, space_length(lexer.rest))
    cdef byte c = byte_at(text, 0)
    cdef int kind = c
    cdef size_t length = 1
    if text.length == 0:
        kind, length = END, 0
    elif c in b"\"'":
        length = string_length(text, &kind)
    elif is_digit(c) or (c == c'.' and is_digit(byte_at(text, 1))):
        kind, c = NUMBER, byte_at(text, 1)
        while is_word_byte(c) or c == c'.' or (c in b"+-" and text.data[length - 1] in b"eE"):
            length += 1
            c = byte_at(text, length)
    elif is_word_byte(c):
        kind = WORD
        while is_word_byte(byte_at(text, length)):
            length += 1
    elif c == c'`':
        length = template_length(text, &kind)
    elif c == c'/' and not divides(lexer):
        kind, length = COMPUTED, regex_length(text)
    if lexer.kind in (c'(', c'[', c'{'):
        lexer.depth += 1
    elif lexer.depth and lexer.kind in (c')', c']', c'}'):
        lexer.depth -= 1
    lexer.previous_end = lexer.rest.data
    lexer.token, lexer.kind, lexer.rest = before(text, length), kind, after(text, length)


cdef inline Lexer new_lexer(Span script) noexcept nogil:
    cdef Lexer lexer = Lexer(before(script, 0), c';', script, script.data, 0)
    advance(&lexer)
    lexer.previous_end = NULL
    return lexer


cdef inline bint accept(Lexer* lexer, int kind) noexcept nogil:
    if lexer.kind != kind:
        return False
    advance(lexer)
    return True


cdef inline bint accept_word(Lexer* lexer, const char* words) noexcept nogil:
    return lexer.kind == WORD and is_one_of(lexer.token, words) and accept(lexer, WORD)


cdef inline bint ends_expression(const Lexer* lexer) noexcept nogil:
    return lexer.kind in (c',', c';', c')', c']', c'}', END)


# From a JavaScript literal to JSON

# The start of a value, with what is needed to undo the edits that are made inside it.
cdef struct Mark:
    const byte* start
    const byte* copied
    size_t written
    byte closer  # of a container

cdef struct KeyTable:
    Table table  # each key backwards, since a key is read back from its colon
    uint64_t[128] lengths  # for each last letter, a bit for the length of each key that has it

cdef struct Scanner:
    Work* work
    Lexer lexer
    size_t max_depth
    const KeyTable* keys  # if not NULL, a literal is read only if it may have one of these
    Buffer entries
    size_t script_index
    # The literal that is being rewritten. It is copied only if it needs an edit.
    Buffer out
    const byte* copied  # the script up to here is in `out`
    Buffer marks  # of the open containers
    bint has_constant, has_code


cdef inline Mark new_mark(const Scanner* scanner, byte closer) noexcept nogil:
    return Mark(scanner.lexer.token.data, scanner.copied, scanner.out.length, closer)


cdef int replace(Scanner* scanner, const byte* start, Span text) except -1 nogil:
    """Write `text` in place of the script from `start` up to the current token. More may then be appended."""
    append(scanner.work, &scanner.out, span(scanner.copied, start - scanner.copied))
    scanner.copied = max(start, scanner.lexer.previous_end)
    return append(scanner.work, &scanner.out, text)


cdef int replace_code(Scanner* scanner, Mark mark, size_t depth, const char* text) except -1 nogil:
    """Skip to the end of the expression that starts at `mark`, and write `text` in its place."""
    while scanner.lexer.kind != END and not (scanner.lexer.depth <= depth and ends_expression(&scanner.lexer)):
        advance(&scanner.lexer)
    scanner.copied, scanner.out.length, scanner.has_code = mark.copied, mark.written, True
    return replace(scanner, mark.start, literal(text))


cdef int append_quoted(Work* work, Buffer* out, Span token) except -1 nogil:
    """Write a word, or a string in any quotes, in double quotes."""
    cdef size_t at = 0, copied = 0
    if token.data[0] == c'"':
        return append(work, out, token)
    if token.data[0] in b"'`":
        token = between(token, 1, token.length - 1)
    append_byte(work, out, c'"')
    while at < token.length:
        if token.data[at] == c'"':
            append(work, out, between(token, copied, at))
            append_byte(work, out, c'\\')
            copied = at
        at += 1 + (token.data[at] == c'\\')
    append(work, out, after(token, copied))
    return append_byte(work, out, c'"')


cdef inline int rewrite_string(Scanner* scanner) except -1 nogil:
    cdef Span token = scanner.lexer.token
    cdef bint touches_comment = byte_at(scanner.lexer.rest, 0) == c'/'
    advance(&scanner.lexer)
    if token.data[0] != c'"' or touches_comment:
        replace(scanner, token.data, absent())
        append_quoted(scanner.work, &scanner.out, token)
        if touches_comment:  # The repairer would take ="// for the start of a link inside the string.
            append_byte(scanner.work, &scanner.out, c' ')
    return True


cdef int rewrite_number(Scanner* scanner) except -1 nogil:
    cdef Span token = scanner.lexer.token
    cdef size_t at = 0, value = 0
    cdef ParsedJson reading
    advance(&scanner.lexer)
    while is_digit(byte_at(token, at)):
        at += 1
    if at == token.length:
        return token.data[0] != c'0' or at == 1  # 010 is octal, or an error
    if starts_with(token, b"0x") and 2 < token.length <= 10:
        for at in range(2, token.length):
            if hex_value(token.data[at]) < 0:
                return False
            value = value << 4 | hex_value(token.data[at])
        replace(scanner, token.data, absent())
        append_number(scanner.work, &scanner.out, value, 1)
        return True
    if token.data[0] == c'.' or ends_with(token, b"."):  # .5 and 5.
        replace(scanner, token.data, literal(b"0") if at == 0 else absent())
        append(scanner.work, &scanner.out, token)
        append(scanner.work, &scanner.out, literal(b"0") if at else absent())
        token = after(contents(&scanner.out), scanner.out.length - token.length - 1)
    read_json(scanner.work, token, 1, False, &reading)
    return reading.root != NULL


cdef Json* read_text(Scanner* scanner, Span text, int options) except <Json*>1 nogil:
    """Return the first value in a text, or NULL if it cannot be read."""
    cdef Block block
    memset(&block, 0, sizeof(Block))
    block.text = text
    read_block(scanner.work, &block, scanner.max_depth, options | SETTLES_KEYS)
    if block.is_too_deep:
        report_too_deep(scanner)
    return block.values


cdef int report_too_deep(Scanner* scanner) except -1 nogil:
    """A search for keys goes on without the value, since its caller has other sources."""
    return raise_limit(b"max_json_depth", scanner.max_depth) if scanner.keys == NULL else 0


cdef Json* read_value(Scanner* scanner, Span text) except <Json*>1 nogil:
    """Read almost-JSON. Only containers can be repaired, so a string that needs it is put in an array."""
    cdef Json* value = read_text(scanner, text, REPAIRS)
    cdef Buffer array = new_buffer()
    if value != NULL or byte_at(text, 0) != c'"':
        return value
    append_byte(scanner.work, &array, c'[')
    append(scanner.work, &array, text)
    append_byte(scanner.work, &array, c']')
    value = read_text(scanner, contents(&array), REPAIRS)
    return value.first if value != NULL else NULL


cdef int append_percent_decoded(Work* work, Buffer* out, Span text) except -1 nogil:
    cdef size_t at = 0
    cdef int high, low
    while at < text.length:
        high, low = hex_value(byte_at(text, at + 1)), hex_value(byte_at(text, at + 2))
        if text.data[at] == c'%' and high >= 0 and low >= 0:
            append_byte(work, out, high << 4 | low)
            at += 3
        else:
            append_byte(work, out, text.data[at])
            at += 1
    return 0


cdef int rewrite_parse_call(Scanner* scanner) except -1 nogil:
    """Replace `JSON.parse("...")`, or jQuery's form of it, with the JSON in the string."""
    cdef Lexer* lexer = &scanner.lexer
    cdef const byte* start = lexer.token.data
    cdef Buffer quoted = new_buffer(), decoded = new_buffer()
    cdef const Json* argument
    if not (accept_word(lexer, b"JSON jQuery $") and accept(lexer, c'.') and accept_word(lexer, b"parse parseJSON")):
        return False
    cdef bint is_encoded = accept(lexer, c'(') and accept_word(lexer, b"decodeURIComponent") and accept(lexer, c'(')
    cdef bint is_raw = accept_word(lexer, b"String") and accept(lexer, c'.') and accept_word(lexer, b"raw")
    cdef Span token = lexer.token
    if not (accept(lexer, STRING) and accept(lexer, c')') and (not is_encoded or accept(lexer, c')'))):
        return False
    cdef Span text = between(token, 1, token.length - 1)
    if not is_raw:
        append_quoted(scanner.work, &quoted, token)
        argument = read_value(scanner, contents(&quoted))
        if argument == NULL:
            return False
        text = argument.text
    if is_encoded:
        append_percent_decoded(scanner.work, &decoded, text)
        text = contents(&decoded)
    if scanner.marks.length and read_text(scanner, text, 0) == NULL:  # it must not spoil the container around it
        return False
    replace(scanner, start, trim(text))
    return True


cdef int rewrite_scalar(Scanner* scanner) except -1 nogil:
    """Rewrite a value that is not a container, and return whether it is a constant."""
    cdef Lexer* lexer = &scanner.lexer
    cdef Span token = lexer.token
    cdef bint is_true
    if lexer.kind == STRING:
        return rewrite_string(scanner)
    if lexer.kind == NUMBER or (lexer.kind == c'-' and byte_at(lexer.rest, 0) > 32 and accept(lexer, c'-')):
        return lexer.kind == NUMBER and rewrite_number(scanner)
    if accept(lexer, c'!'):  # minifiers write true as !0
        is_true = equals(lexer.token, b"0")
        if not ((is_true or equals(lexer.token, b"1")) and accept(lexer, NUMBER)):
            return False
        replace(scanner, token.data, literal(b"true") if is_true else literal(b"false"))
        return True
    if equals(token, b"true") or equals(token, b"false") or equals(token, b"null"):
        return accept(lexer, WORD)
    return rewrite_parse_call(scanner)


cdef int rewrite_member(Scanner* scanner) except -1 nogil:
    """Rewrite a member of the innermost container. If its value is a container, only open that."""
    cdef Lexer* lexer = &scanner.lexer
    cdef size_t depth = lexer.depth
    cdef Mark mark = new_mark(scanner, 0)
    if (<Mark*>top(&scanner.marks, sizeof(Mark))).closer == c'}':
        if not (lexer.kind in (STRING, WORD, NUMBER) and rewrite_string(scanner) and accept(lexer, c':')):
            return replace_code(scanner, mark, depth, b"")  # a method, a spread, a shorthand or a computed key
        mark = new_mark(scanner, 0)
    if open_container(scanner):
        return 0
    if rewrite_scalar(scanner) and ends_expression(lexer):
        scanner.has_constant = True
        return 0
    return replace_code(scanner, mark, depth, b"null")


cdef inline int open_container(Scanner* scanner) except -1 nogil:
    if scanner.lexer.kind != c'{' and scanner.lexer.kind != c'[':
        return False
    cdef Mark mark = new_mark(scanner, c'}' if scanner.lexer.kind == c'{' else c']')
    (<Mark*>push(scanner.work, &scanner.marks, sizeof(Mark)))[0] = mark
    advance(&scanner.lexer)
    return True


cdef int rewrite_literal(Scanner* scanner, Span* text) except -1 nogil:
    """Set `text` to the value at the current token as almost-JSON, and return whether it holds data."""
    cdef Lexer* lexer = &scanner.lexer
    cdef Mark mark
    scanner.out, scanner.copied, scanner.marks.length = new_buffer(), lexer.token.data, 0
    scanner.has_constant = scanner.has_code = False
    if not (open_container(scanner) or rewrite_scalar(scanner)):
        return False
    while scanner.marks.length:
        mark = (<Mark*>top(&scanner.marks, sizeof(Mark)))[0]
        if scanner.marks.length // sizeof(Mark) > scanner.max_depth:
            return report_too_deep(scanner)
        if accept(lexer, mark.closer):
            scanner.marks.length -= sizeof(Mark)
            if scanner.marks.length and not ends_expression(lexer):  # [1, 2].join()
                replace_code(scanner, mark, lexer.depth, b"null")
        elif not ends_expression(lexer):
            rewrite_member(scanner)
        elif not accept(lexer, c','):
            return False
    text[0] = span(scanner.copied, lexer.previous_end - scanner.copied)
    if scanner.out.length:
        append(scanner.work, &scanner.out, text[0])
        text[0] = contents(&scanner.out)
    return scanner.has_constant or not scanner.has_code


# Finding the literals

cdef enum Operation:
    JSON_SCRIPT
    ASSIGNMENT
    DEFAULT  # name = name || value
    PUSH

cdef enum:
    MINIFIED_NAME = 2  # inside a function, a name no longer than this is taken for a library's local variable
    LONGEST_KEY = 40

cdef struct Entry:
    Operation operation
    Span name
    Json* value
    size_t script_index


cdef int add_entry(Scanner* scanner, Operation operation, Span name, Json* value) except -1 nogil:
    if value != NULL and value.kind != JSON_NULL and (value.kind < JSON_ARRAY or value.first != NULL):
        (<Entry*>push(scanner.work, &scanner.entries, sizeof(Entry)))[0] = Entry(
            operation, name, value, scanner.script_index
        )
    return 0


cdef int dotted_name(Work* work, Span target, Span* name) except -1 nogil:
    """Write a target such as `window["a"].b` as "a.b", and return whether it names the global object."""
    cdef Lexer lexer = new_lexer(target)
    cdef Buffer out = new_buffer()
    cdef bint is_global = lexer.rest.length and accept_word(&lexer, b"window self globalThis")
    while lexer.kind != END:
        if lexer.kind > END:
            append(work, &out, literal(b".") if out.length else absent())
            append(work, &out, between(lexer.token, 1, lexer.token.length - 1) if lexer.kind == STRING else lexer.token)
        advance(&lexer)
    name[0] = contents(&out)
    return is_global


cdef inline bint is_minified(Span target) noexcept nogil:
    cdef size_t length = 0
    while length <= MINIFIED_NAME and is_word_byte(byte_at(target, length)):
        length += 1
    return length <= MINIFIED_NAME or starts_with(target, b"this.")


cdef inline bint ends_statement(const Lexer* lexer) noexcept nogil:
    """A word after a value can only start the next statement, whose semicolon was left out."""
    return ends_expression(lexer) or (lexer.kind == WORD and not is_one_of(lexer.token, b"in instanceof"))


cdef int read_operands(Scanner* scanner, Operation operation, Span target) except -1 nogil:
    """Add the literal that is assigned to `target`, or each that is pushed to it."""
    cdef Lexer* lexer = &scanner.lexer
    cdef Span text = absent(), name = absent()
    cdef bint is_nested = lexer.depth > (operation == PUSH), is_global = False, is_container
    if is_nested and is_minified(target) and not ends_with(target, b"dataLayer"):
        return 0
    while rewrite_literal(scanner, &text):
        is_container = byte_at(text, 0) in b"{["
        if not (ends_statement(lexer) or (is_container and lexer.kind == c'|')):
            break
        if name.data == NULL:
            is_global = dotted_name(scanner.work, target, &name)
            if is_one_of(before(name, find(name, c'.')), b"document location"):  # commands to the browser
                break
        spend(scanner.work, name.length)
        if is_container or is_global or not is_nested:
            if scanner.keys == NULL or ends_with_key(scanner, name) or mentions_key(scanner, text, c':'):
                add_entry(scanner, operation, name, read_value(scanner, text))
        if operation != PUSH or not accept(lexer, c','):
            break
    return 0


cdef Span read_target(Lexer* lexer, Span target) noexcept nogil:
    """Extend a variable by its accessors, as in `a.b["c"]`, up to any `.push`. The result is absent for `a[i]`."""
    while lexer.kind == c'.' or lexer.kind == c'[':
        if accept(lexer, c'.'):
            if lexer.kind != WORD or (equals(lexer.token, b"push") and byte_at(lexer.rest, 0) in b"( "):
                break
            advance(lexer)
        elif not (accept(lexer, c'[') and (accept(lexer, STRING) or accept(lexer, NUMBER)) and accept(lexer, c']')):
            return absent()
        target.length = lexer.previous_end - target.data
    return target


cdef inline bint is_operator(const Lexer* lexer, byte first, byte second) noexcept nogil:
    return lexer.kind == first and byte_at(lexer.rest, 0) == second


cdef int read_javascript(Scanner* scanner, Span script) except -1 nogil:
    cdef Lexer* lexer = &scanner.lexer
    cdef Span target, assigned = absent()
    cdef bint is_property
    lexer[0] = new_lexer(script)
    while lexer.kind != END:
        if lexer.kind != WORD:
            is_property = lexer.kind == c'.'  # of something that has no name, such as the result of a call
            advance(lexer)
            if is_property:
                accept(lexer, WORD)
            assigned = absent()
            continue
        target = lexer.token
        advance(lexer)
        target = read_target(lexer, target)
        if target.data == NULL:
            continue
        if lexer.kind == c'=' and byte_at(lexer.rest, 0) not in b"=>":
            advance(lexer)
            read_operands(scanner, ASSIGNMENT, target)
            assigned = target
            continue
        if assigned.data != NULL and (is_operator(lexer, c'|', c'|') or is_operator(lexer, c'?', c'?')):
            if same(after(assigned, past_last(assigned, c'.')), after(target, past_last(target, c'.'))):
                advance(lexer)
                advance(lexer)
                read_operands(scanner, DEFAULT, assigned)
                if accept(lexer, c')'):  # (window.dataLayer = window.dataLayer || []).push(...)
                    accept(lexer, c'.')
        assigned = absent()
        if lexer.kind == WORD and (lexer.previous_end - 1)[0] == c'.' and accept_word(lexer, b"push"):
            if accept(lexer, c'('):
                read_operands(scanner, PUSH, target)
    return 0


cdef int read_script(Scanner* scanner, Node* script) except -1 nogil:
    cdef Span text = absent(), media_type = absent()
    lower_case(scanner.work, trim(attribute(script, TYPE)), &media_type)
    media_type = trim(before(media_type, find(media_type, c';')))
    if is_json_ld_type(media_type) or is_one_of(media_type, b"importmap speculationrules"):
        return 0
    text_content(scanner.work, script, CHILD_TEXT, &text)
    text = trim(text)
    cdef Span name = id_of(script) if id_of(script).length else attribute(script, NAME_ATTRIBUTE)
    if scanner.keys != NULL and not (mentions_key(scanner, text, c':') or mentions_key(scanner, text, c'=')):
        return 0
    # Tools that delay scripts give them types such as "rocketlazyloadscript", and consent tools "text/plain".
    if media_type.length == 0 or ends_with(media_type, b"script") or is_one_of(media_type, b"module text/plain"):
        return read_javascript(scanner, text)
    if find_text(media_type, b"json") < media_type.length:
        return add_entry(scanner, JSON_SCRIPT, name, read_text(scanner, text, REPAIRS))
    if byte_at(text, 0) in b"{[":  # such as text/x-magento-init
        return add_entry(scanner, JSON_SCRIPT, name, read_text(scanner, text, 0))
    return 0


cdef int start_scanner(Scanner* scanner, Work* work, Tree tree, const KeyTable* keys) except -1:
    memset(scanner, 0, sizeof(Scanner))
    scanner.work, scanner.max_depth, scanner.keys = work, tree.bounds.json_depth, keys
    return 0


cdef str name_of(const Entry* entry):
    return to_str(entry.name) if entry.name.length else f"script[{entry.script_index}]"


def embedded_json(Tree tree not None) -> dict[str, JSONValue]:
    """Return the page's JSON scripts and assigned literals by name. `Document.embedded_json` gives the rules."""
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Scanner scanner
    cdef const Entry* entry
    cdef size_t index
    cdef dict found = {}
    cdef set pushed_to = set()
    start_scanner(&scanner, &space.work, tree, NULL)
    with nogil:
        for index in range(pointer_count(&tree.page.scripts)):
            scanner.script_index = index
            read_script(&scanner, node_at(&tree.page.scripts, index))
    for index in range(scanner.entries.length // sizeof(Entry)):
        entry = <const Entry*>scanner.entries.data + index
        name = name_of(entry)
        try:
            value = to_python(&space.work, entry.value)
        except LimitError:
            raise
        except ValueError:  # an integer too long for Python, or bytes that are not UTF-8: not JSON, to `json.loads`
            continue
        if entry.operation == PUSH:
            if type(found.get(name)) is not list:
                found[name] = []
            found[name].append(value)
            pushed_to.add(name)
        elif name not in found:
            found[name] = value
        elif entry.operation == JSON_SCRIPT:
            found[f"script[{entry.script_index}]"] = value
        elif entry.operation == ASSIGNMENT:
            if name in pushed_to and type(value) is list and type(found[name]) is list:
                found[name].extend(value)  # a tag manager has already seen what was pushed
            else:
                found[name] = value
    return found


# Finding only the values of some keys

@cython.final
cdef class Keys:
    """The keys that `values_under` looks for. Case, hyphens and underscores are ignored."""

    cdef Workspace space
    cdef KeyTable known

    def __cinit__(self, keys):
        self.space = unmetered_workspace()
        for key in keys:
            folded = key.lower().replace("_", "").replace("-", "")
            if not (folded.isascii() and folded.isalnum() and len(folded) <= LONGEST_KEY):
                raise ValueError(f"a key must be a short ASCII word, not {key!r}")
            table_add(&self.space.work, &self.known.table, keep_str(&self.space.work, folded[::-1]))
            self.known.lengths[<int>ord(folded[-1])] |= <uint64_t>1 << <int>len(folded)


cdef int ends_with_key(Scanner* scanner, Span text) except -1 nogil:
    """Tell whether the last word of a text is one of the keys. So "product.price" counts as "price"."""
    cdef byte[LONGEST_KEY + 1] backwards
    cdef size_t length = 0, at = text.length
    cdef byte c = to_lower(text.data[at - 1]) if at else 0
    cdef uint64_t lengths = scanner.keys.lengths[c] if c < 128 else 0
    while at and lengths >> length:
        at -= 1
        c = text.data[at]
        if is_letter(c) or is_digit(c):
            backwards[length] = to_lower(c)
            length += 1
        elif c not in b"_-":
            break
    return lengths >> length & 1 and table_get(scanner.work, &scanner.keys.table, span(backwards, length)) != NULL


cdef int mentions_key(Scanner* scanner, Span text, byte operator) except -1 nogil:
    """Tell whether one of the keys comes before a colon or an equals sign. This is far quicker than tokenizing."""
    cdef size_t end, at = find(text, operator)
    while at < text.length:
        end = at
        while end and text.data[end - 1] in b"\"'\\] \t\n":
            end -= 1
        if ends_with_key(scanner, before(text, end)):
            return True
        text = after(text, at + 1)
        at = find(text, operator)
    return False


# A value on the path from an entry down to the one that is being looked at.
cdef struct Step:
    const Json* value
    size_t index  # among its siblings
    int reach  # 2 under a wanted key, 1 in an object under one, and else 0. An array passes it on unchanged


cdef bint is_usable(const Json* value) noexcept nogil:
    """Tell whether a value is a scalar that says something. A number must be in plain digits."""
    cdef size_t at
    for at in range(value.text.length if value.kind == JSON_NUMBER else 0):
        if is_letter(value.text.data[at]):
            return False
    return value.kind != JSON_NULL and value.text.length > 0


cdef int collect_values(Scanner* scanner, const Entry* entry, size_t offset, list found, size_t limit) except -1:
    cdef Buffer path = new_buffer()
    cdef Step step = Step(entry.value, 0, 2 * ends_with_key(scanner, entry.name))
    cdef const Step* parent
    while <size_t>len(found) < limit:
        if step.value.first != NULL:
            (<Step*>push(scanner.work, &path, sizeof(Step)))[0] = step
            step = Step(step.value.first, 0, 0)
        else:
            if step.reach and is_usable(step.value):
                (<Step*>push(scanner.work, &path, sizeof(Step)))[0] = step
                found.append(describe(scanner, entry, <const Step*>path.data, path.length // sizeof(Step), offset))
                path.length -= sizeof(Step)
            while path.length and step.value.next == NULL:
                step = (<Step*>top(&path, sizeof(Step)))[0]
                path.length -= sizeof(Step)
            if path.length == 0:
                break
            step = Step(step.value.next, step.index + 1, 0)
        parent = <const Step*>top(&path, sizeof(Step))
        if parent.value.kind == JSON_ARRAY:
            step.reach = parent.reach
        else:
            step.reach = 2 if ends_with_key(scanner, step.value.key) else parent.reach // 2
    return 0


cdef tuple describe(Scanner* scanner, const Entry* entry, const Step* steps, size_t count, size_t offset):
    cdef const Json* value = steps[count - 1].value
    cdef const Json* title = NULL
    cdef list path = [name_of(entry)]
    cdef size_t index
    for index in range(1, count):
        spend(scanner.work, steps[index].value.key.length)
        is_member = steps[index - 1].value.kind == JSON_OBJECT
        path.append(to_str(steps[index].value.key) if is_member else steps[index].index)
    while title == NULL and count > 1:
        count -= 1
        if not steps[count - 1].reach:
            title = title_of(scanner, steps[count - 1].value)
    spend(scanner.work, entry.name.length + (title.text.length if title != NULL else 0))
    if value.kind == JSON_STRING:
        scalar = to_str(value.text)
    elif value.kind == JSON_NUMBER:
        scalar = Decimal(to_str(value.text))
    else:
        scalar = value.kind == JSON_TRUE
    return tuple(path), scalar, to_str(title.text) if title != NULL else None, offset


cdef const Json* title_of(Scanner* scanner, const Json* container) except <Json*>1:
    cdef const Json* value
    if container.kind == JSON_OBJECT:
        spend(scanner.work, container.text.length)
        for key in (b"name", b"title", b"headline", b"productName", b"product_name", b"item_name"):
            value = member(container, key)
            if value != NULL and value.kind == JSON_STRING and value.text.length:
                return value
    return NULL


def values_under(Tree tree not None, Keys keys not None, size_t limit=200) -> list[tuple]:
    """Return the first scalars in the embedded JSON whose own key, or whose object's key, is one of `keys`.

    Each is a tuple of its path from the script's id or the variable, its value (a number is a `Decimal`), the name or
    title of the nearest object around the key or None, and the offset of its script in the page.
    """
    cdef Workspace space = new_workspace(&tree.bounds)
    cdef Scanner scanner
    cdef Node* script
    cdef size_t index, which, offset
    cdef list found = []
    start_scanner(&scanner, &space.work, tree, &keys.known)
    try:
        for index in range(pointer_count(&tree.page.scripts)):
            if <size_t>len(found) >= limit:
                break
            script = node_at(&tree.page.scripts, index)
            scanner.script_index, scanner.entries.length = index, 0
            with nogil:
                read_script(&scanner, script)
            offset = element_offset(&tree.page, script)
            for which in range(scanner.entries.length // sizeof(Entry)):
                collect_values(&scanner, <const Entry*>scanner.entries.data + which, offset, found, limit)
    except LimitError as error:
        warn(f"the rest of the embedded JSON was not read: {error}", RuntimeWarning)
    return found
