"""The tolerant scanner, which rewrites almost-JSON as JSON.

It runs only on a block that strict decoding has refused. It drops or re-escapes characters and never supplies a
value, so a block that is cut short, or that lacks a value, is beyond it. It reads the block at most twice, and its
looks ahead share an allowance in proportion to the block, so its time is linear.
"""

from ..._base.characters cimport append_hex
from ..._base.span cimport (
    after, before, between, borrow_str, byte, byte_at, contains, find, find_text, hex_value, is_digit, is_letter,
    is_one_of, is_space, put_code_point, span, starts_with, starts_with_folded, trim_start,
)
from ..._base.work cimport Buffer, append, append_byte, append_literal, contents, new_buffer, push, top
from ..._html.dom cimport Shift

cdef tuple FAULT_NAMES = (
    "raw control characters", "comments", "a CDATA or comment wrapper", "extra commas", "missing commas",
    "stray text after the value", "several values in one block", "invalid escapes", "single-quoted strings",
    "unescaped inner quotes", "unquoted keys", "spaces that JSON does not allow", "HTML entities for quotes",
    "a later part that could not be read and was skipped",
)

cdef struct Scanner:
    Work* work
    const byte* start
    Span rest
    Buffer out
    Buffer* shifts
    Buffer closers  # the `}` or `]` that each open container waits for
    size_t max_depth
    size_t lookahead  # bytes that looks ahead may still read
    int faults
    bint unwraps_comment  # read `<!--` before a value as a wrapper, not as the start of a comment

cdef enum Quote:
    CLOSES
    INNER
    AMBIGUOUS


cdef str describe_faults(int faults):
    return ", ".join([name for bit, name in enumerate(FAULT_NAMES) if faults >> bit & 1])


cdef inline size_t through(Span text, size_t start, const char* terminator, size_t length) noexcept nogil:
    """Return the offset past the first terminator after `start`, or the end."""
    return min(text.length, start + find_text(after(text, start), terminator) + length)


cdef size_t filler_length(Span text, bint unwraps_comment, int* fault) noexcept nogil:
    """Return the length of a leading comment, wrapper or odd space, or 0."""
    cdef Span commented
    cdef size_t length = 2
    fault[0] = WRAPPER
    if starts_with(text, b"<![CDATA["):
        return 9
    if starts_with(text, b"<!--") and unwraps_comment:
        return 4
    if starts_with(text, b"//"):
        commented = trim_start(after(text, 2))
        if starts_with(commented, b"<![CDATA[") or (unwraps_comment and starts_with(commented, b"<!--")):
            return 2  # a minifier may have put the value on the same line
    fault[0] = COMMENTS
    if starts_with(text, b"//"):
        while length < text.length and text.data[length] not in b"\r\n":
            length += 1
        return length
    if starts_with(text, b"/*"):
        return through(text, 2, b"*/", 2)
    if starts_with(text, b"<!--"):
        return through(text, 4, b"-->", 3)
    fault[0] = ODD_SPACES
    if starts_with(text, b"\xc2\xa0"):
        return 2
    if starts_with(text, b"\xef\xbb\xbf") or starts_with(text, b"\xe3\x80\x80") or (
        starts_with(text, b"\xe2\x80") and (0x80 <= byte_at(text, 2) <= 0x8B or 0xA8 <= byte_at(text, 2) <= 0xA9)
    ):
        return 3
    return text.length > 0 and text.data[0] < 32


cdef Span past_filler(Span text, bint unwraps_comment, int* faults) noexcept nogil:
    cdef size_t length
    cdef int fault = 0
    while True:
        while byte_at(text, 0) in b" \t\r\n":
            text = after(text, 1)
        length = filler_length(text, unwraps_comment, &fault)
        if length == 0:
            return text
        faults[0] |= fault
        text = after(text, length)


cdef inline byte next_byte(Scanner* scanner) noexcept nogil:
    scanner.rest = past_filler(scanner.rest, scanner.unwraps_comment and scanner.closers.length == 0, &scanner.faults)
    return byte_at(scanner.rest, 0)


cdef inline void charge_lookahead(Scanner* scanner, size_t length) noexcept nogil:
    scanner.lookahead -= min(scanner.lookahead, length)


cdef Span peek_past_filler(Scanner* scanner, Span text) noexcept nogil:
    cdef int ignored = 0
    cdef Span rest = past_filler(text, False, &ignored)
    charge_lookahead(scanner, text.length - rest.length)
    return rest


cdef inline size_t word_length(Span text) noexcept nogil:
    cdef size_t length = 0
    cdef byte c = byte_at(text, 0)
    while is_letter(c) or is_digit(c) or c in b"@_$+-.":
        length += 1
        c = byte_at(text, length)
    return length


