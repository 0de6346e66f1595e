# JSON-LD's keywords. Everything here is inline, so there is no module to import.

from ..._base.span cimport Span, byte_at, equals, is_letter

# Those up to AT_VALUE mean something as a key outside a context. A set of keywords has a bit for each.
cdef enum Keyword:
    NO_KEYWORD
    AT_CONTEXT, AT_DIRECTION, AT_GRAPH, AT_ID, AT_INCLUDED, AT_INDEX, AT_LANGUAGE, AT_LIST, AT_NEST, AT_REVERSE
    AT_SET, AT_TYPE, AT_VALUE
    AT_BASE, AT_CONTAINER, AT_IMPORT, AT_JSON, AT_NONE, AT_PREFIX, AT_PROPAGATE, AT_PROTECTED, AT_VERSION, AT_VOCAB


cdef inline unsigned int bit(Keyword keyword) noexcept nogil:
    return 1U << <int>keyword


cdef inline Keyword keyword_of(Span text) noexcept nogil:
    if byte_at(text, 0) != c'@':
        return NO_KEYWORD
    return (
        AT_TYPE if equals(text, b"@type")
        else AT_ID if equals(text, b"@id")
        else AT_CONTEXT if equals(text, b"@context")
        else AT_GRAPH if equals(text, b"@graph")
        else rarer_keyword(text)
    )


cdef inline Keyword rarer_keyword(Span text) noexcept nogil:
    return (
        AT_BASE if equals(text, b"@base")
        else AT_CONTAINER if equals(text, b"@container")
        else AT_DIRECTION if equals(text, b"@direction")
        else AT_IMPORT if equals(text, b"@import")
        else AT_INCLUDED if equals(text, b"@included")
        else AT_INDEX if equals(text, b"@index")
        else AT_JSON if equals(text, b"@json")
        else AT_LANGUAGE if equals(text, b"@language")
        else AT_LIST if equals(text, b"@list")
        else AT_NEST if equals(text, b"@nest")
        else AT_NONE if equals(text, b"@none")
        else AT_PREFIX if equals(text, b"@prefix")
        else AT_PROPAGATE if equals(text, b"@propagate")
        else AT_PROTECTED if equals(text, b"@protected")
        else AT_REVERSE if equals(text, b"@reverse")
        else AT_SET if equals(text, b"@set")
        else AT_VALUE if equals(text, b"@value")
        else AT_VERSION if equals(text, b"@version")
        else AT_VOCAB if equals(text, b"@vocab")
        else NO_KEYWORD
    )


cdef inline bint has_keyword_form(Span text) noexcept nogil:
    """Return whether the text is an `@` and letters: a keyword, or what is reserved for a later one."""
    cdef size_t length = 1
    if byte_at(text, 0) != c'@':
        return False
    while is_letter(byte_at(text, length)):
        length += 1
    return 1 < length == text.length
