/*
 * The vector layer in portable C, with eight bytes in an integer. Each other layer gives at least these names.
 *
 * A comparison gives a vector that is fit only for th_or, th_and and th_mask. th_mask has one bit for each byte where
 * it held, and th_lowest turns a mask that has any into the index of the first such byte.
 */
#include "_html/vector/words.h"

#define TH_WIDTH 8
typedef uint64_t th_vec;
typedef uint64_t th_bits;

#define th_splat(c) (0x0101010101010101ULL * (uint8_t) (c))
#define th_or(a, b) ((a) | (b))
#define th_and(a, b) ((a) & (b))
#define th_mask(found) ((found) & th_splat(0x80))
#define th_non_ascii(v) (v)
#define th_lowest(mask) (th_lowest_bit(mask) / 8)
#define th_load th_word
#define th_is(v, c) th_at_most((v) ^ th_splat(c), 0)

/* `c` is ASCII. */
static inline th_vec
th_at_most(th_vec v, uint8_t c)
{
    return ~(((v & th_splat(0x7F)) + th_splat(0x7F - c)) | v);
}

static inline void
th_store(uint8_t *p, th_vec v)
{
    for (int i = 0; i < TH_WIDTH; i++) {
        p[i] = (uint8_t) (v >> 8 * i);
    }
}

/* TH_WIDTH code units of two or four bytes, as bytes. One that is not ASCII gives some byte that is not. */
static inline th_vec
th_narrow(const uint8_t *p, int unit_size)
{
    th_vec v = 0;

    for (int i = 0; i < TH_WIDTH; i++) {
        uint32_t unit = unit_size == 2 ? ((const uint16_t *) p)[i] : ((const uint32_t *) p)[i];

        v |= (th_vec) (unit < 0x80 ? unit : 0x80) << 8 * i;
    }
    return v;
}
