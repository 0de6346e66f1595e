# Well-formed IRIs and language tags.

# The parts of an IRI in which an ASCII character may stand for itself.
cdef enum:
    IN_HOST = 1
    IN_USER = 2
    IN_PATH = 4
    IN_FRAGMENT = 8
    IN_QUERY = 16

cdef enum:
    IPV6_COST = 256  # of the call into Python

cdef byte[256] ALLOWED_IN


cdef void allow(bytes characters, byte components) noexcept:
    for character in characters:
        ALLOWED_IN[character] = components


allow(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~!$&'()*+,;=", 0xFF)
allow(b":", IN_USER | IN_PATH | IN_FRAGMENT | IN_QUERY)
allow(b"@/", IN_PATH | IN_FRAGMENT | IN_QUERY)
allow(b"?", IN_FRAGMENT | IN_QUERY)


cdef inline bint is_wide_space(unsigned int code) noexcept nogil:
    return 0x2000 <= code <= 0x200A or code in (0xA0, 0x1680, 0x202F, 0x205F, 0x3000)


cdef bint is_allowed(unsigned int code, byte component) noexcept nogil:
    """RFC 3987's ucschar and iprivate, less the controls, and the spaces at which some readers of N-Quads stop."""
    if is_control(code) or is_wide_space(code) or code & 0xFFFE == 0xFFFE:
        return False
    if 0xE000 <= code <= 0xF8FF or code >= 0xF0000:
        return component == IN_QUERY
    return code <= 0xD7FF or 0xF900 <= code <= 0xFDCF or 0xFDF0 <= code <= 0xFFEF or 0x10000 <= code <= 0xDFFFF or (
        code >= 0xE1000
    )


cdef size_t allowed_length(Span text, byte component) noexcept nogil:
    """Return how much of the text's start can stand in this component."""
    cdef size_t end, at = 0
    while True:
        while at < text.length and ALLOWED_IN[text.data[at]] & component:
            at += 1
        end = at
        if at == text.length:
            return at
        if text.data[at] == c'%' and hex_value(byte_at(text, at + 1)) >= 0 and hex_value(byte_at(text, at + 2)) >= 0:
            at += 3
        elif text.data[at] < 128 or not is_allowed(next_character(text, &at), component):
            return end


cdef int escape(Work* work, Span* text, byte component) except -1 nogil:
    """Percent-encode what cannot stand in this component, and return whether there was any."""
    cdef Span rest = text[0]
    cdef Buffer escaped = new_buffer()
    cdef size_t index, start = allowed_length(rest, component), end
    if start == rest.length:
        return False
    while start < rest.length:
        append(work, &escaped, before(rest, start))
        end = start
        next_character(rest, &end)
        for index in range(start, end):
            append_byte(work, &escaped, c'%')
            append_hex(work, &escaped, rest.data[index], 2)
        rest = after(rest, end)
        start = allowed_length(rest, component)
    append(work, &escaped, rest)
    text[0] = contents(&escaped)
    return True


cdef int is_ipv6(Span text) except -1 with gil:
    from ipaddress import IPv6Address

    try:
        return IPv6Address(to_str(text)).scope_id is None
    except ValueError:
        return False


cdef int is_host_and_port(Work* work, Span text) except -1 nogil:
    cdef size_t end = allowed_length(text, IN_HOST)
    if byte_at(text, 0) == c'[':
        spend(work, IPV6_COST)
        end = find(text, c']') + 1
        if end > text.length or not is_ipv6(between(text, 1, end - 1)):
            return False
    if byte_at(text, end) == c':':
        end += 1
        while is_digit(byte_at(text, end)):
            end += 1
    return end == text.length


cdef int repair_authority(Work* work, Span* authority) except -1 nogil:
    cdef size_t host_start = past_last(authority[0], c'@')
    cdef Span user = before(authority[0], max(host_start, 1) - 1), host = after(authority[0], host_start)
    cdef Buffer joined = new_buffer()
    cdef int validity = REPAIRED if escape(work, &user, IN_USER) else WELL_FORMED
    if not is_host_and_port(work, host):
        escape(work, &host, IN_HOST)
        validity = UNREPAIRABLE
    if validity != WELL_FORMED:
        if host_start:
            append(work, &joined, user)
            append_byte(work, &joined, c'@')
        append(work, &joined, host)
        authority[0] = contents(&joined)
    return validity


cdef int repair_iri(Work* work, Span iri, Span* out) except -1 nogil:
    """Set `out` to a well-formed IRI, for one that has a scheme, and return a Validity.

    What cannot stand where it is gets percent-encoded. In a host or a port, that only makes it well-formed, and the
    validity is UNREPAIRABLE.
    """
    cdef URL url = split(iri)
    cdef Buffer joined = new_buffer()
    spend(work, iri.length // 2)
    cdef int validity = repair_authority(work, &url.authority) if url.authority.length else WELL_FORMED
    if escape(work, &url.path, IN_PATH) | escape(work, &url.query, IN_QUERY) | escape(work, &url.fragment, IN_FRAGMENT):
        validity = max(validity, <int>REPAIRED)
    out[0] = iri
    if validity != WELL_FORMED:
        append_url(work, &joined, &url)
        out[0] = contents(&joined)
    return validity


cdef bint take_subtag(Span* rest, size_t shortest, size_t longest, bint letters, bint digits) noexcept nogil:
    """Move past a hyphen and a subtag, if the next is of this length and made of these."""
    cdef size_t end = 1
    if byte_at(rest[0], 0) != c'-':
        return False
    while end <= longest and end < rest.length:
        if not (letters and is_letter(rest.data[end]) or digits and is_digit(rest.data[end])):
            break
        end += 1
    if end <= shortest or (end < rest.length and rest.data[end] != c'-'):
        return False
    rest[0] = after(rest[0], end)
    return True


cdef bint take_subtags(Span* rest, size_t shortest) noexcept nogil:
    cdef size_t length = rest.length
    while take_subtag(rest, shortest, 8, True, True):
        pass
    return rest.length < length


cdef bint is_language_tag(Span rest) noexcept nogil:
    """BCP 47, section 2.1, for a tag in lower case with a hyphen before it."""
    cdef size_t count = 0
    if not starts_with(rest, b"-x-"):
        if take_subtag(&rest, 2, 3, True, False):
            while count < 3 and take_subtag(&rest, 3, 3, True, False):  # extended language
                count += 1
        elif not take_subtag(&rest, 4, 8, True, False):
            return False
        take_subtag(&rest, 4, 4, True, False)  # script
        if not take_subtag(&rest, 2, 2, True, False):  # region
            take_subtag(&rest, 3, 3, False, True)
        while take_subtag(&rest, 4 if is_digit(byte_at(rest, 1)) else 5, 8, True, True):  # variants
            pass
        while not starts_with(rest, b"-x") and take_subtag(&rest, 1, 1, True, True):  # extensions
            if not take_subtags(&rest, 2):
                return False
    if starts_with(rest, b"-x-"):  # private use
        rest = after(rest, 2)
        take_subtags(&rest, 1)
    return rest.length == 0


cdef const char* GRANDFATHERED_TAGS = (
    b"en-gb-oed i-ami i-bnn i-default i-enochian i-hak i-klingon i-lux i-mingo i-navajo i-pwn i-tao i-tay i-tsu "
    b"sgn-be-fr sgn-be-nl sgn-ch-de"
)


cdef int repair_language(Work* work, Span tag, Span* out) except -1 nogil:
    cdef Span trimmed = trim(tag), lower
    cdef Buffer written = new_buffer()
    cdef size_t index
    append_byte(work, &written, c'-')
    for index in range(trimmed.length):
        append_byte(work, &written, c'-' if trimmed.data[index] == c'_' else trimmed.data[index])
    lower_case(work, contents(&written), &lower)
    if not is_language_tag(lower) and not is_one_of(after(lower, 1), GRANDFATHERED_TAGS):
        out[0] = absent()
        return UNREPAIRABLE
    out[0] = after(contents(&written), 1)
    return REPAIRED if trimmed.length < tag.length or contains(tag, c'_') else WELL_FORMED


cdef bint needs_language(Span datatype) noexcept nogil:
    return equals(datatype, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#langString") or equals(
        datatype, b"http://www.w3.org/1999/02/22-rdf-syntax-ns#dirLangString"
    )