cdef inline size_t digits_end(Span text, size_t at) noexcept nogil:
    while is_digit(byte_at(text, at)):
        at += 1
    return at


cdef bint is_scalar(Span word) noexcept nogil:
    """Return whether the word is a number or a constant that the `json` module reads."""
    cdef size_t start = byte_at(word, 0) == c'-', at = digits_end(word, start)
    if at == start:
        return is_one_of(word, b"true false null NaN Infinity -Infinity")
    if word.data[start] == c'0' and at > start + 1:
        return False
    if byte_at(word, at) == c'.' and is_digit(byte_at(word, at + 1)):
        at = digits_end(word, at + 1)
    if byte_at(word, at) in b"eE":
        start = at + 1 + (byte_at(word, at + 1) in b"+-")
        if is_digit(byte_at(word, start)):
            at = digits_end(word, start)
    return at == word.length


cdef bint starts_value(Scanner* scanner, Span text) noexcept nogil:
    cdef size_t length = word_length(text)
    charge_lookahead(scanner, length)
    return byte_at(text, 0) in b"\"'{[" or (length > 0 and is_scalar(before(text, length)))


cdef bint starts_member(Scanner* scanner, Span text, bint quoted_only) noexcept nogil:
    """Return whether a key, a colon and the start of a value come next."""
    cdef byte quote = byte_at(text, 0)
    cdef size_t length = 1
    if quote in b"\"'":
        while length < text.length and text.data[length] != quote:
            length += 1
        length = min(length + 1, text.length)
    else:
        length = 0 if quoted_only else word_length(text)
    charge_lookahead(scanner, length)
    text = peek_past_filler(scanner, after(text, length))
    return length > 0 and byte_at(text, 0) == c':' and starts_value(scanner, peek_past_filler(scanner, after(text, 1)))


cdef Quote judge_quote(Scanner* scanner, Span rest, byte quote, byte previous, bint in_quotation) noexcept nogil:
    """Decide whether the quote before `rest` ends a string value. `in_quotation` is true after an inner one."""
    cdef byte closer = scanner.closers.data[scanner.closers.length - 1]
    cdef bint in_object = closer == c'}'
    if previous == c'=' and byte_at(rest, 0) == c'/':  # href="//host"
        return INNER
    cdef Span ahead = peek_past_filler(scanner, rest)
    cdef byte c = byte_at(ahead, 0)
    if scanner.lookahead == 0:
        return AMBIGUOUS
    # No quotation opens with these. In an object, what follows a comma tells more.
    if (c in b"]}" or (c == c',' and not in_object)) and not in_quotation and not is_digit(previous):
        return CLOSES
    if c == closer:
        ahead = peek_past_filler(scanner, after(ahead, 1))
        if ahead.length == 0 or ahead.data[0] in b",;]}{":
            return CLOSES
        return CLOSES if scanner.closers.length == 1 and not in_quotation else INNER
    if c == c',':
        ahead = peek_past_filler(scanner, after(ahead, 1))
        if byte_at(ahead, 0) in (closer, c',') or (byte_at(ahead, 0) == quote and not in_quotation):
            return CLOSES
        if in_object:
            return CLOSES if starts_member(scanner, ahead, in_quotation) else INNER
        return CLOSES if starts_value(scanner, ahead) else INNER
    if c == c':' and starts_value(scanner, peek_past_filler(scanner, after(ahead, 1))):
        return AMBIGUOUS  # this was a key, so some earlier quote is missing
    if c == quote and is_space(byte_at(rest, 0)):  # perhaps a comma is missing
        if in_object:
            return CLOSES if starts_member(scanner, ahead, True) else INNER
        return CLOSES if contains(before(rest, rest.length - ahead.length), c'\n') else AMBIGUOUS
    return INNER


cdef int append_code_point(Scanner* scanner, unsigned int code) except -1 nogil:
    cdef byte[4] encoded
    if code >= 32 and code != c'"' and code != c'\\':
        return append(scanner.work, &scanner.out, span(encoded, put_code_point(encoded, code)))
    append_literal(scanner.work, &scanner.out, b"\\u")
    return append_hex(scanner.work, &scanner.out, code, 4)


cdef inline size_t read_hex(Span text, size_t start, size_t most, unsigned int* code) noexcept nogil:
    """Read up to `most` hexadecimal digits and return how many there were."""
    cdef size_t count = 0
    code[0] = 0
    while count < most and hex_value(byte_at(text, start + count)) >= 0:
        code[0] = code[0] << 4 | hex_value(text.data[start + count])
        count += 1
    return count


