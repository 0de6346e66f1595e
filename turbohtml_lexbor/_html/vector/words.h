/* Eight bytes of text in an integer, of which the first is the lowest. */
#ifndef TH_WORDS_H
#define TH_WORDS_H

#include <stdint.h>
#include <string.h>

/* Whether `size` bytes can be read at `p`. */
#define th_fits(p, end, size) ((uintptr_t) (p) + (size) <= (uintptr_t) (end))

static inline uint64_t
th_word(const void *p)
{
    uint64_t word;

    memcpy(&word, p, 8);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* The index of the lowest bit that is set. One must be. */
#ifdef _MSC_VER
#include <intrin.h>
static inline size_t
th_lowest_bit(uint64_t bits)
{
    unsigned long index;

#ifdef _WIN64
    _BitScanForward64(&index, bits);
#else
    if (!_BitScanForward(&index, (uint32_t) bits)) {
        _BitScanForward(&index, (uint32_t) (bits >> 32));
        index += 32;
    }
#endif
    return index;
}
#else
#define th_lowest_bit(bits) ((size_t) __builtin_ctzll(bits))
#endif

#endif
