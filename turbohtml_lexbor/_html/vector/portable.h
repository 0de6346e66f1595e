/*
 * The vector layer in portable C, with eight bytes in an integer. Each other file here gives the same names.
 *
 * A comparison gives a vector that is fit only for th_or, th_and and th_mask. th_mask is 0 if it held nowhere, and
 * th_lowest turns any other mask into the index of the first byte where it did.
 */
#include <stdint.h>

#define TH_WIDTH 8
typedef uint64_t th_vec;
typedef uint64_t th_bits;

#define th_splat(c) (0x0101010101010101ULL * (uint8_t) (c))
#define th_or(a, b) ((a) | (b))
#define th_and(a, b) ((a) & (b))
#define th_mask(found) ((found) & th_splat(0x80))
#define th_non_ascii(v) (v)
#define th_lowest(mask) ((size_t) (((((mask) - 1) & ~(mask)) >> 7 & th_splat(1)) * th_splat(1) >> 56))
#define th_is(v, c) th_at_most((v) ^ th_splat(c), 0)

/* `c` is ASCII. */
static inline th_vec
th_at_most(th_vec v, uint8_t c)
{
    return ~(((v & th_splat(0x7F)) + th_splat(0x7F - c)) | v);
}

static inline th_vec
th_load(const uint8_t *p)
{
    return (th_vec) p[0] | (th_vec) p[1] << 8 | (th_vec) p[2] << 16 | (th_vec) p[3] << 24 | (th_vec) p[4] << 32
           | (th_vec) p[5] << 40 | (th_vec) p[6] << 48 | (th_vec) p[7] << 56;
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
