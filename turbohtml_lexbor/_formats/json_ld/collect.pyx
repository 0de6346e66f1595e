"""Find the JSON-LD scripts and decode each by itself, with the standard library's decoder."""

from ..._base.span cimport absent, before, borrow_str, byte, equals_folded, find, to_str, trim
from ..._base.work cimport pointer_count, push
from .repair cimport ENTITIES, describe, repair
from ..._html.page cimport TYPE, attribute, node_at
from ..._html.text cimport CHILD_TEXT, text_content

from ..._base.errors import JSONLDError, LimitError
from ..._base.records import Problem

# Holds json's scanner from its first use, since importing json takes longer than importing this package.
cdef dict lazily_made = {}


cdef bint is_nested_deeper(Span text, size_t max_depth) noexcept nogil:
    """Exact as far as the text is valid JSON, which is as far as the decoder would go."""
    cdef size_t index, depth = 0
    cdef bint in_string = False
    cdef byte c
    for index in range(text.length):
        depth += (text.data[index] | 32) == c'{'  # or [
    if depth <= max_depth:
        return False
    index = depth = 0
    while index < text.length and depth <= max_depth:
        c = text.data[index]
        index += 1 + (in_string and c == c'\\')
        if c == c'"':
            in_string = not in_string
        elif not in_string and c in b"{[":
            depth += 1
        elif not in_string and c in b"}]" and depth:
            depth -= 1
    return depth > max_depth


cdef int find_blocks(Work* work, const Page* page, size_t max_depth, Buffer* blocks) except -1 nogil:
    cdef size_t index
    cdef Node* script
    cdef Span media_type
    cdef Block* block
    for index in range(pointer_count(&page.scripts)):
        script = node_at(&page.scripts, index)
        media_type = attribute(page, script, TYPE)
        if equals_folded(trim(before(media_type, find(media_type, c';'))), b"application/ld+json"):
            block = <Block*>push(work, blocks, sizeof(Block))
            block.script = script
            text_content(work, script, CHILD_TEXT, &block.text)
            block.text = trim(block.text)
            block.is_too_deep = is_nested_deeper(block.text, max_depth)
    return 0


cdef object strict_decode(str text):
    """`json.loads` on trimmed text, without its layers of Python on the way to a valid result."""
    scan_once = lazily_made.get("scan_once")
    if scan_once is None:
        from json import JSONDecoder

        scan_once = lazily_made.setdefault("scan_once", JSONDecoder().scan_once)
    try:
        value, end = scan_once(text, 0)
        if end == len(text):
            return value
    except StopIteration:
        pass
    from json import loads

    return loads(text)


cdef str without_entities(str text):
    """Only whole, closed references are decoded, since `&copy=1` in a URL is not one."""
    import html
    import re

    def decoded(found):
        return html.entities.html5.get(found[1], found[0]) if found[1] else html.unescape(found[0])

    return re.sub(r"&(?:#[0-9]{1,8};|#[xX][0-9a-fA-F]{1,8};|(\w{2,32};))", decoded, text)


cdef tuple repaired_values(Work* work, Span text, size_t max_depth):
    cdef Span mended = absent()
    cdef int faults
    with nogil:
        faults = repair(work, text, max_depth, &mended)
    if mended.data == NULL:
        written = to_str(text)
        head = written.partition('"')[0].lower()
        if any([quote in head for quote in ("&quot;", "&#34;", "&#034;", "&#x22;", "&#39;", "&#039;", "&apos;")]):
            written = without_entities(written)
            faults = repair(work, borrow_str(written), max_depth, &mended) | ENTITIES
    if mended.data == NULL:
        return None
    return strict_decode(to_str(mended)), describe(faults)


cdef tuple decode_block(Work* work, const Block* block, size_t max_depth, bint repairs):
    if block.text.length == 0:
        return [], None
    if block.is_too_deep:
        raise ValueError(
            f"it is nested more than {max_depth} deep; to raise that, pass limits=turbohtml.Limits(max_json_depth=...)"
        )
    try:
        try:
            return [strict_decode(to_str(block.text))], None
        except ValueError:
            mended = repaired_values(work, block.text, max_depth) if repairs else None
            if mended is None:
                raise
            return mended
    except RecursionError:
        raise ValueError("it is nested more deeply than Python's recursion limit allows") from None


cdef list decode_blocks(Work* work, const Buffer* blocks, size_t max_depth, str errors, list problems):
    cdef size_t index
    cdef list objects = []
    for index in range(blocks.length // sizeof(Block)):
        try:
            values, cause = decode_block(work, <const Block*>blocks.data + index, max_depth, errors == "repair")
        except LimitError:  # which is about the page, not the block
            raise
        except ValueError as error:
            if errors == "strict":
                raise JSONLDError(f"JSON-LD block {index + 1} cannot be read: {error}") from error
            problems.append(Problem("json_ld", f"JSON-LD block {index + 1} was skipped: {error}", False))
            continue
        if cause is not None:
            problems.append(Problem("json_ld", f"JSON-LD block {index + 1} was repaired: it had {cause}", True))
        for value in <list>values:
            if type(value) is dict:
                objects.append(value)
            elif type(value) is list:
                objects.extend([member for member in <list>value if type(member) is dict])
    return objects
