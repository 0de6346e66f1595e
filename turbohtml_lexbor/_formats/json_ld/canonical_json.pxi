# The JSON Canonicalization Scheme, RFC 8785, in which JSON literals are written and contexts are compared.

cdef struct OpenContainer:
    const Json* container
    const Json** members  # in the order that they are written
    size_t written


cdef inline int utf16_rank(byte c) noexcept nogil:
    """In UTF-16, what lies past U+FFFF comes before U+E000. The first bytes of UTF-8 show which is which."""
    return c + 16 if c == 0xEE or c == 0xEF else c


cdef int compare_keys(const void* left, const void* right) noexcept nogil:
    cdef Span a = (<const Json**>left)[0].key, b = (<const Json**>right)[0].key
    cdef size_t index
    for index in range(min(a.length, b.length)):
        if a.data[index] != b.data[index]:
            return utf16_rank(a.data[index]) - utf16_rank(b.data[index])
    return (a.length > b.length) - (a.length < b.length)


cdef int append_unit(Work* work, Buffer* out, unsigned int unit) except -1 nogil:
    cdef const char* digits = b"0123456789abcdef"
    cdef int shift
    append_literal(work, out, b"\\u")
    for shift in range(12, -1, -4):
        append_byte(work, out, digits[unit >> shift & 15])
    return 0


cdef int append_string(Work* work, Buffer* out, Span text) except -1 nogil:
    cdef const char* letters = b"btn fr"
    cdef size_t index = 0
    cdef byte c
    append_byte(work, out, c'"')
    while index < text.length:
        c = text.data[index]
        index += 1
        if c in b'"\\\b\t\n\f\r':
            append_byte(work, out, c'\\')
            append_byte(work, out, letters[c - 8] if c < 32 else c)
        elif c < 32:
            append_unit(work, out, c)
        elif c == 0xED and byte_at(text, index) >= 0xA0:  # a lone surrogate
            append_unit(work, out, 0xD000 | (text.data[index] & 63) << 6 | byte_at(text, index + 1) & 63)
            index += 2
        else:
            append_byte(work, out, c)
    return append_byte(work, out, c'"')


cdef int start_value(Work* work, Buffer* out, Buffer* stack, const Json* value) except -1 nogil:
    if value.kind == JSON_STRING:
        return append_string(work, out, value.text)
    if value.kind == JSON_NUMBER:
        return append_canonical_number(work, out, value)
    if value.kind != JSON_ARRAY and value.kind != JSON_OBJECT:
        return append(work, out, value.text)
    cdef size_t index, count = value.text.length
    cdef const Json** members = <const Json**>allocate(work, (count + 1) * sizeof(Json*))
    members[0] = value.first
    for index in range(count):
        members[index + 1] = members[index].next
    if value.kind == JSON_OBJECT:
        spend(work, 16 * count)
        qsort(members, count, sizeof(Json*), compare_keys)
    (<OpenContainer*>push(work, stack, sizeof(OpenContainer)))[0] = OpenContainer(value, members, 0)
    return append_byte(work, out, c'{' if value.kind == JSON_OBJECT else c'[')


cdef int canonical_json(Work* work, const Json* root, Span* out) except -1 nogil:
    """Set `out` to a value's text by RFC 8785. Its keys must be settled."""
    cdef Buffer text = new_buffer(), stack = new_buffer()
    cdef OpenContainer* writing
    cdef const Json* value
    start_value(work, &text, &stack, root)
    while stack.length:
        writing = <OpenContainer*>top(&stack, sizeof(OpenContainer))
        value = writing.members[writing.written]
        if value == NULL:
            append_byte(work, &text, c'}' if writing.container.kind == JSON_OBJECT else c']')
            stack.length -= sizeof(OpenContainer)
            continue
        if writing.written:
            append_byte(work, &text, c',')
        writing.written += 1
        if writing.container.kind == JSON_OBJECT:
            append_string(work, &text, value.key)
            append_byte(work, &text, c':')
        start_value(work, &text, &stack, value)
    out[0] = contents(&text)
    return 0
