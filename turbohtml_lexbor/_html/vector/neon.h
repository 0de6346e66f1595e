/* The vector layer in NEON, for little-endian AArch64: see portable.h. */
#include <arm_neon.h>

#include "_html/vector/words.h"

#define TH_WIDTH 16
typedef uint8x16_t th_vec;
typedef uint64_t th_bits; /* every fourth */

#define th_splat(c) vdupq_n_u8((uint8_t) (c))
#define th_load vld1q_u8
#define th_store vst1q_u8
#define th_or vorrq_u8
#define th_and vandq_u8
#define th_is(v, c) vceqq_u8((v), th_splat(c))
#define th_at_most(v, c) vcleq_u8((v), th_splat(c))
#define th_non_ascii(v) vcgeq_u8((v), th_splat(0x80))
#define th_mask(found) \
    (vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(found), 4)), 0) & 0x1111111111111111ULL)
#define th_lowest(mask) (th_lowest_bit(mask) / 4)

#define th_look_up(table, nibbles) vqtbl1q_u8(vld1q_u8(table), (nibbles))
#define th_high_nibbles(v) vshrq_n_u8((v), 4)
#define th_excess(v, c) vqsubq_u8((v), th_splat(c))
#define th_differ(a, b) (vmaxvq_u8(veorq_u8((a), (b))) != 0)

static inline uint8x8_t
th_narrow_eight(const uint8_t *p, int unit_size)
{
    const uint32_t *wide = (const uint32_t *) p;

    return vqmovn_u16(unit_size == 2 ? vld1q_u16((const uint16_t *) p)
                                     : vcombine_u16(vqmovn_u32(vld1q_u32(wide)), vqmovn_u32(vld1q_u32(wide + 4))));
}

static inline th_vec
th_narrow(const uint8_t *p, int unit_size)
{
    return vcombine_u8(th_narrow_eight(p, unit_size), th_narrow_eight(p + 8 * unit_size, unit_size));
}
