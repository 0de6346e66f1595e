/* The search that takes most of the time of reading JSON. */
#ifndef TH_STRING_SCAN_H
#define TH_STRING_SCAN_H

#include "_html/scan.h"

/* The first quote, backslash or control character, or `end`. `*high` becomes non-zero if a byte before it is not ASCII. */
static inline const th_byte *
th_find_string_stop(const th_byte *p, const th_byte *end, unsigned *high)
{
#ifdef TH_SSE2
    for (; end - p >= 16; p += 16) {
        __m128i block = th_load(p);
        __m128i low = _mm_cmpeq_epi8(_mm_min_epu8(block, _mm_set1_epi8(31)), block);
        unsigned mask = th_mask(_mm_or_si128(low, _mm_or_si128(th_is(block, '"'), th_is(block, '\\'))));
        if (mask) {
            *high |= th_mask(block) & (mask ^ (mask - 1));
            return p + th_lowest(mask);
        }
        *high |= th_mask(block);
    }
#endif
    for (; p < end && *p >= 32 && *p != '"' && *p != '\\'; p++) {
        *high |= *p & 0x80;
    }
    return p;
}

#endif