cdef int copy_escape(Scanner* scanner) except -1 nogil:
    cdef Span text = scanner.rest
    cdef byte c = byte_at(text, 1)
    cdef unsigned int code = 0
    cdef size_t length = 2, count
    if c in b'"\\/bfnrt' or (c == c'u' and read_hex(text, 2, 4, &code) == 4):
        scanner.rest = after(text, 2)
        return append(scanner.work, &scanner.out, before(text, 2))
    scanner.faults |= ESCAPES
    count = read_hex(text, 3, 6, &code) if starts_with(text, b"\\u{") else 0
    if count and byte_at(text, 3 + count) == c'}' and code <= 0x10FFFF:
        length = 4 + count
        append_code_point(scanner, code)
    elif c == c'x' and read_hex(text, 2, 2, &code) == 2:
        length = 4
        append_code_point(scanner, code)
    elif c == c'v' or (c == c'0' and not is_digit(byte_at(text, 2))):
        append_code_point(scanner, 11 if c == c'v' else 0)
    elif c == c'\n':
        pass  # a line continuation
    elif c <= 32 or c >= 127 or is_letter(c) or is_digit(c):  # C:\Users: the backslash is text
        length = 1
        append_code_point(scanner, c'\\')
    else:  # \' or \&: the character needed no escape
        append_code_point(scanner, c)
    scanner.rest = after(text, length)
    return 0


cdef int copy_string(Scanner* scanner, bint is_key) except -1 nogil:
    cdef byte c, previous, quote = scanner.rest.data[0]
    cdef bint in_quotation = False
    cdef size_t length
    cdef Quote verdict
    if quote == c"'":
        scanner.faults |= SINGLE_QUOTES
    scanner.rest = after(scanner.rest, 1)
    append_byte(scanner.work, &scanner.out, c'"')
    while True:
        length = 0
        while byte_at(scanner.rest, length) >= 32 and scanner.rest.data[length] not in b"\"'\\":
            length += 1
        append(scanner.work, &scanner.out, before(scanner.rest, length))
        scanner.rest = after(scanner.rest, length)
        if scanner.rest.length == 0:
            return False
        c = scanner.rest.data[0]
        previous = (scanner.rest.data - 1)[0]
        if c == c'\\':
            copy_escape(scanner)
            continue
        scanner.rest = after(scanner.rest, 1)
        if c == quote:
            verdict = CLOSES if is_key else judge_quote(scanner, scanner.rest, quote, previous, in_quotation)
            if verdict != INNER:
                append_byte(scanner.work, &scanner.out, c'"')
                # In an array, any quote before a comma looks like an end. A quotation left open gives that away.
                return verdict == CLOSES and not (
                    in_quotation and scanner.closers.data[scanner.closers.length - 1] == c']'
                )
            scanner.faults |= INNER_QUOTES
            if in_quotation or not (is_digit(previous) or (quote == c"'" and is_letter(previous))):  # 9" pan, it's
                in_quotation = not in_quotation
        elif c < 32:
            scanner.faults |= CONTROL_CHARACTERS
        append_code_point(scanner, c)


cdef int note_position(Scanner* scanner) except -1 nogil:
    """What is written next comes from what is read next."""
    cdef Shift shift = Shift(scanner.out.length, scanner.rest.data - scanner.start)
    cdef const Shift* last = <const Shift*>top(scanner.shifts, sizeof(Shift)) if scanner.shifts.length else NULL
    if last == NULL or last.source + shift.offset - last.offset != shift.source:
        (<Shift*>push(scanner.work, scanner.shifts, sizeof(Shift)))[0] = shift
    return 0


cdef int copy_key(Scanner* scanner) except -1 nogil:
    cdef size_t length = word_length(scanner.rest)
    note_position(scanner)
    if byte_at(scanner.rest, 0) in b"\"'":
        if not copy_string(scanner, True):
            return False
    elif length:
        scanner.faults |= BARE_KEYS
        append_byte(scanner.work, &scanner.out, c'"')
        append(scanner.work, &scanner.out, before(scanner.rest, length))
        append_byte(scanner.work, &scanner.out, c'"')
        scanner.rest = after(scanner.rest, length)
    else:
        return False
    if next_byte(scanner) != c':':
        return False
    scanner.rest = after(scanner.rest, 1)
    append_byte(scanner.work, &scanner.out, c':')
    return True


cdef int start_value(Scanner* scanner) except -1 nogil:
    """Copy a string or a scalar whole, or open a container."""
    cdef byte c = next_byte(scanner)
    cdef size_t length = 1
    note_position(scanner)
    if c in b"\"'":
        return copy_string(scanner, False)
    if c in b"{[":
        if scanner.closers.length == scanner.max_depth:
            return False
        (<byte*>push(scanner.work, &scanner.closers, 1))[0] = c'}' if c == c'{' else c']'
    else:
        length = word_length(scanner.rest)
        if length == 0 or not is_scalar(before(scanner.rest, length)):
            return False
    append(scanner.work, &scanner.out, before(scanner.rest, length))
    scanner.rest = after(scanner.rest, length)
    return True


