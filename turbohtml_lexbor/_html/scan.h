/* Byte searches, sixteen at a time where SSE2 exists. `vector` picks the path, so that tests can compare both. */
#ifndef TH_SCAN_H
#define TH_SCAN_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__SSE2__) || defined(_M_X64)
#define TH_SSE2 1
#include <emmintrin.h>
#define th_load(p) _mm_loadu_si128((const __m128i *) (p))
#define th_is(block, c) _mm_cmpeq_epi8((block), _mm_set1_epi8((char) (c)))
#define th_is_folded(block, c) th_is(_mm_or_si128((block), _mm_set1_epi8(0x20)), (c))
#define th_mask(block) ((unsigned) _mm_movemask_epi8(block))
#ifdef _MSC_VER
#include <intrin.h>
static inline unsigned
th_lowest(unsigned mask)
{
    unsigned long index;
    _BitScanForward(&index, mask);
    return index;
}
#else
#define th_lowest(mask) ((unsigned) __builtin_ctz(mask))
#endif
#endif

typedef unsigned char th_byte;

/* The first `a`, `b`, carriage return or NUL, or `end`. The last two always need a closer look. */
static inline const th_byte *
th_find_stop(const th_byte *p, const th_byte *end, th_byte a, th_byte b, bool vector)
{
#ifdef TH_SSE2
    for (; vector && end - p >= 16; p += 16) {
        __m128i block = th_load(p);
        unsigned mask = th_mask(_mm_or_si128(_mm_or_si128(th_is(block, a), th_is(block, b)),
                                             _mm_or_si128(th_is(block, '\r'), th_is(block, 0))));
        if (mask) {
            return p + th_lowest(mask);
        }
    }
#endif
    while (p < end && *p != a && *p != b && *p != '\r' && *p != 0) {
        p++;
    }
    return p;
}

/* The first `/`, `=`, `>`, space or control character. The caller knows that a `>` lies ahead. */
static inline const th_byte *
th_find_name_end(const th_byte *p, const th_byte *end, bool vector)
{
#ifdef TH_SSE2
    for (; vector && end - p >= 16; p += 16) {
        __m128i block = th_load(p);
        __m128i low = _mm_cmpeq_epi8(_mm_min_epu8(block, _mm_set1_epi8(' ')), block);
        unsigned mask = th_mask(_mm_or_si128(_mm_or_si128(low, th_is(block, '/')),
                                             _mm_or_si128(th_is(block, '='), th_is(block, '>'))));
        if (mask) {
            return p + th_lowest(mask);
        }
    }
#endif
    while (*p > ' ' && *p != '/' && *p != '=' && *p != '>') {
        p++;
    }
    return p;
}

/* In a script or style: the first `</`, `<!` or NUL, or carriage return if `cr` is that. Else `end`. */
static inline const th_byte *
th_find_raw_stop(const th_byte *p, const th_byte *end, th_byte cr, bool vector)
{
#ifdef TH_SSE2
    for (; vector && end - p >= 17; p += 16) {
        __m128i block = th_load(p), next = th_load(p + 1);
        __m128i opener = _mm_and_si128(th_is(block, '<'), _mm_or_si128(th_is(next, '/'), th_is(next, '!')));
        unsigned mask = th_mask(_mm_or_si128(opener, _mm_or_si128(th_is(block, cr), th_is(block, 0))));
        if (mask) {
            return p + th_lowest(mask);
        }
    }
#endif
    while (p < end && *p != cr && *p != 0 && !(*p == '<' && end - p > 1 && (p[1] == '/' || p[1] == '!'))) {
        p++;
    }
    return p;
}

/* The first byte that is not ASCII, or `end`. */
static inline const th_byte *
th_find_non_ascii(const th_byte *p, const th_byte *end, bool vector)
{
#ifdef TH_SSE2
    for (; vector && end - p >= 16; p += 16) {
        unsigned mask = th_mask(th_load(p));
        if (mask) {
            return p + th_lowest(mask);
        }
    }
#endif
    while (p < end && *p < 0x80) {
        p++;
    }
    return p;
}

/* The first `<me`, `<ba` or `<fr` in either case, or `end`. */
static inline const th_byte *
th_find_head_tag(const th_byte *p, const th_byte *end, bool vector)
{
#ifdef TH_SSE2
    for (; vector && end - p >= 18; p += 16) {
        __m128i first = th_load(p + 1), second = th_load(p + 2);
        __m128i meta = _mm_and_si128(th_is_folded(first, 'm'), th_is_folded(second, 'e'));
        __m128i base = _mm_and_si128(th_is_folded(first, 'b'), th_is_folded(second, 'a'));
        __m128i frame = _mm_and_si128(th_is_folded(first, 'f'), th_is_folded(second, 'r'));
        unsigned mask = th_mask(_mm_and_si128(th_is(th_load(p), '<'), _mm_or_si128(meta, _mm_or_si128(base, frame))));
        if (mask) {
            return p + th_lowest(mask);
        }
    }
#endif
    for (; end - p > 2; p++) {
        if (*p == '<') {
            int pair = (p[1] | 0x20) << 8 | (p[2] | 0x20);
            if (pair == ('m' << 8 | 'e') || pair == ('b' << 8 | 'a') || pair == ('f' << 8 | 'r')) {
                return p;
            }
        }
    }
    return end;
}

#endif
