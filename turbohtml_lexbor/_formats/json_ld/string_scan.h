/* The search that takes most of the time of reading JSON. */
#ifndef TH_STRING_SCAN_H
#define TH_STRING_SCAN_H

#include "_html/vector/native.h"

/* The first quote, backslash or control character, or `end`. `*high` becomes non-zero if a byte before it is not ASCII. */
static inline const uint8_t *
th_find_string_stop(const uint8_t *p, const uint8_t *end, unsigned *high)
{
    for (; end - p >= TH_WIDTH; p += TH_WIDTH) {
        th_vec block = th_load(p);
        th_bits mask = th_mask(th_or(th_at_most(block, 31), th_or(th_is(block, '"'), th_is(block, '\\'))));

        *high |= (th_mask(th_non_ascii(block)) & (mask ^ (mask - 1))) != 0;
        if (mask) {
            return p + th_lowest(mask);
        }
    }
    for (; p < end && *p >= 32 && *p != '"' && *p != '\\'; p++) {
        *high |= *p & 0x80;
    }
    return p;
}

#endif
