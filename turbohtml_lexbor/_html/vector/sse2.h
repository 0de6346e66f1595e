/* The vector layer in SSE2: see portable.h. */
#include <emmintrin.h>

#include "_html/vector/words.h"

#define TH_WIDTH 16
typedef __m128i th_vec;
typedef uint32_t th_bits;

#define th_splat(c) _mm_set1_epi8((char) (c))
#define th_load(p) _mm_loadu_si128((const __m128i *) (p))
#define th_store(p, v) _mm_storeu_si128((__m128i *) (p), (v))
#define th_or _mm_or_si128
#define th_and _mm_and_si128
#define th_is(v, c) _mm_cmpeq_epi8((v), th_splat(c))
#define th_at_most(v, c) _mm_cmpeq_epi8(_mm_min_epu8((v), th_splat(c)), (v))
#define th_non_ascii(v) (v)
#define th_mask(found) ((th_bits) _mm_movemask_epi8(found))
#define th_lowest th_lowest_bit

static inline th_vec
th_narrow(const uint8_t *p, int unit_size)
{
    th_vec first = th_load(p), second = th_load(p + 16), cap = _mm_set1_epi16(0xFF);

    if (unit_size == 2) {
        return _mm_packus_epi16(_mm_sub_epi16(first, _mm_subs_epu16(first, cap)),
                                _mm_sub_epi16(second, _mm_subs_epu16(second, cap)));
    }
    return _mm_packus_epi16(_mm_packs_epi32(first, second), _mm_packs_epi32(th_load(p + 32), th_load(p + 48)));
}
