/* The vector layer in AVX2: see portable.h. */
#include <immintrin.h>

#include "_html/vector/words.h"

#define TH_WIDTH 32
typedef __m256i th_vec;
typedef uint32_t th_bits;

#define th_splat(c) _mm256_set1_epi8((char) (c))
#define th_load(p) _mm256_loadu_si256((const __m256i *) (p))
#define th_store(p, v) _mm256_storeu_si256((__m256i *) (p), (v))
#define th_or _mm256_or_si256
#define th_and _mm256_and_si256
#define th_is(v, c) _mm256_cmpeq_epi8((v), th_splat(c))
#define th_at_most(v, c) _mm256_cmpeq_epi8(_mm256_min_epu8((v), th_splat(c)), (v))
#define th_non_ascii(v) (v)
#define th_mask(found) ((th_bits) _mm256_movemask_epi8(found))
#define th_lowest th_lowest_bit

/*
 * One look-up by each byte's low nibble takes the place of four comparisons. The four must be ASCII, and any two that
 * share that nibble must be the same.
 */
#define th_with_nibble(n, a, b, c, d) \
    ((a) % 16 == (n) ? (a) : (b) % 16 == (n) ? (b) : (c) % 16 == (n) ? (c) : (d) % 16 == (n) ? (d) : -1)
#define th_four_nibbles(n, ...) \
    th_with_nibble(n, __VA_ARGS__), th_with_nibble(n + 1, __VA_ARGS__), th_with_nibble(n + 2, __VA_ARGS__), \
        th_with_nibble(n + 3, __VA_ARGS__)
#define th_nibbles(...) \
    th_four_nibbles(0, __VA_ARGS__), th_four_nibbles(4, __VA_ARGS__), th_four_nibbles(8, __VA_ARGS__), \
        th_four_nibbles(12, __VA_ARGS__)
#define th_is_among(v, ...) \
    _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_setr_epi8(th_nibbles(__VA_ARGS__), th_nibbles(__VA_ARGS__)), (v)), (v))

/* Only where the processor can look each byte up in a table of sixteen. */
#define th_look_up(table, nibbles) \
    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *) (table))), (nibbles))
#define th_high_nibbles(v) th_and(_mm256_srli_epi16((v), 4), th_splat(15))
#define th_excess(v, c) _mm256_subs_epu8((v), th_splat(c))
#define th_differ(a, b) (th_mask(_mm256_cmpeq_epi8((a), (b))) != 0xFFFFFFFF)

/* Packing works on each half of a vector by itself, so the pieces need putting in order. */
static inline th_vec
th_narrow(const uint8_t *p, int unit_size)
{
    th_vec first = th_load(p), second = th_load(p + 32), cap = _mm256_set1_epi16(0xFF);

    if (unit_size == 2) {
        first = _mm256_packus_epi16(_mm256_min_epu16(first, cap), _mm256_min_epu16(second, cap));
        return _mm256_permute4x64_epi64(first, 0xD8);
    }
    first = _mm256_packus_epi16(_mm256_packs_epi32(first, second),
                                _mm256_packs_epi32(th_load(p + 64), th_load(p + 96)));
    return _mm256_permutevar8x32_epi32(first, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}
