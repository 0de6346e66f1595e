#ifndef TH_UTF8_VECTOR_H
#define TH_UTF8_VECTOR_H

#include <stddef.h>

/* Copy leading ASCII units of 1, 2 or 4 bytes to `out`, which has room for `count` bytes. Returns how many. */
size_t
th_narrow_ascii(const void *units, size_t count, int unit_size, unsigned char *out);

/* A character boundary up to which the data is valid, given that it is so up to `start`, which is at least 3. */
size_t
th_valid_prefix_avx2(const unsigned char *data, size_t start, size_t length);

#endif
