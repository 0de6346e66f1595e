"""The passes over every byte that make sure lexbor is given valid UTF-8.

Why the vector scans are safe: they pass over only whole characters that are valid, or copy only ASCII. Every fault, and
every other character, is left to the loops here.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from .._base.span cimport after, put_code_point
from .parser cimport Scans, scans
from .shortcuts cimport PLAIN, shortcuts

ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t


cdef size_t ascii_prefix(Span data) noexcept nogil:
    return scans().find_non_ascii(data.data, data.data + data.length) - data.data


cdef inline size_t character_size(Span data) noexcept nogil:
    """The size that the leading non-ASCII character should have, or 0 if the bytes that are there are wrong."""
    cdef byte lead = data.data[0]
    cdef size_t index, size = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    cdef byte lowest = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
    cdef byte highest = 0x9F if lead == 0xED else 0x8F if lead == 0xF4 else 0xBF
    if not 0xC2 <= lead <= 0xF4:
        return 0
    for index in range(1, min(size, data.length)):
        if not lowest <= data.data[index] <= highest:
            return 0
        lowest, highest = 0x80, 0xBF
    return size


cdef Validity check_utf8(Span data) noexcept nogil:
    cdef size_t size, first = ascii_prefix(data), at = first
    cdef bint vector = shortcuts() != PLAIN
    if first == data.length:
        return ASCII
    while at < data.length:
        if vector and at >= 3:
            at = scans().skip_valid_utf8(data.data, at, data.length)
            vector = False
        if data.data[at] < 0x80:
            at += ascii_prefix(after(data, at))
            continue
        size = character_size(after(data, at))
        if size == 0:
            return INVALID
        if size > data.length - at:
            return CUT_SHORT if at > first else INVALID
        at += size
    return VALID


cdef inline size_t encode(const Unit* units, size_t count, byte* out) noexcept nogil:
    cdef size_t copied, index = 0, size = 0
    cdef bint vector = shortcuts() != PLAIN
    cdef const Scans* vectors = scans()
    while index < count:
        if vector and units[index] < 0x80:
            copied = vectors.copy_ascii(<const byte*>(units + index), count - index, sizeof(Unit), out + size)
            index += copied
            size += copied
            if index == count:
                break
        size += put_code_point(out + size, units[index])
        index += 1
    return size


cdef size_t encode_units(const void* units, size_t count, int unit_size, byte* out) noexcept nogil:
    if unit_size == 1:
        return encode(<const uint8_t*>units, count, out)
    if unit_size == 2:
        return encode(<const uint16_t*>units, count, out)
    return encode(<const uint32_t*>units, count, out)
