/* The vector halves of utf8.pyx. Each does the part of the input that suits it and leaves the rest to that module. */
#include "_html/utf8_vector.h"

#include "_html/scan.h"

size_t
th_narrow_ascii(const void *units, size_t count, int unit_size, unsigned char *out)
{
    size_t done = 0;
#ifdef TH_SSE2
    for (; count - done >= 16; done += 16) {
        const char *p = (const char *) units + done * unit_size;
        __m128i bytes = th_load(p);

        /* Saturation turns every unit above 0x7F into a byte above 0x7F. */
        if (unit_size == 2) {
            __m128i cap = _mm_set1_epi16(0xFF), second = th_load(p + 16);
            bytes = _mm_packus_epi16(_mm_sub_epi16(bytes, _mm_subs_epu16(bytes, cap)),
                                     _mm_sub_epi16(second, _mm_subs_epu16(second, cap)));
        }
        else if (unit_size == 4) {
            bytes = _mm_packus_epi16(_mm_packs_epi32(bytes, th_load(p + 16)),
                                     _mm_packs_epi32(th_load(p + 32), th_load(p + 48)));
        }
        _mm_storeu_si128((__m128i *) (out + done), bytes);
        if (th_mask(bytes)) {
            return done + th_lowest(th_mask(bytes));
        }
    }
#endif
    return done;
}

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>

#define table(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)
#define nibble(block, shift) _mm256_and_si256(_mm256_srli_epi16((block), (shift)), _mm256_set1_epi8(15))
#define load(p) _mm256_loadu_si256((const __m256i *) (p))

/*
 * Keiser and Lemire's method: three table look-ups, on the nibbles of each byte and of the one before it, each give
 * the faults that are possible. A fault is real where all three agree.
 */
enum {
    SHORT = 1,      /* a lead with no continuation */
    LONG = 2,       /* a continuation after ASCII */
    OVERLONG3 = 4,  /* E0 80..9F */
    LARGE = 8,      /* F4 90..BF, or F5..FF 90..BF */
    SURROGATE = 16, /* ED A0..BF */
    OVERLONG2 = 32, /* C0, C1 */
    BAD80 = 64,     /* F0 or F5..FF, then 80..8F */
    TWO = -128,     /* two continuations: a fault unless a lead two or three bytes back asked for it */
    ANY = SHORT | LONG | TWO,
    BEYOND = ANY | LARGE | BAD80,
    CONTINUES = LONG | OVERLONG2 | TWO
};

__attribute__((target("avx2"))) size_t
th_valid_prefix_avx2(const unsigned char *data, size_t start, size_t length)
{
    const __m256i by_earlier_high = table(LONG, LONG, LONG, LONG, LONG, LONG, LONG, LONG, TWO, TWO, TWO, TWO,
                                          SHORT | OVERLONG2, SHORT, SHORT | OVERLONG3 | SURROGATE,
                                          SHORT | LARGE | BAD80);
    const __m256i by_earlier_low = table(ANY | OVERLONG2 | OVERLONG3 | BAD80, ANY | OVERLONG2, ANY, ANY, ANY | LARGE,
                                         BEYOND, BEYOND, BEYOND, BEYOND, BEYOND, BEYOND, BEYOND, BEYOND,
                                         BEYOND | SURROGATE, BEYOND, BEYOND);
    const __m256i by_high = table(SHORT, SHORT, SHORT, SHORT, SHORT, SHORT, SHORT, SHORT,
                                  CONTINUES | OVERLONG3 | BAD80, CONTINUES | OVERLONG3 | LARGE,
                                  CONTINUES | SURROGATE | LARGE, CONTINUES | SURROGATE | LARGE,
                                  SHORT, SHORT, SHORT, SHORT);
    size_t at = start;

    for (; length - at >= 32; at += 32) {
        __m256i block = load(data + at), back3 = load(data + at - 3), back1, faults, expected;

        if (_mm256_movemask_epi8(_mm256_or_si256(block, back3)) == 0) {
            continue;
        }
        back1 = load(data + at - 1);
        faults = _mm256_and_si256(_mm256_and_si256(_mm256_shuffle_epi8(by_earlier_high, nibble(back1, 4)),
                                                   _mm256_shuffle_epi8(by_earlier_low, nibble(back1, 0))),
                                  _mm256_shuffle_epi8(by_high, nibble(block, 4)));
        expected = _mm256_or_si256(_mm256_subs_epu8(load(data + at - 2), _mm256_set1_epi8(0xE0 - 0x80)),
                                   _mm256_subs_epu8(back3, _mm256_set1_epi8(0xF0 - 0x80)));
        faults = _mm256_xor_si256(faults, _mm256_and_si256(expected, _mm256_set1_epi8(TWO)));
        if (!_mm256_testz_si256(faults, faults)) {
            break;
        }
    }
    /* The last character checked may be unfinished, so it does not count. */
    while (at > start && (data[at - 1] & 0xC0) == 0x80) {
        at--;
    }
    return at > start ? at - 1 : start;
}

#else

size_t
th_valid_prefix_avx2(const unsigned char *data, size_t start, size_t length)
{
    return start;
}

#endif