cdef int copy_container(Scanner* scanner) except -1 nogil:
    cdef byte closer, written
    cdef size_t commas
    start_value(scanner)
    while scanner.closers.length:
        closer = scanner.closers.data[scanner.closers.length - 1]
        written = scanner.out.data[scanner.out.length - 1]
        commas = 0
        while next_byte(scanner) == c',':
            commas += 1
            scanner.rest = after(scanner.rest, 1)
        if commas > (written not in b"{[" and byte_at(scanner.rest, 0) != closer):
            scanner.faults |= EXTRA_COMMAS
        if byte_at(scanner.rest, 0) == closer:
            scanner.rest = after(scanner.rest, 1)
            scanner.closers.length -= 1
            append_byte(scanner.work, &scanner.out, closer)
            continue
        if written not in b"{[":
            if commas == 0:
                if byte_at(scanner.rest, 0) not in b"\"'{":  # [1 000] is not two numbers
                    return False
                scanner.faults |= MISSING_COMMAS
            append_byte(scanner.work, &scanner.out, c',')
        if (closer == c'}' and not copy_key(scanner)) or not start_value(scanner):
            return False
    return True


cdef int copy_values(Scanner* scanner) except -1 nogil:
    """Copy each top-level object and array, and return whether there was one."""
    cdef size_t kept = 0
    cdef int faults = 0
    while next_byte(scanner) in b"{[":
        faults = scanner.faults
        append_byte(scanner.work, &scanner.out, c',' if kept else c'[')
        if not copy_container(scanner):
            scanner.faults = faults | LOST_PART
            scanner.rest.length = 0
            break
        if kept:
            scanner.faults |= SEVERAL_VALUES
        kept = scanner.out.length
        while next_byte(scanner) in b",;]}" or starts_with(scanner.rest, b"-->"):
            if starts_with(scanner.rest, b"]]>") or starts_with(scanner.rest, b"-->"):
                scanner.faults |= WRAPPER
                scanner.rest = after(scanner.rest, 3)
            else:
                scanner.faults |= STRAY_TEXT
                scanner.rest = after(scanner.rest, 1)
    if scanner.rest.length:
        scanner.faults |= LOST_PART if find_text(scanner.rest, b'":') < scanner.rest.length else STRAY_TEXT
    scanner.out.length = kept
    append_byte(scanner.work, &scanner.out, c']')
    return kept > 0


cdef int repair(Work* work, Span block, size_t max_depth, Span* repaired, Buffer* shifts) except -1 nogil:
    cdef Scanner scanner
    cdef int attempt
    scanner.work = work
    scanner.start = block.data
    scanner.shifts = shifts
    scanner.max_depth = max_depth
    scanner.out = new_buffer()
    scanner.closers = new_buffer()
    for attempt in range(1 + (find_text(block, b"<!--") < block.length)):
        scanner.rest = block
        scanner.out.length = scanner.closers.length = shifts.length = 0
        scanner.lookahead = 1024 + 8 * block.length
        scanner.faults = 0
        scanner.unwraps_comment = attempt == 1
        if copy_values(&scanner):
            repaired[0] = contents(&scanner.out)
            return scanner.faults
    return 0


cdef bint has_entities_for_quotes(Span block) noexcept nogil:
    cdef Span head = before(block, find(block, c'"'))
    while contains(head, c'&'):
        head = after(head, find(head, c'&') + 1)
        if (
            starts_with_folded(head, b"quot;") or starts_with_folded(head, b"apos;")
            or starts_with_folded(head, b"#x22;") or starts_with(head, b"#34;") or starts_with(head, b"#034;")
            or starts_with(head, b"#39;") or starts_with(head, b"#039;")
        ):
            return True
    return False


cdef int decode_entities(Work* work, Span block, Span* decoded, Buffer* shifts) except -1:
    """Only whole, closed references are decoded, since `&copy=1` in a URL is not one."""
    import html
    import re

    cdef Buffer out = new_buffer()
    cdef size_t start, copied = 0
    written = (<const char*>block.data)[:block.length]
    for found in re.finditer(rb"&(?:#[0-9]{1,8};|#[xX][0-9a-fA-F]{1,8};|(\w{2,32};))", written):
        reference, start = found[0].decode(), found.start()
        text = html.entities.html5.get(reference[1:], reference) if found[1] else html.unescape(reference)
        append(work, &out, between(block, copied, start))
        append(work, &out, borrow_str(text))
        copied = found.end()
        (<Shift*>push(work, shifts, sizeof(Shift)))[0] = Shift(out.length, copied)
    append(work, &out, after(block, copied))
    decoded[0] = contents(&out)
    return 0
