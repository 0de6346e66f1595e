/* See fast_states.c. */
#ifndef TH_FAST_STATES_H
#define TH_FAST_STATES_H

#include "lexbor/html/tokenizer.h"

typedef struct {
    uint64_t spelling[2];
    const void *data;
} th_cached_name;

/* The tokenizer's callback context must start with this struct, zeroed and then given to th_fast_init. */
typedef struct {
    const lxb_char_t *last_gt; /* one past the input's last `>`: no tag ends later */
    const lxb_char_t *stop;    /* no token that starts here or later is needed */
    bool vector;
    th_cached_name tags[64];
    th_cached_name attributes[128];
} th_fast;

void
th_fast_init(th_fast *fast, const lxb_char_t *data, size_t length, size_t needed, bool vector);

/* Call after each token: puts a fast state in the place of the one that lexbor is about to enter. */
void
th_fast_resume(lxb_html_tokenizer_t *tkz);

/*
 * Call before any of lexbor's states. Its named references assume that a value is no longer than its name, which
 * `&nGt;` and `&nLt;` break, so one that ends the buffer would be written past it.
 */
lxb_inline void
th_keep_room(lxb_html_tokenizer_t *tkz)
{
    if (tkz->end - tkz->pos < 64) {
        lxb_html_tokenizer_temp_realloc(tkz, 64);
    }
}

#endif
